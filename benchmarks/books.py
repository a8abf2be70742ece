"""Time `entpas analyze` beside another release, from raw text to JSON with default settings, as a Markdown table.

Each time is that of the whole command. The two take turns, and the least of the repeats counts.
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_table import print_row
from measuring import run_python

from entpas.japanese.corpora.labelled import read_labelled
from entpas.japanese.knp import parse_document, read_corpus

SENTENCE = "太郎はパンを買って食べた。"
BOOK = 350_000


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("python", help="that of an environment with the other release")
    parser.add_argument("long", help="JSON lines of long documents")
    parser.add_argument("short", help="a KNP corpus of short ones, as FOLDER::IDS")
    parser.add_argument("--sample", type=int, default=12, metavar="N", help="long documents for the slow models")
    parser.add_argument("--repeats", type=int, default=1)
    args = parser.parse_args()
    long = [labelled.text for labelled in read_labelled(args.long)]
    short = [parse_document(knp).text for knp in read_corpus(args.short)]
    joined = "\n\n".join(long)
    book = (joined * (1 + BOOK // len(joined)))[:BOOK]
    # Each has its texts, our model, theirs or None, and how often to repeat.
    cases = {
        "one sentence": ([SENTENCE], "fast", "fast", 7),
        "long documents": (long, "fast", "fast", 1),
        "those as one text": ([joined], "fast", "fast", 1),
        "short documents": (short, "fast", "fast", 1),
        "a tenth of a book": ([book[: BOOK // 10]], "fast", None, 1),
        "a book": ([book], "fast", None, 1),
        "one sentence, after the first use": ([SENTENCE], "accurate", "large", 2),
        "some long documents": (long[:: max(len(long) // args.sample, 1)], "accurate", "large", 1),
    }
    print_row("input", "characters", "model", "seconds", "cores", "peak MB", "theirs", "ratio", header=True)
    with TemporaryDirectory() as folder:
        for name, (texts, ours, theirs, repeats) in cases.items():
            (file := Path(folder, "input.jsonl")).write_text("".join(json.dumps({"text": t}) + "\n" for t in texts))
            command = "-P", "-m", "entpas", "analyze", str(file), "--output", "json", "--model"
            own, others = [], []
            for _ in range(repeats * args.repeats):
                own.append(run_python(*command, ours))
                others += [run_python(*command, theirs, python=args.python).seconds] if theirs else []
            cost = min(own)
            figures = [f"{cost.seconds:.2f}", f"{cost.cores:.1f}", f"{cost.megabytes:,.0f}"]
            figures += [f"{min(others):.2f}", f"{min(others) / cost.seconds:.2f}"] if others else ["", ""]
            print_row(name, f"{sum(map(len, texts)):,}", f"`{ours}`", *figures)


if __name__ == "__main__":
    main()
