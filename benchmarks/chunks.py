"""Measure how many chunks name everyone who acts in them, and how many of the names that are written in are wrong.

Whoever is the subject of a verb acts, unless the whole text has no more than a pronoun for them. A chunk names them if
it has a mention that is no pronoun, or if such a name is written into it. Plain chunks have the same spans.
"""

from argparse import ArgumentParser
from collections import Counter

from markdown_table import print_row
from resolved import Judge

from entpas.japanese.corpora.labelled import LabelledText, read_labelled
from entpas.japanese.names import NameKind
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result
from entpas.japanese.views.chunks import make_chunks
from entpas.japanese.views.resolved import resolve
from entpas.loading import load_japanese


def count(gold: LabelledText, result: Result, size: int, threshold: float) -> Counter[str]:
    judge, phrases = Judge(gold, result), result.document.phrases
    entities = {index: judge.identity(place) for index, place in enumerate(judge.gold_phrases) if place is not None}
    names = {at: entity for at, entity in entities.items() if result.names.mentions.alone(at).kind < NameKind.ANAPHOR}
    subjects = [
        (gold.spans[phrase][0], acting.intersection(names.values()))
        for (phrase, case), acting in judge.answers.items()
        if case == "ガ"
    ]
    counts: Counter[str] = Counter()
    for chunk in make_chunks(result, result.names, resolve(result, result.names, threshold), size):
        inside = range(*chunk.span)
        wanted = [acting for offset, acting in subjects if offset in inside and acting]
        plain = {entity for at, entity in names.items() if phrases[at].start in inside}
        named = plain | {names.get(at) for at in (chunk.label, *(change.referent for change in chunk.changes))}
        counts.update(
            chunks=1, plain=all(acting & plain for acting in wanted), whole=all(acting & named for acting in wanted)
        )
        counts.update(written=len(chunk.changes), wrong=sum(not judge.is_right(change) for change in chunk.changes))
    return counts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("labelled", help="labelled JSON lines")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--lower", type=float, default=0.5, metavar="P", help="a second threshold to try")
    args = parser.parse_args()
    golds = list(read_labelled(args.labelled))
    print_row(
        "model", "threshold", "chunks", "plain ones name everyone", "ours do", "names written", "wrong", header=True
    )
    for model in args.models:
        results = list(load_japanese(model).analyze(RawText(gold.id, gold.text) for gold in golds))
        for threshold in (results[0].resolved_threshold, args.lower):
            total = sum((count(*pair, args.size, threshold) for pair in zip(golds, results, strict=True)), Counter())
            shares = (f"{total[kind] / total['chunks']:.1%}" for kind in ("plain", "whole"))
            wrong = f"{total['wrong'] / max(total['written'], 1):.1%}"
            print_row(f"`{model}`", str(threshold), str(total["chunks"]), *shares, str(total["written"]), wrong)


if __name__ == "__main__":
    main()
