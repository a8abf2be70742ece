"""Count the tags, labels and connectives of a PALinkA corpus."""

import json
from argparse import ArgumentParser, Namespace

from entpas.commands import options
from entpas.commands.progress import with_progress
from entpas.ello.corpus import read_corpus
from entpas.ello.label_counts import count_labels
from entpas.views.columns import align_columns


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser, "a PALinkA file, or a folder of .xml files")
    parser.add_argument("--top", type=options.positive_integer, default=10, help="how many connectives to list (10)")
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    tables = count_labels(with_progress(read_corpus(args.corpus, args.ids, args.encoding)))
    tables["connectives"] = dict(list(tables["connectives"].items())[: args.top])
    if args.output == "json":
        print(json.dumps(tables, ensure_ascii=False))
        return
    rows = []
    for title, counts in tables.items():
        rows += [[title.replace("_", " "), ""], *([f"  {name}", str(count)] for name, count in counts.items())]
    print(*align_columns(rows), sep="\n")
