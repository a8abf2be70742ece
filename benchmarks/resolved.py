"""Measure how many of the changes in resolved text are right, and how many of the omissions they fill.

A change is right if its name is taken from any mention of the gold entity. Phrases are matched by their offsets.
An omission is an entity of the text that a sentence leaves out and does not mention, once for each sentence. Those
of the writer count too, where the text has a word for the writer, though resolved text leaves them as they are.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence

from markdown_table import print_row

from entpas.japanese.analysis import CASES, ArgumentKind, Exophor, Referent
from entpas.japanese.corpora.labelled import LabelledText, match_spans, read_labelled
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result
from entpas.japanese.views.resolved import Change
from entpas.loading import load_japanese

TARGET = 0.85
THRESHOLDS = [step / 100 for step in range(50, 100, 2)]


class Judge:
    """Of one document."""

    def __init__(self, gold: LabelledText, result: Result) -> None:
        self.result = result
        phrases = result.document.phrases
        spans = [phrase.span for phrase in phrases]
        self.gold_phrases = match_spans(spans, gold.spans)
        self.entities: dict[Referent, Referent] = {}
        for entity in gold.entities:
            self.entities.update(dict.fromkeys(entity.phrases, entity.exophor or entity.phrases[0]))
        ours = [None if index is None else phrases[index] for index in match_spans(gold.spans, spans)]
        mentioned = {
            (phrase.sentence, self.identity(index))
            for index, phrase in enumerate(ours)
            if phrase and not phrase.is_label
        }
        self.answers: dict[tuple[int, str], set[Referent]] = {}
        self.omissions: set[tuple[int, Referent]] = set()
        for predicate in gold.structures:
            phrase = ours[predicate.phrase]
            for argument in predicate.arguments:
                identity = self.identity(argument.referent)
                is_first = (predicate.phrase, argument.case) not in self.answers
                self.answers.setdefault((predicate.phrase, argument.case), set()).add(identity)
                is_in_text = not isinstance(identity, Exophor) or identity in self.entities.values()
                is_omitted = argument.case in CASES and argument.kind is not ArgumentKind.OVERT
                if phrase and is_first and is_in_text and is_omitted and not predicate.nominal:
                    self.omissions.add((phrase.sentence, identity))
        self.omissions -= mentioned

    def identity(self, referent: Referent) -> Referent:
        return self.entities.get(referent, referent)

    def is_right(self, change: Change) -> bool:
        phrase, referent = self.gold_phrases[change.phrase], self.gold_phrases[change.referent]
        if phrase is None or referent is None:
            return False
        if change.case is None:
            return self.identity(phrase) == self.identity(referent)
        return self.identity(referent) in self.answers.get((phrase, change.case), ())

    def count(self, threshold: float) -> Counter[str]:
        counts = Counter(omissions=len(self.omissions))
        filled = set()
        for change in self.result.changes(threshold):
            counts.update(changes=1, right=self.is_right(change))
            if change.case and self.is_right(change):
                sentence = self.result.document.phrases[change.phrase].sentence
                filled.add((sentence, self.identity(self.gold_phrases[change.referent])))
        counts["filled"] = len(filled & self.omissions)
        return counts


def count_all(judges: Sequence[Judge], threshold: float) -> Counter[str]:
    return sum((judge.count(threshold) for judge in judges), Counter())


def print_counts(model: str, which: str, threshold: float, counts: Counter[str]) -> None:
    right = f"{counts['right'] / counts['changes']:.1%}" if counts["changes"] else "-"
    filled = f"{counts['filled'] / max(counts['omissions'], 1):.1%} of {counts['omissions']:,}"
    print_row(model, f"{threshold:.2f} ({which})", f"{counts['changes']:,}", right, filled)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("labelled", help="labelled JSON lines")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    args = parser.parse_args()
    golds = list(read_labelled(args.labelled))
    print_row("model", "threshold", "changes", "right", "omissions filled", header=True)
    for model in args.models:
        results = list(load_japanese(model).analyze([RawText(gold.id, gold.text) for gold in golds]))
        judges = [Judge(gold, result) for gold, result in zip(golds, results, strict=True)]
        own = results[0].resolved_threshold
        print_counts(model, "its own", own, count_all(judges, own))
        for threshold in THRESHOLDS:
            counts = count_all(judges, threshold)
            if counts["changes"] and counts["right"] >= TARGET * counts["changes"]:
                print_counts(model, f"the lowest with {TARGET:.0%} right", threshold, counts)
                break
        else:
            print_row(model, f"none has {TARGET:.0%} right", "-", "-", "-")


if __name__ == "__main__":
    main()
