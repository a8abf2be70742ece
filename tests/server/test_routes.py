import gzip
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from entpas.server._app import QUEUE_SIZE
from entpas.server._guard import MAX_BODY
from entpas.streaming import ello, japanese
from tests.support import ROOT, check_schema

SCENE = (ROOT / "fixtures/japanese/scene.txt").read_text(encoding="utf-8")
SPANISH = "Nevó mucho. Por ello, cerró el paso."


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client


def start_request(server, length, body=b"", path="/analyze"):
    """A connection on which a request has been begun."""
    connection = socket.create_connection(("127.0.0.1", httpx.URL(server).port), timeout=60)
    connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode() + body)
    return connection


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_many_clients_at_once_get_each_output_as_the_command_line_writes_it(client, entpas):
    asked = [("analyze", SCENE, "fast", output) for output in japanese.OUTPUTS]
    asked += [("ello", SPANISH, "ello_fast", output) for output in ello.OUTPUTS]

    def post(route, text, _, output):
        return client.post(f"/{route}", params={"output": output}, json={"text": text})

    with ThreadPoolExecutor(len(asked)) as threads:
        responses = list(threads.map(post, *zip(*asked, strict=True)))
    described = client.get("/openapi.json").json()["paths"]
    for (route, text, model, output), response in zip(asked, responses, strict=True):
        assert response.content.decode() == entpas(route, "--text", text, "--model", model, "--output", output)
        media_types = described[f"/{route}"]["post"]["responses"]["200"]["content"]
        assert response.headers["content-type"].partition(";")[0] in media_types


def test_several_texts_give_a_line_each(client):
    lines = client.post("/analyze", json={"texts": ["猫が寝た。", ""]}).text.splitlines()
    assert [json.loads(line)["text"] for line in lines] == ["猫が寝た。", ""]
    check_schema(json.loads(lines[0]), "analyze")


@pytest.mark.parametrize("ending", [".srt", ".docx", ".pdf"])
def test_an_upload_is_read_as_its_file_is_even_if_gzipped(client, entpas, ending):
    path = min((ROOT / "fixtures/formats").glob(f"*{ending}"))
    for name, content in ((path.name, path.read_bytes()), (f"{path.name}.gz", gzip.compress(path.read_bytes()))):
        response = client.post("/analyze", params={"output": "script"}, files={"file": (name, content)})
        assert response.content.decode() == entpas("analyze", path, "--output", "script")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "猫が寝た。".encode("cp932")), ("a.docx", b"PK"), ("a.rtf", b"{}"), ("a.csv", b"x,y\n1,2")],
)
def test_a_faulty_file_gets_the_message_of_the_command_line(client, entpas, tmp_path, monkeypatch, name, content):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    response = client.post("/analyze", files={"file": (name, content)})
    message = entpas("analyze", name, status=1).splitlines()[0]
    assert (response.status_code, f"entpas: {response.json()['detail']}") == (400, message)


@pytest.mark.parametrize(
    ("query", "body", "message"),
    [
        ("", b"cat", "not JSON"),
        ("", b'{"text": 3}', '"texts"'),
        ("", b'{"text": "\\ud800"}', "cannot decode"),
        ("?output=pdf", b'{"text": ""}', "output: Input should be 'tree'"),
        ("?model=/tmp/mine.entpas", b'{"text": ""}', "model: Input should be 'fast'"),
        ("?encoding=klingon", b'{"text": ""}', "no encoding 'klingon'"),
        ("?ouptut=csv", b'{"text": ""}', "ouptut"),
    ],
)
def test_a_faulty_request_says_what_is_wrong(client, query, body, message):
    response = client.post(f"/analyze{query}", content=body)
    assert response.status_code == 400
    assert message in response.json()["detail"]


@pytest.mark.parametrize("headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}])
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/analyze", json={"text": ""}, headers=headers).status_code == 403


def test_a_body_past_the_limit_is_refused_before_it_is_read_or_as_it_comes(server, client):
    with start_request(server, MAX_BODY + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert client.post("/analyze", content=iter([b" " * MAX_BODY, b" "])).status_code == 413


def test_a_full_queue_refuses_until_its_clients_have_gone(server, client):
    with ExitStack() as stack:
        for _ in range(QUEUE_SIZE):
            stack.enter_context(start_request(server, 10))
        wait_until(lambda: client.get("/health").json()["requests"] == QUEUE_SIZE)
        assert client.post("/analyze", json={"text": ""}).status_code == 503
    wait_until(lambda: client.get("/health").json()["requests"] == 0)


def test_health_and_progress_answer_during_a_long_request_which_stops_when_its_client_goes(server, client):
    body = json.dumps({"texts": [SCENE * 10] * 3000}).encode()
    seen = [0]
    with start_request(server, len(body), body, "/analyze?job=long"):
        wait_until(lambda: client.get("/progress/long").json().get("progress"))
        assert client.get("/health").json()["requests"] == 1

    def has_ended():
        seen.append(client.get("/progress/long").json().get("progress"))
        return seen[-1] is None

    wait_until(has_ended)
    assert max(seen[:-1]) < 0.2


def test_a_port_that_is_taken_is_a_clear_error(server, entpas):
    assert "cannot listen on 127.0.0.1" in entpas("serve", "--port", httpx.URL(server).port, status=1)
