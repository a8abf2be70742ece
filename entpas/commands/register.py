"""Let the allennlp command find entpas from any folder, with no --include-package."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

_PLUGIN = "entpas.plugin"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="undo it")


def run(args: Namespace) -> None:
    file = Path.home() / ".allennlp" / "plugins"  # AllenNLP's GLOBAL_PLUGINS_FILENAME, which imports torch
    plugins = [each for each in (file.read_text(encoding="utf-8").split() if file.exists() else []) if each != _PLUGIN]
    file.parent.mkdir(exist_ok=True)
    file.write_text("".join(f"{each}\n" for each in plugins + ([] if args.remove else [_PLUGIN])), encoding="utf-8")
    print(f"{file} {'no longer' if args.remove else 'now'} lists {_PLUGIN}")
