"""Print the accuracy of Japanese models on labelled whole documents, from raw text, by corpus and by genre."""

from argparse import ArgumentParser
from pathlib import Path

from markdown_table import print_row
from scoring import score

MEASURES = {
    "zar": "zero anaphora",
    "zar_inter": "inter-sentential",
    "case": "case analysis",
    "coreference": "coreference",
    "pronoun": "pronouns",
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="labelled JSON lines")
    parser.add_argument("--models", nargs="+", default=["fast", "accurate"], metavar="MODEL")
    args = parser.parse_args()
    rows = []
    for corpus in args.corpora:
        totals = [score(corpus, model) for model in args.models]
        rows.append((Path(corpus).name.partition(".")[0], totals))
        if len(totals[0]["genres"]) > 1:
            rows += [(f"… {genre}", [total["genres"][genre] for total in totals]) for genre in totals[0]["genres"]]
    print_row(" / ".join(f"`{model}`" for model in args.models), "omitted arguments", *MEASURES.values(), header=True)
    for name, scores in rows:
        cells = []
        for measure in MEASURES:
            figures = (f"{found[measure]['f1']:.3f}" for found in scores if found[measure]["gold"])
            cells.append(" / ".join(figures))
        print_row(name, f"{scores[0]['zar']['gold']:,.0f}", *cells)


if __name__ == "__main__":
    main()
