"""Which files are read, in which format, and under which names."""

import os

import pytest

from entpas.errors import InputError
from entpas.io.corpora import find_files
from tests.streaming.echo import echo


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text('{"text": "Nevó."}' if name.endswith(".jsonl") else "Nevó.", encoding="utf-8")

    return write


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (["in"], ["2023/a", "2024/a", "2024/b-1", "c.md", "c.txt"]),
        (["in/2023", "in/2024"], ["in/2023/a", "in/2024/a", "b-1"]),
        (["in/2023/a.txt", "in/2024/a.txt", "in/c.txt"], ["in/2023/a", "in/2024/a", "c"]),
    ],
)
def test_no_two_files_share_an_id(make, paths, expected):
    make("in/2023/a.txt", "in/2024/a.txt", "in/2024/b.jsonl", "in/c.txt", "in/c.md")
    assert echo(*paths).ids == expected


def test_what_is_left_out_is_counted_unless_it_is_hidden(make):
    make("in/a.txt", "in/b.rtf", "in/c.RTF", "in/LICENSE", "in/.DS_Store", "in/.ipynb_checkpoints/a.txt", "far/d.txt")
    os.symlink(os.path.abspath("far"), "in/link")
    run = echo("in")
    assert (run.status, run.ids) == (0, ["a"])
    assert run.err == "entpas: in: left out 4 of its entries: 2 .rtf, 1 linked folder, 1 with no ending\n"
    assert echo("in/.ipynb_checkpoints").ids == ["a"]


def test_what_cannot_be_read_is_a_fault(make, monkeypatch, tmp_path):
    make("in/a.txt", "in/locked/b.txt")
    os.symlink("gone.txt", "in/broken.txt")
    scan = os.scandir

    def scan_or_refuse(path):  # Permissions do not stop root, which runs the tests in a container.
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scan(path)

    monkeypatch.setattr(os, "scandir", scan_or_refuse)
    run = echo("in")
    assert (run.status, run.ids) == (1, ["a"])
    assert run.err.splitlines() == [
        "entpas: in/locked: cannot read this folder: Permission denied",
        "entpas: in/broken.txt: No such file or directory",
        "entpas: 2 of the inputs had faults, and any others were written",
    ]
    with pytest.raises(InputError, match="locked: cannot read this folder"):
        find_files(tmp_path / "in", ".txt")


@pytest.mark.parametrize("name", ["a.rtf", "a.ODT", "a.xls", "a.knp"])
def test_a_known_ending_with_no_reader_is_not_taken_for_prose(make, name):
    make(name, "b.unknown")
    run = echo(name, "b.unknown")
    assert (run.status, run.ids) == (1, ["b"])
    assert f"no reader for {name[1:].lower()} files" in run.err
    assert "--input text" in run.err
    assert echo(name, "--input", "text").texts == ["Nevó."]
