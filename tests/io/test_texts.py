"""What a Python program passes in, and the helpers that every part shares."""

import json
from importlib import metadata
from types import SimpleNamespace

import pandas
import pytest

from entpas.errors import InputError, MissingPackageError, import_extra
from entpas.io.drafts import draft_of
from entpas.io.texts import numbered_texts


@pytest.mark.parametrize("collect", [list, iter, pandas.Series])
def test_texts_are_numbered(collect):
    assert list(numbered_texts(collect(["猫", ""]))) == [("text-1", "猫"), ("text-2", "")]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (pandas.DataFrame({"text": ["猫"]}), r'not a DataFrame; pass its column .*\["text"\]'),
        ({"text": "猫"}, "not a dict"),
        ("猫".encode(), "not bytes; decode them"),
        (None, "iterable of strings, not None"),
        (pandas.Series(["猫", float("nan")]), "string as item 2 .*nan; leave out the missing values"),
        (["猫", "犬", None], "string as item 3 .*not None"),
        ([b"cat"], "string as item 1 .*not the bytes"),
    ],
)
def test_anything_else_is_named(texts, message):
    with pytest.raises(InputError, match=message):
        list(numbered_texts(texts))


@pytest.mark.parametrize(
    ("origin", "requirement"),
    [
        ({"url": "file:///home/a%20b/entpas", "dir_info": {"editable": True}}, '-e "/home/a b/entpas[ray]"'),
        ({"url": "file:///wheels/entpas.whl", "archive_info": {}}, '"entpas[ray] @ file:///wheels/entpas.whl"'),
        ({"url": "file:///git", "vcs_info": {"vcs": "git", "commit_id": "1f"}}, '"entpas[ray] @ git+file:///git@1f"'),
        ({}, '"PATH_OR_URL[ray]"'),
    ],
)
def test_a_missing_package_names_the_line_that_installs_it(monkeypatch, origin, requirement):
    monkeypatch.setattr(metadata, "distribution", lambda _: SimpleNamespace(read_text=lambda _: json.dumps(origin)))
    with pytest.raises(MissingPackageError) as raised:
        import_extra("absent_package.data", "ray")
    assert str(raised.value) == f"this needs absent_package, which is in the extra ray; run: pip install {requirement}"


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def write(text, encoding):
        with draft_of(tmp_path / "file") as draft:
            draft.write_text(text, encoding)

    write("old", "ascii")
    with pytest.raises(UnicodeError):
        write("猫", "ascii")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("file", "old")]
