"""Copy the training configs to a folder of your own, to edit and to train from with no checkout."""

import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from entpas.errors import InputError

EXAMPLE = "entpas configs training_config"

_PACKAGE = Path(__file__).parent.parent
# A wheel has them inside the package, and a checkout beside it.
_FOLDERS = (_PACKAGE / "training_config", _PACKAGE.parent / "training_config")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new folder")


def run(args: Namespace) -> None:
    if args.folder.exists():
        raise InputError(str(args.folder), None, "this exists already; name a new folder")
    shutil.copytree(next(filter(Path.is_dir, _FOLDERS)), args.folder)
    print(f"The configs are in {args.folder}")
