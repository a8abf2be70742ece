"""Print a synonym dictionary built from a corpus's coreference chains."""

import sys
from argparse import ArgumentParser, Namespace

from entpas.commands import options
from entpas.japanese.knp import parse_annotated
from entpas.japanese.resources.synonyms import COLUMNS, collect_synonyms
from entpas.japanese.resources.tables import format_table


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("--sudachi", action="store_true", help="add SudachiDict's synonyms of the corpus's nouns")


def run(args: Namespace) -> None:
    rows = list(collect_synonyms(map(parse_annotated, options.corpus_of(args)), args.sudachi))
    sys.stdout.writelines(format_table(rows, COLUMNS))
