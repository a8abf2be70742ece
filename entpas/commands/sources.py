"""Where `analyze` and `ello` get their input: --text, files, folders or standard input."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from entpas.corpora import find_files
from entpas.errors import EntpasError, InputError
from entpas.text_files import read_bytes

_MARKUP = re.compile(rb'(\xef\xbb\xbf)?\s*(# S-ID:|\* -?\d+[DPAI]\s|\{\s*"|<\?xml )|.*\nEOS\s*\Z', re.DOTALL)


class Source(NamedTuple):
    content: bytes
    name: str
    format: str


def add_arguments(parser: ArgumentParser, formats: Mapping[str, str]) -> None:
    """`formats` has the format of each file ending."""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    parser.add_argument("--text", help="the text itself")
    parser.add_argument(
        "--input",
        choices=dict.fromkeys(formats.values()),
        type=str.lower,
        help="default: by the file's ending, or text",
    )


def read(args: Namespace, formats: Mapping[str, str]) -> Iterator[Source]:
    if args.text is not None:
        yield Source(args.text.encode("utf-8", "surrogateescape"), "text", args.input or "text")
    for path in args.paths or (["-"] if args.text is None else []):
        if path != "-":
            for file in find_files(Path(path), *(end for end in formats if args.input in (None, formats[end]))):
                yield _source(read_bytes(file), str(file), args.input or formats.get(file.suffix.lower()))
        elif sys.stdin.isatty():
            raise EntpasError("give a file or --text, or pipe text in; see --help")
        else:
            yield _source(sys.stdin.buffer.read(), "stdin", args.input)


def _source(content: bytes, name: str, file_format: str | None) -> Source:
    if file_format is None and _MARKUP.match(content):
        raise InputError(name, None, "this does not look like plain text; name its format with --input")
    return Source(content, name, file_format or "text")
