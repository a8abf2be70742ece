"""Print Tables 6 to 9 of Parodi et al. as Markdown, from the output of `entpas crossval --output json`."""

import json
from argparse import ArgumentParser
from pathlib import Path

from markdown_table import print_row

from entpas.ello.crossval.comparison import Results, compare, summarise

CLASSES = ("antecedent", "connective_phrase", "ello", "other")
STARTS = ("first_token", "within_one_token")
LABELS = {
    "relation": ("additive", "adversative", "causal"),
    "type": ("np", "clause", "clause_complex", "text_portion"),
}
MEASURES = ("precision", "recall", "f1")
TESTED = ("antecedent_f1", "first_token", "connective_phrase_f1", "relation_f1", "type_f1")


def print_table(title: str, results: Results, measures: list[str]) -> None:
    summaries = {name: each for name, each in summarise(results).items() if measures[0] in each}
    print(f"\n{title}\n")
    print_row("", *(f"{name} ({len(results[name])} folds)" for name in summaries), header=True)
    for measure in measures:
        cells = (f"{each[measure].mean:.3f} ± {each[measure].sigma or 0:.3f}" for each in summaries.values())
        print_row(measure.replace("_", " ").replace("f1", "F1"), *cells)


def print_tests(results: Results) -> None:
    print("\nt-tests\n")
    print_row("measure", "better", "worse", "by", "corrected p", header=True)
    for each in compare(results):
        if each.measure in TESTED:
            print_row(each.measure, each.better, each.worse, f"{each.gap:.3f}", f"{each.corrected_p:.2g}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    runs = [json.loads(file.read_text(encoding="utf-8")) for file in parser.parse_args().files]
    results = {name: folds for run in runs for name, folds in run["scores"].items()}

    by_class = [f"{label}_{measure}" for label in CLASSES for measure in MEASURES]
    print_table("Tables 6 and 9", results, [*by_class, *STARTS])
    for number, (column, labels) in enumerate(LABELS.items(), start=7):
        by_label = [f"{column}_{label}_{measure}" for label in labels for measure in MEASURES]
        print_table(f"Table {number}", results, [*by_label, f"{column}_f1", f"{column}_accuracy"])
    print_tests(results)


if __name__ == "__main__":
    main()
