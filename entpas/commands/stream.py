"""What `analyze` and `ello` share: where their input comes from, and how their output is written."""

import os
import stat
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from entpas.commands import options
from entpas.errors import EntpasError, FaultyInputsError, InputError
from entpas.io.corpora import ending_of, find_files
from entpas.io.sources import Source
from entpas.io.units import Unit, to_the_fault
from entpas.streaming.outputs import OutputFile, StandardOutput, progress_file
from entpas.streaming.tasks import Failure, Task, in_batches
from entpas.streaming.workers import run_batches

_FREE_TO_CHANGE = ("run", "resume", "jobs", "device", "output_file")


def add_arguments(parser: ArgumentParser, formats: Mapping[str, str]) -> None:
    """`formats` has the format of each file ending."""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    parser.add_argument("--text", help="the text itself")
    choices = dict.fromkeys(formats.values())
    parser.add_argument("--input", choices=choices, type=str.lower, help="default: by the file's ending, or text")
    options.add_encoding(parser)
    parser.add_argument("-o", "--output-file", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument("--resume", action="store_true", help="finish the output file of a run that was cut off")
    parser.add_argument(
        "--jobs",
        type=options.positive_integer,
        default=1,
        metavar="N",
        help="processes, each with a model (default: 1)",
    )


def run(
    args: Namespace, formats: Mapping[str, str], split: Callable[[Source, str | None], Iterable[Unit]], task: Task
) -> None:
    """`split` finds the documents of a source, given its format or None."""
    endings = [ending for ending in formats if args.input in (None, formats[ending])]
    sources = list(_find_sources(args, endings))
    _protect_input(args, sources, endings)
    if (output := _open_output(args, task.header)) is None:
        return

    def format_of(source: Source) -> str | None:
        return args.input or ("text" if source.content is not None else formats.get(ending_of(source.name)))

    units = (unit for source in sources for unit in to_the_fault(split(source, format_of(source))))
    with options.with_progress(None) as progress:
        for batch, results in run_batches(task, in_batches(output.remaining(units)), args.jobs):
            for failure in (each for each in results if isinstance(each, Failure)):
                progress.write(f"entpas: {failure}", file=sys.stderr)
            output.write(batch, [each for each in results if isinstance(each, str)])
            progress.update(len(batch))
    output.finish(task.footer)
    if output.failures:
        raise FaultyInputsError(output.failures)


def _find_sources(args: Namespace, endings: Sequence[str]) -> Iterator[Source]:
    if args.text is not None:
        yield Source("text", content=args.text.encode("utf-8", "surrogateescape"))
    for path in args.paths or (["-"] if args.text is None else []):
        if path == "-":
            if sys.stdin.isatty():
                raise EntpasError("give a file or --text, or pipe text in; see --help")
            yield Source("stdin", args.encoding, is_stdin=True)
        elif not os.path.exists(path):
            raise InputError(path, None, "No such file or directory")
        else:
            yield from (Source(str(file), args.encoding) for file in find_files(Path(path), *endings))


def _protect_input(args: Namespace, sources: Sequence[Source], endings: Sequence[str]) -> None:
    written = _identify(args.output_file or sys.stdout)
    for source in sources if written else ():
        if source.content is None and _identify(sys.stdin if source.is_stdin else Path(source.name)) == written:
            raise InputError(source.name, None, "this is both the input and the output; write to another file")
    if args.output_file and ending_of(args.output_file) in endings:
        for path in args.paths:
            if Path(path).resolve() in args.output_file.resolve().parents:
                raise InputError(str(args.output_file), None, f"this would be read as part of {path}; put it elsewhere")


def _identify(file: Path | IO[str]) -> tuple[int, int] | None:
    """The same for every name of a regular file."""
    try:
        status = os.stat(file if isinstance(file, Path) else file.fileno())
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _open_output(args: Namespace, header: str) -> StandardOutput | None:
    """None where there is nothing left to do."""
    if (path := args.output_file) is None:
        if args.resume:
            raise EntpasError("--resume needs --output-file")
        return StandardOutput(header)
    if path.exists() and not path.is_file():
        raise InputError(str(path), None, "--output-file must be a regular file")
    if args.resume and path.exists() and path.stat().st_size and not progress_file(path).exists():
        print(f"entpas: nothing to resume: {path} has no .progress file, so it is finished", file=sys.stderr)
        return None
    settings = {name: value for name, value in vars(args).items() if name not in _FREE_TO_CHANGE}
    return OutputFile(header, path, settings, args.resume)
