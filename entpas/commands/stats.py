"""Count the tags, labels and connectives of a labelled Spanish corpus, or of the output of `entpas ello`."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from entpas.commands import options
from entpas.commands.progress import with_progress
from entpas.ello.corpus import read_corpus
from entpas.ello.label_counts import Tables, count_by, count_labels
from entpas.views.columns import align_columns
from entpas.views.terminal import printable

EXAMPLE = "entpas stats results.jsonl --by genre --by pronoun"


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser, "JSON lines, a PALinkA file, or a folder of .xml files")
    parser.add_argument("--top", type=options.positive_integer, default=10, help="how many connectives to list (10)")
    description = "count each value of this column apart, or each pronoun; it may be given again"
    parser.add_argument("--by", action="append", metavar="COLUMN", help=description)
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    documents = with_progress(read_corpus(args.corpus, args.ids, args.encoding))
    if not args.by:
        tables = _shortened(count_labels(documents), args.top)
        print(json.dumps(tables, ensure_ascii=False) if args.output == "json" else _table(tables))
        return
    groups: list[dict[str, Any]] = []
    for values, words, tables in count_by(documents, args.by):
        tables = _shortened(tables, args.top)
        rates = {
            title: {name: round(count * 1e6 / max(words, 1), 1) for name, count in counts.items()}
            for title, counts in tables.items()
        }
        groups.append({"group": values, "words": words, "counts": tables, "per_million_words": rates})
    if args.output == "json":
        print(json.dumps({"groups": groups}, ensure_ascii=False))
        return
    for group in groups:
        heading = ", ".join(f"{column}: {value or '(none)'}" for column, value in group["group"].items())
        print(printable(f"# {heading} ({group['words']:,} words)"))
        print(_table(group["counts"], group["per_million_words"]), end="\n\n")


def _shortened(tables: Tables, top: int) -> Tables:
    return tables | {"connectives": dict(list(tables["connectives"].items())[:top])}


def _table(tables: Tables, rates: dict[str, dict[str, float]] | None = None) -> str:
    rows = [["", "count", "per million words"]] if rates else []
    for title, counts in tables.items():
        rows.append([title.replace("_", " "), "", ""])
        rows += ([f"  {name}", str(n), f"{rates[title][name]:.1f}" if rates else ""] for name, n in counts.items())
    return printable("\n".join(align_columns(rows)))
