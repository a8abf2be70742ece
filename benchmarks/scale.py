"""Measure how time and memory grow with a document's length, and with the number of documents."""

import json
from argparse import ArgumentParser
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_table import print_row
from measuring import apart, run_python, seconds

from entpas.japanese.knp import parse_document, read_corpus
from entpas.loading import load_japanese
from entpas.streaming.workers import tune_process

SPANISH = ["La demanda cayó. Por ello, la tienda bajó sus precios.", *["La tienda abre los lunes."] * 9]


def time_documents(texts: list[str]) -> float:
    """The mean."""
    tune_process()  # as the command does
    analyze = load_japanese()
    analyze("猫が寝た。")
    return seconds(lambda: [analyze(text).to_json() for text in texts]) / len(texts)


def measure_documents(sentences: list[str]) -> None:
    print_row("one document", "seconds", "peak MB", header=True)
    texts = {
        f"{count:,} sentences": ["\n".join(sentences[start : start + count]) for start in range(0, 2000, count)]
        for count in (200, 2000)
    }
    clauses = "、".join("".join(filter(str.isalnum, sentence)) for sentence in sentences)
    for label, group in (texts | {"a sentence of 5,000 characters": [clauses[:5000]]}).items():
        cost = apart(time_documents, group)
        print_row(label, f"{cost.seconds:.1f}", f"{cost.megabytes:,.0f}")


def measure_corpora(corpora: dict[str, list[str]], folder: Path) -> None:
    print_row("command", "documents", "seconds", "peak MB", header=True)
    for command, texts in corpora.items():
        for count in (1000, 10_000):
            lines = (json.dumps({"text": text}) + "\n" for text in islice(cycle(texts), count))
            (file := folder / "corpus.jsonl").write_text("".join(lines), encoding="ascii")
            cost = run_python("-m", "entpas", command, str(file), "--output", "json")
            print_row(f"`{command}`", f"{count:,}", f"{cost.seconds:.0f}", f"{cost.megabytes:,.0f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="KWDLC's knp folder")
    parser.add_argument("ids", help="the list of the split's documents")
    args = parser.parse_args()
    documents = list(map(parse_document, read_corpus(args.corpus, args.ids)))
    spans = (
        (document.text, sentence["span"]) for document in documents for sentence in document.to_json()["sentences"]
    )
    measure_documents([text[start:end] for text, (start, end) in spans])
    print()
    with TemporaryDirectory() as folder:
        measure_corpora({"analyze": [document.text for document in documents], "ello": SPANISH}, Path(folder))


if __name__ == "__main__":
    main()
