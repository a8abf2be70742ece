"""Measure the "I" and "you" that translatable text writes into quotes: how many are right, and how many it writes.

One is wanted for each sentence of a quote that omits its speaker or its addressee and has no word for them. Those that
are only the subject of a request count too, though none is written for them.
"""

from argparse import ArgumentParser
from collections import Counter

from markdown_table import print_row

from entpas.japanese.analysis import CASES, Exophor
from entpas.japanese.corpora.labelled import LabelledText, project, read_labelled
from entpas.japanese.corpora.persons import relative_to_voices
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result
from entpas.japanese.views.translatable import make_translatable
from entpas.loading import load_japanese

VOICES = (Exophor.AUTHOR, Exophor.READER)


def count(gold: LabelledText, result: Result, threshold: float) -> Counter[str]:
    document = result.document
    targets = relative_to_voices(document, project(gold, document, CASES))
    quoted = {index for quote in targets.quotes or () for index in quote.phrases}
    answers, wanted, said = {}, set(), set()
    for (predicate, case), arguments in targets.arguments.items():
        referents = {argument.referent for argument in arguments.accepted}
        for voice in referents.intersection(VOICES) if predicate in quoted else ():
            answers[predicate, case] = voice
            wanted.add((document.phrases[predicate].sentence, voice))
    for mention, links in targets.antecedents.items():
        said.update((document.phrases[mention].sentence, voice) for voice in links.identical.intersection(VOICES))

    counts = Counter(wanted=len(wanted - said))
    for change in make_translatable(result, result.names, result.resolved_threshold, threshold).changes:
        if change.referent is None and change.phrase in quoted:
            voice = VOICES[change.text.startswith("あなた")]
            is_right = answers.get((change.phrase, change.case)) is voice
            is_wanted = (document.phrases[change.phrase].sentence, voice) not in said
            counts.update(written=1, right=is_right, filled=is_right and is_wanted)
    return counts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("labelled", help="labelled JSON lines with utterances")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    parser.add_argument("--thresholds", nargs="+", type=float, metavar="P", help="default: the model's own")
    args = parser.parse_args()
    golds = list(read_labelled(args.labelled))
    print_row("model", "threshold", "written", "right", "omissions filled", header=True)
    for model in args.models:
        results = list(load_japanese(model).analyze(RawText(gold.id, gold.text) for gold in golds))
        for threshold in args.thresholds or [results[0].person_threshold]:
            total = sum((count(*pair, threshold) for pair in zip(golds, results, strict=True)), Counter())
            right, filled = total["right"] / max(total["written"], 1), total["filled"] / total["wanted"]
            print_row(
                f"`{model}`",
                str(threshold),
                str(total["written"]),
                f"{right:.1%}",
                f"{filled:.1%} of {total['wanted']:,}",
            )


if __name__ == "__main__":
    main()
