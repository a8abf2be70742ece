"""Find the coreference chains and the arguments, omitted ones included, in Japanese documents."""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence

from entpas.commands import options
from entpas.errors import EntpasError
from entpas.japanese.analysis import Analysis
from entpas.japanese.knp import KnpDocument, parse_document, read_corpus, split_documents, write_knp
from entpas.loading import load_predictor
from entpas.rendering.tree import render_tree
from entpas.text_files import number_lines

_WRITERS: dict[str, Callable[[KnpDocument, Analysis], str]] = {
    "tree": lambda _, analysis: render_tree(analysis),
    "json": lambda _, analysis: json.dumps(analysis.to_json(), ensure_ascii=False) + "\n",
    "knp": write_knp,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="KNP files or folders (default: standard input)")
    options.add_model(parser)
    parser.add_argument("--input", choices=["knp"], type=str.lower, default="knp", help="the input's format")
    parser.add_argument("--output", choices=_WRITERS, type=str.lower, default="tree", help="default: %(default)s")


def run(args: Namespace) -> None:
    # All input is checked first, so a faulty file is reported at once and leaves no partial output.
    sources = list(_read(args.paths or ["-"]))
    documents = [parse_document(source) for source in options.with_progress(sources)]
    analyses = load_predictor(args.model).analyze(documents)
    for source, analysis in zip(options.with_progress(sources), analyses, strict=True):
        sys.stdout.write(_WRITERS[args.output](source, analysis))


def _read(paths: Sequence[str]) -> Iterator[KnpDocument]:
    for path in paths:
        if path != "-":
            yield from read_corpus(path)
        elif sys.stdin.isatty():
            raise EntpasError("give a KNP file, or pipe one in; see entpas analyze --help")
        else:
            yield from split_documents(number_lines(io.TextIOWrapper(sys.stdin.buffer, "utf-8"), "stdin"), "stdin")
