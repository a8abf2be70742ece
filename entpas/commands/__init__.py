"""The `entpas` command. A subcommand imports torch only when it runs a model."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from entpas import __version__
from entpas.commands import (
    agreement,
    analyze,
    crossval,
    ello,
    models,
    preferences,
    ray,
    register,
    score,
    stats,
    synonyms,
    vectors,
)
from entpas.errors import EntpasError
from entpas.streaming.workers import tune_process

_COMMANDS = (analyze, ello, ray, models, score, vectors, synonyms, preferences, crossval, stats, agreement, register)
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="entpas", description="Who did what to whom, when a text leaves it unsaid.")
    parser.add_argument("--version", action="version", version=f"entpas {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in _COMMANDS:
        subparser = subparsers.add_parser(
            command.__name__.rpartition(".")[2],
            help=command.__doc__,
            description=command.__doc__,
            epilog=f"Example: {command.EXAMPLE}" if hasattr(command, "EXAMPLE") else None,
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    args = parser.parse_args(argv)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    tune_process()
    try:
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        return _PIPE_CLOSED
    except (EntpasError, OSError) as error:
        print(f"entpas: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0
