import errno
import io
import json
import os
import tarfile

import pytest
import torch
from allennlp.models.archival import load_archive

from entpas import load_japanese
from entpas.errors import ModelError
from entpas.zoo.named_model import FORMAT_VERSION


@pytest.fixture
def parts(archive):
    with tarfile.open(archive) as file:
        return {each.name: file.extractfile(each).read() for each in file if each.isfile()}


@pytest.fixture
def pack(tmp_path):
    def write(parts, *entries):
        with tarfile.open(tmp_path / "changed.tar.gz", "w:gz") as file:
            for entry in entries:
                file.addfile(entry)
            for name, content in parts.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                file.addfile(entry, io.BytesIO(content))
        return tmp_path / "changed.tar.gz"

    return write


def saved(value):
    torch.save(value, buffer := io.BytesIO())
    return buffer.getvalue()


def with_model(parts, **settings):
    config = json.loads(parts["config.json"])
    config["model"] |= settings
    return parts | {"config.json": json.dumps(config).encode()}


def test_a_newer_format_is_refused_by_name(parts, pack):
    weights = torch.load(io.BytesIO(parts["weights.th"]))
    assert weights["format_version"] == FORMAT_VERSION
    parts["weights.th"] = saved(weights | {"format_version": torch.tensor(FORMAT_VERSION + 1)})
    with pytest.raises(ValueError, match=f"format version {FORMAT_VERSION + 1}"):
        load_archive(pack(parts))
    with pytest.raises(ModelError, match=f"changed.tar.gz.*format version {FORMAT_VERSION + 1}.*upgrade"):
        load_japanese(pack(with_model(parts, setting_of_the_future=1)))


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.98])
def test_a_truncated_archive(archive, tmp_path, share):
    content = archive.read_bytes()
    (tmp_path / "cut.tar.gz").write_bytes(content[: int(share * len(content))])
    with pytest.raises(ModelError, match="cut.tar.gz.*cut short"):
        load_japanese(tmp_path / "cut.tar.gz")


@pytest.mark.parametrize("share", [0.1, 0.3, 0.5, 0.7, 0.9, 0.999])
def test_one_flipped_bit_is_noticed(archive, tmp_path, share):
    content = bytearray(archive.read_bytes())
    content[int(share * len(content))] ^= 1
    (tmp_path / "flipped.tar.gz").write_bytes(content)
    with pytest.raises(ModelError, match="flipped.tar.gz.*damaged"):
        load_japanese(tmp_path / "flipped.tar.gz")


def test_a_fault_of_the_machine_is_not_blamed_on_the_archive(archive, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system", "/home/someone/.cache")

    monkeypatch.setattr("entpas.zoo.archives.load_archive", refuse)
    with pytest.raises(OSError, match="Read-only file system"):
        load_japanese(archive)


def test_a_foreign_archive(parts, pack):
    with pytest.raises(ModelError, match="has no config.json"):
        load_japanese(pack({"notes.txt": b"hello"}))
    with pytest.raises(ModelError, match="'simple_tagger', is not one of entpas's"):
        load_japanese(pack(with_model(parts, type="simple_tagger")))


def test_nothing_is_written_outside_the_temporary_folder(parts, pack, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    link = tarfile.TarInfo("vocabulary")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    strays = dict.fromkeys(["../stray", "vocabulary/../../stray", str(tmp_path / "stray")], b"x")
    assert load_japanese(pack(parts | strays, link)).cases[0] == "ガ"
    assert sorted(each.name for each in tmp_path.rglob("*")) == ["changed.tar.gz", "scratch"]


def test_weights_cannot_call_a_function(parts, pack, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(ModelError, match="something that is no tensor"):
        load_japanese(pack(parts | {"weights.th": saved({"weight": MakesFolder()})}))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        ({"type": "collections.Counter"}, "Python object 'collections.Counter'"),
        ("collections.Counter", "Python object 'collections.Counter'"),
        ({"_pretrained": {"archive_file": "other.tar.gz", "module_path": "encoder"}}, "'_pretrained'"),
        ({"transformer_kwargs": {"trust_remote_code": True}}, "'trust_remote_code'"),
    ],
)
def test_a_config_cannot_name_code(parts, pack, encoder, message):
    with pytest.raises(ModelError, match=message):
        load_japanese(pack(with_model(parts, encoder=encoder)))


def test_a_config_is_not_run_as_jsonnet(parts, pack):
    config = parts["config.json"] + b" + { model+: { name: std.extVar('HOME') } }"
    with pytest.raises(ModelError, match="cannot load this as a model archive"):
        load_japanese(pack(parts | {"config.json": config}))
