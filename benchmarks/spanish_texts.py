"""Score Spanish models on labelled whole texts, from raw text, and time them, as a Markdown table."""

import re
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from markdown_table import print_row

from entpas.ello.corpus import read_corpus
from entpas.ello.document import Document, Occurrence, Span
from entpas.loading import load_ello

SURE = 0.9
COLUMNS = ("antecedent F1", "where it follows", "first word", "sure, but far off", "relation", "occurrences a second")


class Pair(NamedTuple):
    """A labelled occurrence and its answer, with the offsets of the words of their antecedents."""

    gold: Occurrence
    found: Occurrence
    gold_words: set[int]
    found_words: set[int]


def words_in(span: Span | None, text: str) -> set[int]:
    return {word.start() for word in re.finditer(r"\w+", text) if span and span.start <= word.start() < span.end}


def pair_up(golds: Sequence[Document], results: Sequence[Document]) -> list[Pair]:
    pairs = []
    for document, result in zip(golds, results, strict=True):
        answers = {found.pronoun: found for found in result.occurrences}
        for gold in document.occurrences:
            found = answers.get(gold.pronoun, Occurrence(gold.pronoun))
            pairs.append(Pair(gold, found, *(words_in(one.antecedent, document.text) for one in (gold, found))))
    return pairs


def f1(pairs: Sequence[Pair]) -> float:
    shared = sum(len(pair.gold_words & pair.found_words) for pair in pairs)
    return 2 * shared / max(sum(len(pair.gold_words) + len(pair.found_words) for pair in pairs), 1)


def measure(pairs: Sequence[Pair]) -> list[float]:
    following = [pair for pair in pairs if min(pair.gold_words, default=0) > pair.gold.pronoun.start]
    first_words = [min(pair.gold_words, default=None) == min(pair.found_words, default=None) for pair in pairs]
    sure = [pair for pair in pairs if pair.found.confidence.get("antecedent", 0) >= SURE]
    far_off = [pair for pair in sure if (pair.gold_words or pair.found_words) and not f1([pair])]
    relations = [pair.gold.relation == pair.found.relation for pair in pairs if pair.gold.relation]
    return [f1(pairs), f1(following), mean(first_words), len(far_off) / max(len(sure), 1), mean(relations or [0])]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="PALinkA XML, or JSON lines with labels")
    parser.add_argument("--models", nargs="+", default=["ello", "ello_fast"], metavar="MODEL")
    args = parser.parse_args()
    golds = list(read_corpus(args.corpus))
    print_row("model", *COLUMNS, header=True)
    for model in args.models:
        resolve = load_ello(model)
        resolve("Nevó. Por ello cerró el paso.")  # A model's graphs load at its first call.
        start = time.perf_counter()
        results = list(resolve(document.text for document in golds))
        rate = sum(len(result.occurrences) for result in results) / (time.perf_counter() - start)
        print_row(f"`{model}`", *(f"{figure:.3f}" for figure in measure(pair_up(golds, results))), f"{rate:.1f}")


if __name__ == "__main__":
    main()
