"""Find the antecedent, connective and discourse relation of each ello in Spanish text."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from entpas.commands import options
from entpas.corpora import find_files
from entpas.ello.corpus import FORMATS, format_of, parse
from entpas.ello.document import Document
from entpas.ello.palinka import write_palinka
from entpas.ello.pronouns import ELLO, NEUTER_PRONOUNS
from entpas.errors import EntpasError
from entpas.loading import load_ello_predictor
from entpas.pretrained import DEFAULT_ELLO_MODEL
from entpas.rendering.concordance import write_concordance
from entpas.rendering.marked_text import render_marked_text
from entpas.text_files import read_bytes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    parser.add_argument("--text", help="the text itself")
    options.add_model(parser, DEFAULT_ELLO_MODEL)
    parser.add_argument("--input", choices=FORMATS.values(), type=str.lower, help="default: by the file's ending")
    parser.add_argument(
        "--output", choices=["text", "json", "xml", "csv"], type=str.lower, default="text", help="default: text"
    )
    parser.add_argument("--demonstratives", action="store_true", help="also resolve esto, eso and aquello")
    parser.add_argument(
        "--delimiter", choices=",;", default=",", help="of CSV; spreadsheets set to Spanish expect ; (default: ,)"
    )


def run(args: Namespace) -> None:
    inputs = list(_read(args))  # so that a faulty file is reported at once and leaves no partial output
    predictor = load_ello_predictor(args.model, pronouns=NEUTER_PRONOUNS if args.demonstratives else ELLO)
    documents = options.with_progress(predictor.resolve(inputs), len(inputs))
    if args.output == "csv":
        write_concordance(documents, sys.stdout, args.delimiter)
    elif args.output == "xml":
        sys.stdout.writelines(write_palinka(documents))
    elif args.output == "json":
        sys.stdout.writelines(json.dumps(each.to_json(), ensure_ascii=False) + "\n" for each in documents)
    else:
        sys.stdout.writelines(map(render_marked_text, documents))


def _read(args: Namespace) -> Iterator[Document]:
    if args.text is not None:
        yield Document("text", args.text)
    for path in args.paths or (["-"] if args.text is None else []):
        if path != "-":
            for file in find_files(Path(path), *(end for end in FORMATS if args.input in (None, FORMATS[end]))):
                yield from parse(read_bytes(file), str(file), args.input or format_of(file))
        elif sys.stdin.isatty():
            raise EntpasError("give a file or --text, or pipe text in; see entpas ello --help")
        else:
            yield from parse(sys.stdin.buffer.read(), "stdin", args.input or "text")
