"""JSON lines, JSON arrays and tables, and the fields of theirs that pass through."""

import csv
import io
import json
import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from entpas.io import json_arrays
from entpas.io.limits import MAX_LINE
from entpas.io.sources import Source
from entpas.io.tables import read_table
from tests.streaming.echo import echo

EXPECTED = [
    {"id": "a", "text": 'Dijo "sí",\ny nevó.', "model": "echo", "year": "2020"},
    {"id": "b", "text": "", "model": "echo", "year": ""},
]
TABLE = 'id,text,year\na,"Dijo ""sí"",\ny nevó.",2020\nb,,\n'
OBJECTS = [{key: value for key, value in record.items() if key != "model"} for record in EXPECTED]


@pytest.fixture
def read(tmp_path):
    def run(name, content, *arguments):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return echo(tmp_path / name, *arguments)

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.csv", TABLE),
        ("excel.CSV", "\ufeff" + TABLE.replace("year\n", "year\r\n").replace("2020\n", "2020\r\n") + ",,\r\n"),
        ("quoted.csv", "\ufeff" + TABLE.replace("id,text", '"id","text"')),
        ("spanish.csv", 'id;text;year\na;"Dijo ""sí"",\ny nevó.";2020\nb;;\n'),
        ("typed.csv", "\n" + TABLE.replace("id,text,year", "ID, Text ,year").replace("b,,", "\nb,")),
        ("wide.csv", TABLE.replace("year", "year,,").replace("2020", "2020,,,")),
        ("titled.csv", "Informe anual,,\n,,\nHoja 1,2020,\n\n" + TABLE),
        ("japanese.csv", TABLE.replace("text", "本文")),
        ("titled-in-spanish.csv", 'Informe\nid;Texto;year\na;"Dijo ""sí"",\ny nevó.";2020\nb;;\n'),
        ("plain.tsv", 'id\ttext\tyear\na\t"Dijo ""sí"",\ny nevó."\t2020\nb\t\t\n'),
        ("array.json", "\ufeff" + json.dumps(OBJECTS, indent=2).replace("\n", "\r\n")),
        ("lines.json", "\n".join(map(json.dumps, OBJECTS))),
        ("lines.ndjson", "\n".join(map(json.dumps, OBJECTS))),
    ],
)
def test_files_as_they_are_saved_give_one_result(read, name, content):
    run = read(name, content)
    assert (run.status, run.records, run.err) == (0, EXPECTED, "")


@pytest.mark.parametrize(
    ("name", "content"),
    [("in.csv", "no,body,who\n7,Nevó.,Ana"), ("in.jsonl", '{"no": "7", "body": "Nevó.", "who": "Ana"}')],
)
def test_other_columns_can_be_the_text_and_the_id(read, name, content):
    run = read(name, content, "--text-column", "body", "--id-column", "no")
    assert run.records == [{"id": "7", "text": "Nevó.", "model": "echo", "who": "Ana"}]
    for arguments in ([], ["--text-column", "body", "--id-column", "key"]):
        run = read(name, content, *arguments)
        assert (run.status, run.out) == (1, "")
        assert f"{name}:1: " in run.err
        assert '"no", "body", "who"' in run.err


def test_no_column_is_lost(read):
    run = read(
        "in.csv", ",id,no,text,body,tag,tag\n0,1,2,title,Nevó.,x,y", "--text-column", "body", "--id-column", "no"
    )
    [record] = run.records
    assert (record["id"], record["text"], record["shadowed"]) == ("2", "Nevó.", {"id": "1", "text": "title"})
    assert (record["column_1"], record["tag"], record["tag_7"]) == ("0", "x", "y")


def test_rows_with_no_id_are_numbered(read):
    run = read("in.csv", 'text\nSí, nevó.\n""\n"Dos\nlíneas"\n"Hola", dijo.\n')
    assert run.ids == ["in-1", "in-2", "in-3", "in-4"]
    assert run.texts == ["Sí, nevó.", "", "Dos\nlíneas", '"Hola", dijo.']
    assert read("in.json", '["Uno.", {"text": "Dos."}]').ids == ["in-1", "in-2"]


def test_a_quote_in_an_unquoted_tsv_is_text(read):
    run = read("in.tsv", 'id\ttext\n1\t"Hola", dijo.\n2\t"Sin cerrar\n3\tFin.\n')
    assert (run.status, run.texts) == (0, ['"Hola", dijo.', '"Sin cerrar', "Fin."])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("header", "row"), [("text", "{}"), ("id\ttext", "1\t{}"), ("text\tyear", "{}\t2020")])
def test_a_quote_that_opens_a_row_of_a_tsv_swallows_no_other(read, header, row, line_end):
    texts = ['"Es grande', "Y ligera.", 'Mide 27"', "Fin."]
    run = read("in.tsv", line_end.join([header, *map(row.format, texts)]))
    assert (run.status, run.texts) == (0, texts)


def test_a_tsv_of_one_column_from_excel_keeps_its_line_breaks(read):
    assert read("in.tsv", 'text\r\n"Dos\nlíneas"\r\nFin.\r\n').texts == ["Dos\nlíneas", "Fin."]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (b'2,"open', "malformed CSV"),
        (b"2,Si, claro", "the header has 2 cells and this row 3"),
        (b"2", "the header has 2 cells and this row 1"),
        (b"2,Nev\xf3", "cannot decode this line"),
    ],
)
def test_a_faulty_row_spoils_no_other(read, row, message):
    run = read("in.csv", b'id,text\n1,"a\nb"\n' + row + b'\n3,c\n4,"d"\n')
    assert (run.status, run.ids) == (1, ["1", "3", "4"])
    assert f"in.csv:4: {message}" in run.err


def test_a_row_is_never_taken_for_the_header(read):
    run = read("in.csv", "id,body,kind\n1,Nevó.,text\n2,Llovió.,text\n")
    assert (run.status, run.out) == (1, "")
    assert 'in.csv:1: there is no column "text"; this row names "id", "body", "kind"' in run.err


def test_two_columns_of_text_are_refused(read):
    assert 'in.csv:1: 2 columns are named "text"' in read("in.csv", "text,text\na,b").err


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.text('a ,;"\t\r\n猫', max_size=8), max_size=4), st.sampled_from([("csv", ","), ("tsv", "\t")]))
def test_any_table_that_the_csv_module_writes_is_read_back(texts, dialect):
    # A TSV cell whose last line has a tab cannot be told from two rows with no quoting.
    assume(dialect[0] == "csv" or not any(re.search("[\r\n].*\t", text) for text in texts))
    file = io.StringIO()
    csv.writer(file, delimiter=dialect[1]).writerows([("id", "text"), *enumerate(texts)])
    records = read_table(Source("in", content=file.getvalue().encode()), dialect[0])
    assert [record.fields["text"] for record in records] == texts


def test_faults_in_a_json_array_have_their_lines(read):
    run = read("in.json", '[\n{"text": "a"},\n7,\n{"text": "b"}\n{"text": "c"}]')
    assert (run.status, run.texts) == (1, ["a", "b"])
    assert 'in.json:3: expected an object with a string as its "text"' in run.err
    assert "in.json:5: malformed JSON" in run.err


def test_a_json_file_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(json_arrays, "MAX_JSON_FILE", 10)
    assert "past the limit of 10 characters" in read("in.json", '["abcdefghi"]').err


@pytest.mark.parametrize(
    ("name", "start", "line"), [("in.jsonl", "", '{"text": "%s"}\n'), ("in.csv", "text\n", "%s\n")]
)
def test_a_line_past_the_limit_loses_no_other(read, name, start, line):
    run = read(name, start + line % "a" + line % ("x" * (MAX_LINE + 5)) + line % "c")
    assert (run.status, run.texts, run.ids[1]) == (1, ["a", "c"], "in-3")
    assert f"{name}:{2 + start.count(chr(10))}: this line is past the limit of 32,000,000 characters" in run.err
    assert "1 of the inputs" in run.err


def test_fields_that_the_result_also_has_are_kept(read):
    fields = {"id": 7, "text": "a", "model": "iPhone", "shadowed": True, "pronoun": "ella", "occurrences": 3}
    [record] = read("in.jsonl", json.dumps(fields)).records
    assert record == {**fields, "model": "echo", "shadowed": {"model": "iPhone", "shadowed": True}}


def test_output_has_no_number_that_json_lacks(read):
    run = read("in.jsonl", '{"text": "NaN", "scores": [1e999, -Infinity, {"mean": NaN}, 0.5]}')
    assert (run.texts, run.records[0]["scores"]) == (["NaN"], [None, None, {"mean": None}, 0.5])


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("in.txt", "①髙"), ("in.csv", "text\n①髙"), ("in.json", '["①髙"]'), ("in.jsonl", '{"text": "①髙"}')],
)
def test_the_message_names_an_encoding_that_reads_a_windows_file(read, encoding, name, content):
    assert encoding in read(name, content.encode(encoding)).err.splitlines()[0]
    assert read(name, content.encode(encoding), "--encoding", encoding).texts == ["①髙"]


@pytest.mark.parametrize("encoding", ["iso-2022-jp", "utf-16-le"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("in.txt", "ねた。"), ("in.csv", "text\nねた。"), ("in.json", '["ねた。"]'), ("in.jsonl", '{"text": "ねた。"}')],
)
def test_an_encoding_that_passes_for_utf_8_gets_the_same_message(read, encoding, name, content):
    run = read(name, content.encode(encoding))
    assert (run.status, run.out) == (1, "")
    assert encoding in run.err.splitlines()[0]
    assert read(name, content.encode(encoding), "--encoding", encoding).texts == ["ねた。"]
