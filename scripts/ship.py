"""Make a trained archive a shipped one: name it, store its weights in half precision, and export it.

Score the shipped model, not the trained one. Then write its card, NAME.json.
"""

import gzip
import io
import json
import re
import tarfile
from argparse import ArgumentParser
from collections.abc import Callable, Mapping
from pathlib import Path

import torch

from entpas.loading import import_zoo
from entpas.runtime.model_file import MANIFEST, pack_parts, read_parts

PRETRAINED = Path(__file__).parent.parent / "entpas" / "pretrained"


def amend(config: bytes, model_settings: dict) -> bytes:
    """Paths are cut to their last part, since they are those of the machine that trained it."""
    settings = json.loads(config)
    settings["model"] |= model_settings
    written = json.dumps(settings, ensure_ascii=False, indent=2)
    return re.sub(r'(?<=["]|:)/[^":]*/', "", written).encode("utf-8")


def halve(weights: bytes) -> bytes:
    """A model loads them back into full precision."""
    state = torch.load(io.BytesIO(weights), map_location="cpu")
    halved = {key: value.half() if value.is_floating_point() else value for key, value in state.items()}
    if overflowed := [key for key in state if not halved[key].isfinite().equal(state[key].isfinite())]:
        raise SystemExit(f"too large for half precision: {', '.join(overflowed)}")
    torch.save(halved, buffer := io.BytesIO())
    return buffer.getvalue()


def rename(exported: Path, name: str) -> None:
    parts = read_parts(exported)
    manifest = json.loads(parts[MANIFEST])
    manifest["description"]["identity"]["name"] = name
    exported.write_bytes(pack_parts(parts | {MANIFEST: json.dumps(manifest).encode()}))


def rewritten(archive: Path, changes: Mapping[str, Callable[[bytes], bytes]]) -> bytes:
    """The archive with some of its files changed, and with no owners or times."""
    packed = io.BytesIO()
    with tarfile.open(archive) as before, tarfile.open(fileobj=packed, mode="w") as after:
        for member in before:
            if (file := before.extractfile(member)) and not member.name.endswith(".lock"):
                content = changes.get(member.name, bytes)(file.read())
                entry = tarfile.TarInfo(member.name)
                entry.size = len(content)
                after.addfile(entry, io.BytesIO(content))
    return gzip.compress(packed.getvalue(), mtime=0)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("name")
    parser.add_argument("version")
    parser.add_argument(
        "--settings", type=json.loads, default={}, help='of the model, as in {"temperatures": [1, 1.2]}'
    )
    parser.add_argument("--bits", type=int, choices=(0, 8, 32), default=32, help="of the export, or 0 for none")
    parser.add_argument("--share", action="store_true", help="let the export take its weights from the archive")
    parser.add_argument("--rounded-as", metavar="NAME", help="also export it in 8 bits, under this name")
    args = parser.parse_args()
    settings = {"name": args.name, "version": args.version, **args.settings}
    changes = {"config.json": lambda config: amend(config, settings), "weights.th": halve}
    (archive := PRETRAINED / f"{args.name}.tar.gz").write_bytes(rewritten(args.archive, changes))
    if args.bits:
        import_zoo("export").export(archive, PRETRAINED / f"{args.name}.entpas", args.bits, args.share)
    if args.rounded_as:
        import_zoo("export").export(archive, rounded := PRETRAINED / f"{args.rounded_as}.entpas", 8, args.share)
        rename(rounded, args.rounded_as)


if __name__ == "__main__":
    main()
