"""Print selectional preferences: how often each word fills each case of each predicate in a corpus."""

import sys
from argparse import ArgumentParser, Namespace

from entpas.commands import options
from entpas.japanese.analysis import CASES
from entpas.japanese.knp import parse_annotated
from entpas.japanese.resources.preferences import COLUMNS, collect_preferences
from entpas.japanese.resources.tables import format_table


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("--cases", nargs="+", default=CASES, help=f"the tags to count (default: {' '.join(CASES)})")


def run(args: Namespace) -> None:
    rows = list(collect_preferences(parse_annotated(knp, args.cases) for knp in options.corpus_of(args)))
    sys.stdout.writelines(format_table(rows, COLUMNS))
