"""Print Tables 6 to 9 of Parodi et al. as Markdown, from the output of `entpas crossval --output json`.

The paper's F1 is in brackets. A system's folds may be spread over several files.
"""

import json
import sys
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path

from markdown_table import print_row
from scoring import mean_and_sigma

from entpas.zoo.ello.crossval.comparison import Results, compare

CLASSES = ("antecedent", "connective_phrase", "ello", "other")
RELATIONS = ("additive", "adversative", "causal")
TYPES = ("np", "clause", "clause_complex", "text_portion")
TESTED = ("antecedent_f1", "first_token", "connective_phrase_f1", "relation_f1", "type_f1")

# The systems in the tables' order, each with the paper's figures for it.
PAPER = {
    "majority": {},
    "previous_sentence": {"antecedent_f1": 0.44, "connective_phrase_f1": 0.08, "ello_f1": 0.97, "other_f1": 0.93},
    "crf1": {"antecedent_f1": 0.20, "connective_phrase_f1": 0.68, "ello_f1": 0.97, "other_f1": 0.95},
    "crf2": {"antecedent_f1": 0.19, "connective_phrase_f1": 0.66, "ello_f1": 0.97, "other_f1": 0.94},
    "sacre": {"antecedent_f1": 0.76, "connective_phrase_f1": 0.73, "ello_f1": 0.99, "other_f1": 0.97}
    | {"first_token": 0.43, "within_one_token": 0.48}
    | {"relation_additive_f1": 0.14, "relation_adversative_f1": 0.74, "relation_causal_f1": 0.78}
    | {"type_clause_f1": 0.63, "type_clause_complex_f1": 0.57},
    "span": {},
}


def read_results(files: list[Path]) -> Results:
    systems: dict[str, dict[int, dict[str, float]]] = defaultdict(dict)
    for file in files:
        run = json.loads(file.read_text(encoding="utf-8"))
        for name, scores in run["scores"].items():
            if repeated := systems[name].keys() & set(run["folds"]):
                sys.exit(f"{file}: fold {min(repeated)} of {name} is in an earlier file too")
            systems[name].update(zip(run["folds"], scores, strict=True))
    return {name: list(systems[name].values()) for name in PAPER | systems if name in systems}


def print_rows(results: Results, measures: list[str], *label: str) -> None:
    """One row for each system that has these measures."""
    for name, folds in results.items():
        if measures[0] in folds[0]:
            paper = PAPER.get(name, {})
            cells = (
                mean_and_sigma(fold[measure] for fold in folds)
                + (f" ({paper[measure]:.2f})" if measure in paper else "")
                for measure in measures
            )
            print_row(*label, f"`{name}`", str(len(folds)), *cells)


def print_table(title: str, results: Results, prefix: str, labels: tuple[str, ...], totals: dict[str, str]) -> None:
    print(f"### {title}\n")
    print_row("label", "system", "folds", "precision", "recall", "F1", header=True)
    for label in labels:
        measures = [f"{prefix}{label}_{name}" for name in ("precision", "recall", "f1")]
        print_rows(results, measures, "NP" if label == "np" else label.replace("_", " "))
    print()
    print_row("system", "folds", *totals.values(), header=True)
    print_rows(results, [prefix + total for total in totals])
    print()


def print_tests(results: Results) -> None:
    print("### t-tests\n")
    print_row("measure", "better", "worse", "by", "corrected p", header=True)
    for difference in sorted(
        (difference for difference in compare(results) if difference.measure in TESTED),
        key=lambda difference: difference.measure,
    ):
        measure = difference.measure.replace("_", " ").replace("f1", "F1")
        print_row(
            measure,
            f"`{difference.better}`",
            f"`{difference.worse}`",
            f"{difference.gap:.3f}",
            f"{difference.corrected_p:.2g}",
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    results = read_results(parser.parse_args().files)
    starts = {"first_token": "first token", "within_one_token": "within one token"}
    averages = {"f1": "macro F1", "accuracy": "accuracy"}
    print_table("Tables 6 and 9: classes of words", results, "", CLASSES, starts)
    print_table("Table 7: relations", results, "relation_", RELATIONS, averages)
    print_table("Table 8: types of antecedent", results, "type_", TYPES, averages)
    print_tests(results)


if __name__ == "__main__":
    main()
