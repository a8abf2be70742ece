"""Lets an export leave out the weights that the archive beside it holds too, so that the package stores them once.

An archive's weights are a zip file with each tensor's plain bytes. Its pickle is never read.
"""

import io
import json
import tarfile
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from entpas.errors import ModelError

_SHARED = "shared.json"
_FEWEST_BYTES = 256


def leave_out_shared(parts: Mapping[str, bytes], archive: Path) -> dict[str, bytes]:
    """Cuts each of the archive's tensors out of the part that has it, and notes where it stood."""
    content = archive.read_bytes()
    parts, cuts = dict(parts), []
    for tensor_name, tensor in _tensors(content).items():
        for part_name, part in parts.items():
            if len(tensor) >= _FEWEST_BYTES and (start := part.find(tensor)) >= 0:
                parts[part_name] = part[:start] + part[start + len(tensor) :]
                cuts.append((part_name, start, tensor_name))
    shared = {"archive": archive.name, "checksum": sha256(content).hexdigest(), "cuts": cuts}
    return parts | {_SHARED: json.dumps(shared).encode()}


def put_back_shared(parts: dict[str, bytes], file: Path) -> dict[str, bytes]:
    """The whole parts of the export in `file`."""
    if _SHARED not in parts:
        return parts
    shared = json.loads(parts[_SHARED])
    archive = file.with_name(Path(shared["archive"]).name)
    content = archive.read_bytes() if archive.is_file() else b""
    if sha256(content).hexdigest() != shared["checksum"]:
        raise ModelError(
            f"{file}: this model takes its weights from {archive.name} beside it, which is missing, damaged or "
            "another one. Install entpas again; for a model that is one file, use `entpas export`"
        )
    tensors = _tensors(content)
    growing = {name: bytearray(part) for name, part in parts.items()}
    for part_name, start, tensor_name in reversed(shared["cuts"]):
        growing[part_name][start:start] = tensors[tensor_name]
    return {name: bytes(part) for name, part in growing.items()}


def _tensors(archive: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as members:
        weights = members.extractfile("weights.th").read()  # type: ignore[union-attr]
    with zipfile.ZipFile(io.BytesIO(weights)) as entries:
        return {name: entries.read(name) for name in entries.namelist() if "/data/" in name}
