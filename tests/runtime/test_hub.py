"""An encoder that cannot be had is one error with advice, whatever the version of the hub's client."""

import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from entpas.errors import ModelError
from entpas.runtime import hub
from entpas.runtime.model_file import MANIFEST, pack_parts, read_parts
from tests.support import ROOT


class Unavailable(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(403)


class HangsUp(BaseHTTPRequestHandler):
    def do_GET(self):
        self.connection.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def model(tmp_path):
    """Its encoder is on the hub."""
    parts = read_parts(ROOT / "fixtures/archives/exported-1/span.entpas")
    manifest = json.loads(parts[MANIFEST])
    manifest["encoder"]["hub"]["name"] = "some/encoder"
    (tmp_path / "model").write_bytes(pack_parts(parts | {MANIFEST: json.dumps(manifest).encode()}))
    return tmp_path / "model"


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "Nevó. Por ello, cerró."}\n' * 8, encoding="utf-8")
    return tmp_path / "in.jsonl"


@pytest.mark.parametrize("handler", [Unavailable, HangsUp])
def test_a_failed_download_is_reported_once_and_blames_no_document(handler, model, corpus, tmp_path):
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path / "cache")}
        command = [sys.executable, "-m", "entpas", "ello", corpus, "--model", model]
        done = subprocess.run(command, env=os.environ | settings | {"no_proxy": "*"}, capture_output=True, text=True)
        server.shutdown()
    assert (done.returncode, done.stdout) == (1, "")
    [message] = done.stderr.splitlines()
    assert message.startswith("entpas: cannot get the encoder some/encoder.")
    assert "check its name and your connection" in message


def test_an_error_of_any_library_ends_the_run_after_one_attempt(entpas, model, corpus, monkeypatch):
    attempts = []

    def fail(name, **_):
        attempts.append(name)
        raise RuntimeError("the transfer broke")

    monkeypatch.setattr(hub, "snapshot_download", fail)
    assert "cannot get the encoder" in entpas("ello", corpus, "--model", model, status=1)
    assert attempts == ["some/encoder"]


@pytest.mark.parametrize("name", ["./encoder", "/absent/encoder", "my/own/encoder"])
def test_the_hub_is_neither_asked_nor_blamed_for_a_folder(name, monkeypatch):
    monkeypatch.setattr(hub, "snapshot_download", lambda *_, **__: pytest.fail("a network call"))
    with pytest.raises(ModelError, match="there is no such folder"):
        hub.find_encoder(name)
