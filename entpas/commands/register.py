"""Let the allennlp command find entpas from any folder, with no --include-package."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

_PLUGIN = "entpas.plugin"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="undo it")


def run(args: Namespace) -> None:
    file = Path.home() / ".allennlp" / "plugins"  # AllenNLP's GLOBAL_PLUGINS_FILENAME, which imports torch
    listed = file.read_text(encoding="utf-8").split() if file.exists() else []
    plugins = [plugin for plugin in listed if plugin != _PLUGIN]
    if not args.remove:
        plugins.append(_PLUGIN)
    file.parent.mkdir(exist_ok=True)
    file.write_text("".join(f"{plugin}\n" for plugin in plugins), encoding="utf-8")
    print(f"{file} {'no longer' if args.remove else 'now'} lists {_PLUGIN}")
