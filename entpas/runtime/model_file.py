"""The file of an exported model: a line with its format version and its checksum, and then a zip of its parts.

The parts are JSON, lists of words, ONNX graphs and plain arrays. None of them is code.
"""

import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from entpas.errors import ModelError

FORMAT_VERSION = 2
"""Raise it with any change that an older release could not run, and go on reading the older ones."""
MANIFEST = "manifest.json"
ENCODER_WEIGHTS = "encoder.npz"

_MAGIC, _GZIP_MAGIC = b"entpas model ", b"\x1f\x8b"
_HEADER = re.compile(_MAGIC + rb"(?P<version>\d{1,9}) (?P<checksum>\w+)\n")


def is_exported(path: Path) -> bool:
    if not path.is_file():
        return False
    with open(path, "rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def pack_parts(parts: Mapping[str, bytes]) -> bytes:
    body = io.BytesIO()
    with zipfile.ZipFile(body, "w") as archive:
        for name, content in parts.items():
            # It has no time, so that files repeat. Inflating the weights would be a sixth of a start.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_STORED)
    return _MAGIC + f"{FORMAT_VERSION} {sha256(body.getbuffer()).hexdigest()}\n".encode() + body.getvalue()


def read_parts(path: Path, names: Sequence[str] = ()) -> dict[str, bytes]:
    """By default, all of them."""
    content = path.read_bytes()
    header = _HEADER.match(content)
    if header and int(header["version"]) > FORMAT_VERSION:
        problem = f"it has format version {int(header['version'])}, and this entpas reads up to {FORMAT_VERSION}"
        raise ModelError(f"{path}: {problem}; upgrade it")
    body = content[header.end() :] if header and int(header["version"]) else b""
    if not header or sha256(body).hexdigest().encode() != header["checksum"]:
        raise ModelError(f"{path}: this model is damaged or cut short, since its checksum is wrong; get a new copy")
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        return {name: archive.read(name) for name in names or archive.namelist()}


def read_manifest(path: Path) -> dict[str, Any]:
    return json.loads(read_parts(path, [MANIFEST])[MANIFEST])


def check_archive(path: Path) -> None:
    """Refuses a file that is neither kind of model, before a user installs several gigabytes to open it."""
    if path.is_file():
        with open(path, "rb") as file:
            if file.read(len(_GZIP_MAGIC)) != _GZIP_MAGIC:
                problem = "it is cut short, or neither an exported model nor a .tar.gz file"
                raise ModelError(f"{path}: cannot load this as a model archive: {problem}")
