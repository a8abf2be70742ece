"""Make a trained archive a shipped one: name it, and store its weights in half precision.

Score the shipped archive, not the trained one. Then write its card, NAME.json.
"""

import io
import json
import re
import tarfile
from argparse import ArgumentParser
from pathlib import Path

import torch

PRETRAINED = Path(__file__).parent.parent / "entpas" / "pretrained"


def amend(config: bytes, **model_settings: object) -> bytes:
    settings = json.loads(config)
    if isinstance(path := settings["train_data_path"], str):  # cross-validation names a fold by its full path
        settings["train_data_path"] = re.sub(r"::/.*/(fold-\d+/)", r"::\1", path)
    settings["model"] |= {key: value for key, value in model_settings.items() if value}
    return json.dumps(settings, ensure_ascii=False, indent=2).encode("utf-8")


def halve(weights: bytes) -> bytes:
    """A model loads them back into full precision."""
    state = torch.load(io.BytesIO(weights), map_location="cpu")
    halved = {key: value.half() if value.is_floating_point() else value for key, value in state.items()}
    halved.setdefault("format_version", torch.tensor(1))
    if overflowed := [key for key in state if not halved[key].isfinite().equal(state[key].isfinite())]:
        raise SystemExit(f"too large for half precision: {', '.join(overflowed)}")
    torch.save(halved, buffer := io.BytesIO())
    return buffer.getvalue()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("name")
    parser.add_argument("version")
    parser.add_argument("--temperatures", nargs=2, type=float, help="from calibrate.py")
    args = parser.parse_args()
    settings = {"name": args.name, "version": args.version, "temperatures": args.temperatures}
    changes = {"config.json": lambda config: amend(config, **settings), "weights.th": halve}
    with tarfile.open(args.archive) as trained, tarfile.open(PRETRAINED / f"{args.name}.tar.gz", "w:gz") as shipped:
        for member in trained:
            if (file := trained.extractfile(member)) and not member.name.endswith(".lock"):
                content = changes.get(member.name, bytes)(file.read())
                entry = tarfile.TarInfo(member.name)  # with no owner or time
                entry.size = len(content)
                shipped.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    main()
