"""Where the input of `analyze` and `ello` comes from, and that their output never lands on it."""

import os
import stat
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import IO, Any

from entpas.errors import InputError
from entpas.io.folders import Listing, unique_names
from entpas.io.sources import Source, ending_of
from entpas.io.units import TYPED_LINES, Unit, to_the_fault
from entpas.reading.documents import format_of
from entpas.streaming.process import report

Splitter = Callable[[Source, str | None], Iterable[Unit]]
"""Finds the documents of a source, given its format or None."""
_STDIN = "-"
_TABLE_OPTIONS = ("text_column", "id_column", "speaker_column", "sheet")


def add_arguments(parser: ArgumentParser) -> None:
    description = "read a table as one transcript, with each row's speaker in this column; --id-column parts it"
    parser.add_argument("--speaker-column", metavar="NAME", help=description)
    parser.add_argument("--sheet", metavar="NAME", help="the sheet to read, in a workbook that has several")


class Inputs:
    """All that a command line names. `formats` has the format of each file ending."""

    def __init__(self, args: Namespace, formats: Mapping[str, str]) -> None:
        self._args, self._formats = args, formats
        self._endings = [ending for ending in formats if args.input in (None, formats[ending])]
        self._faults: list[InputError] = []
        self._notes: list[str] = []
        paths = args.paths or ([_STDIN] if args.text is None else [])
        self.is_typed = _STDIN in paths and sys.stdin.isatty()
        self._sources = list(self._find_sources(paths))
        self._protect_from_output()
        for note in self._notes:
            report(note)

    def units(self, split: Splitter) -> Iterator[Unit]:
        yield from map(Unit.failing, self._faults)
        for source in self._sources:
            yield from to_the_fault(self._split(source, split))

    def _split(self, source: Source, split: Splitter) -> Iterator[Unit]:
        file_format = self._args.input
        if source.content is not None:
            file_format = file_format or "text"
        elif source.is_stdin and self.is_typed and file_format in (None, "text"):
            file_format = TYPED_LINES
        yield from split(source, file_format or format_of(source.name, self._formats))

    def _find_sources(self, paths: Sequence[str]) -> Iterator[Source]:
        args = self._args
        columns: dict[str, Any] = {name: vars(args).get(name) for name in _TABLE_OPTIONS}
        if args.text is not None:
            yield Source("text", content=args.text.encode("utf-8", "surrogateescape"), **columns)
        files = [file for path in paths for file in self._find_files(path)]
        for (path, _), name in zip(files, unique_names(files), strict=True):
            if path == _STDIN:
                yield Source("stdin", args.encoding, is_stdin=True, **columns)
            else:
                yield Source(path, args.encoding, unique_name=name, **columns)

    def _find_files(self, path: str) -> list[tuple[str, PurePath]]:
        """Each file's whole path, and its path inside the folder that was named."""
        if path != _STDIN and not os.path.exists(path):
            raise InputError(path, None, "No such file or directory")
        if path == _STDIN or not os.path.isdir(path):
            return [(path, PurePath(os.path.basename(path)))]
        listing = Listing.of_folder(path, self._endings)
        listing.check_not_empty()
        self._faults += listing.faults
        if note := listing.note():
            self._notes.append(note)
        return [(str(Path(path, file)), file) for file in listing.files]

    def _protect_from_output(self) -> None:
        output = self._args.output_file
        if written := _identify(output or sys.stdout):
            for source in self._sources:
                if source.content is None and _identify(sys.stdin if source.is_stdin else Path(source.name)) == written:
                    raise InputError(source.name, None, "this is both the input and the output; write to another file")
        if output and ending_of(output) in self._endings:
            for path in self._args.paths:
                if Path(path).resolve() in output.resolve().parents:
                    raise InputError(str(output), None, f"this would be read as part of {path}; put it elsewhere")


def _identify(file: Path | IO[str]) -> tuple[int, int] | None:
    """The same for every name of a regular file."""
    try:
        status = os.stat(file if isinstance(file, Path) else file.fileno())
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
