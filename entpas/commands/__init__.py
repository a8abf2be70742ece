"""The `entpas` command. It imports only the subcommand that is run, so that it starts quickly."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from entpas import __version__
from entpas.errors import EntpasError
from entpas.loading import include_package
from entpas.streaming.process import report, report_warnings, tune_process
from entpas.views.terminal import printable

# Each is a module of this package, with `add_arguments(parser)`, `run(args)` and perhaps an `EXAMPLE`.
_COMMANDS = {
    "analyze": "find coreference chains and omitted arguments in Japanese text",
    "ello": "find the antecedent, connective and relation of each ello in Spanish text",
    "serve": "answer over HTTP, and in a page for the browser",
    "ray": "run analyze or ello over a Ray cluster",
    "models": "list the shipped models, or print one's card",
    "score": "score a model on a labelled corpus",
    "export": "export a trained archive as a model that needs no torch",
    "configs": "copy the training configs to a folder of your own",
    "vectors": "train word vectors on a Japanese corpus",
    "synonyms": "build a synonym dictionary from a Japanese corpus",
    "preferences": "count the selectional preferences of a Japanese corpus",
    "crossval": "cross-validate systems for ello",
    "stats": "count the labels of a Spanish corpus",
    "agreement": "measure agreement between PALinkA annotations",
    "register": "let the allennlp command find entpas from any folder",
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit code."""
    tune_process()
    report_warnings()
    try:
        _set_up_standard_output()
        args = _parse(sys.argv[1:] if argv is None else argv)
        for package in vars(args).get("include_package", []):
            include_package(package)
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_unwritten_output()
        return _PIPE_CLOSED
    except (EntpasError, OSError) as error:
        report(error)
        _drop_unwritten_output()
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _set_up_standard_output() -> None:
    if sys.stdout is None:  # It was closed, so it gets a descriptor that refuses every write.
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    if not isinstance(sys.stdout, io.TextIOWrapper):
        return
    if isinstance(sys.stdout.buffer, io.FileIO):
        # Under PYTHONUNBUFFERED, Python drops the rest of a write that is cut short. A buffer writes all, or fails.
        sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def _drop_unwritten_output() -> None:
    """Python would try to write it again as it exits, and fail with another message and another exit code."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote the name of a file.


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="entpas", description="Who did what to whom, when a text leaves it unsaid.")
    parser.add_argument("--version", action="version", version=f"entpas {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    chosen = next((argument for argument in argv if not argument.startswith("-")), None)
    for name, summary in _COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary)
        if name == chosen:
            command = importlib.import_module(f"{__name__}.{name}")
            subparser.description = command.__doc__
            if hasattr(command, "EXAMPLE"):
                subparser.epilog = f"Example: {command.EXAMPLE}"
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return parser.parse_args(argv)
