"""Score Spanish models on labelled whole texts, from raw text, and time them, as a Markdown table."""

import time
from argparse import ArgumentParser
from dataclasses import replace

from markdown_table import print_row

from entpas.ello.corpus import read_corpus
from entpas.ello.lexicon import choose_pronouns
from entpas.ello.scoring import judge_occurrences
from entpas.loading import load_ello
from entpas.tally import Tally

MEASURES = ("antecedent", "first_word", "none", "relation")
SURE = 0.9


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="PALinkA XML, or JSON lines with labels")
    parser.add_argument("--models", nargs="+", default=["ello", "ello_fast"], metavar="MODEL")
    args = parser.parse_args()
    golds = list(read_corpus(args.corpus))
    print_row("model", *MEASURES, "sure, but far off", "occurrences a second", header=True)
    for model in args.models:
        resolve = load_ello(model, pronouns=choose_pronouns(demonstratives=True, relatives=True))
        resolve("Nevó. Por ello cerró el paso.")  # A model's graphs load at its first call.
        start = time.perf_counter()
        results = list(resolve(document.text for document in golds))
        rate = sum(len(result.occurrences) for result in results) / (time.perf_counter() - start)
        tallies, far_off = [], []
        for result, gold in zip(results, golds, strict=True):
            tallies.append(judge_occurrences(result, gold))
            sure = {found.pronoun for found in result.occurrences if found.confidence.get("antecedent", 0) >= SURE}
            for true in gold.occurrences:
                if true.pronoun in sure:
                    words = judge_occurrences(result, replace(gold, occurrences=(true,)))["antecedent"]
                    far_off.append(bool(words.predicted or words.gold) and not words.right_gold)
        totals = [Tally.total(*(tally[measure] for tally in tallies)) for measure in MEASURES]
        figures = [f"{total.f1:.3f}" if total.gold else "" for total in totals]
        print_row(f"`{model}`", *figures, f"{sum(far_off)} of {len(far_off)}", f"{rate:.1f}")


if __name__ == "__main__":
    main()
