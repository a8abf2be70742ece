"""Copy the training configs and their sample data to a folder of your own, to edit and to train from."""

import json
import re
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from entpas.commands import options
from entpas.errors import InputError

EXAMPLE = "entpas configs training_config"

_PACKAGE = Path(__file__).parent.parent
_SAMPLE = re.compile(r"'(fixtures/[\w./-]+)'")  # as a config names it in the checkout


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=options.path_to_write, metavar="FOLDER", help="a new folder")


def run(args: Namespace) -> None:
    folder = Path(args.folder)
    if folder.exists():
        raise InputError(str(folder), None, "this exists already; name a new folder")
    # A wheel has the configs and the samples inside the package, and a checkout beside it.
    root = _PACKAGE if (_PACKAGE / "training_config").is_dir() else _PACKAGE.parent
    shutil.copytree(root / "training_config", folder)
    for config in folder.rglob("*sonnet"):
        _bring_samples(config, root, folder.absolute())
    print(f"The configs are in {folder}")


def _bring_samples(config: Path, root: Path, folder: Path) -> None:
    """Copies the files that a config names, and makes it name the copies, so that it trains from any folder."""
    text = config.read_text(encoding="utf-8")
    for sample in _SAMPLE.findall(text):
        copy = folder / sample
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / sample, copy)
        text = text.replace(f"'{sample}'", json.dumps(str(copy), ensure_ascii=False))
    config.write_text(text, encoding="utf-8")
