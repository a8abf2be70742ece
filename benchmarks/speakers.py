"""Print how well Japanese models know who is speaking, beside a rule, and what the true speakers would gain."""

import re
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from markdown_table import print_row

from entpas.japanese.analysis import Analysis, Exophor, Referent, Voice
from entpas.japanese.corpora.labelled import LabelledText, project, read_labelled
from entpas.japanese.document import Document
from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE, UNSPECIFIED, column_of
from entpas.japanese.inference.draft import Draft, QuoteScores
from entpas.japanese.inference.settling import settle
from entpas.japanese.inference.turn_taking import TURN_KINDS
from entpas.japanese.names import Names
from entpas.japanese.raw_text import RawText
from entpas.japanese.scoring.spans import Matching, judge_spans, judge_voice
from entpas.loading import load_japanese
from entpas.tally import Tally

MEASURES = {
    "zar": "zero anaphora",
    "zar_in_quotes": "in quotes",
    "person": "person",
    "speaker": "speaker",
    "addressee": "addressee",
}
SURE = 0.8
SAYING = re.compile("^と|^そう|[言云][いうっ]|[聞訊]い|尋ね|答え|叫|呟|つぶや|声")


def with_true_voices(document: Document, draft: Draft, gold: LabelledText) -> Analysis:
    columns = np.arange(FIRST_PHRASE + len(document.phrases))
    quotes = []
    for phrases, speaker, addressee, _ in project(gold, document, ()).quotes or ():
        chosen = (
            UNSPECIFIED if speaker is None else column_of(speaker),
            NONE if addressee is None else column_of(addressee),
        )
        quotes.append(QuoteScores(phrases.start, columns, np.equal.outer(chosen, columns) * 1.0, np.zeros(TURN_KINDS)))
    return settle(document, draft._replace(quotes=quotes), knows_speakers=True)


def is_person(referent: Referent, document: Document) -> bool:
    if not isinstance(referent, int):
        return referent is Exophor.AUTHOR
    words = document.phrases[referent].morphemes
    return any(
        word.subpos == "人名"
        or "カテゴリ:人" in word.semantics.replace("人工物", "")
        or "ァ" <= word.text[0] <= "ヶ"
        or word.text in ("さん", "ちゃん", "くん")
        for word in words
    )


def tells_of_speech(analysis: Analysis, phrases: range) -> bool:
    """Whether these are all narration, and have a verb of saying."""
    narration = [analysis.document.phrases[index] for index in phrases]
    return not any(phrase.setting.quote_depth for phrase in narration) and any(
        SAYING.search(phrase.text) for phrase in narration
    )


def by_rule(analysis: Analysis) -> Analysis:
    """The subject of the verb of saying, or of the narration in the quote's line, if it is a person.

    Otherwise people take turns, or the narration's latest person speaks.

    The rule has the model's own subjects and chains, and is told which quotes the model takes for speech.
    """
    phrases, names = analysis.document.phrases, Names(analysis)
    subjects = {
        predicate.phrase: argument.referent
        for predicate in analysis.predicates
        for argument in predicate.arguments
        if argument.case == "ガ" and not predicate.nominal and not phrases[predicate.phrase].setting.quote_depth
        if is_person(argument.referent, analysis.document)
    }
    roots = [verb for verb in subjects if phrases[verb].head is None]
    speakers: list[Referent] = []
    utterances = []
    for utterance in analysis.utterances:
        first, last = utterance.phrases[0], utterance.phrases[-1]
        if phrases[first].setting.turn is not None:
            continue
        after, before = [verb for verb in roots if verb > last], [verb for verb in reversed(roots) if verb < first]
        in_line = [
            verb
            for verb in after[:1] + before[:1]
            if phrases[verb].setting.paragraph == phrases[first].setting.paragraph
        ]
        tagged = [subjects[verb] for verb in (phrases[last].head, *in_line) if verb in subjects]
        if after and after[0] - last < 20 and tells_of_speech(analysis, range(last + 1, after[0] + 1)):
            tagged.append(subjects[after[0]])
        narrated = [subjects[verb] for verb in before + after]
        follows_quote = bool(utterances) and utterances[-1].phrases.stop == first
        others = [*reversed(speakers), *narrated] if follows_quote else narrated
        if follows_quote:
            others = [other for other in others if names.identity(other) != names.identity(speakers[-1])]
        speakers.append(next(iter(tagged + others), first))
        utterances.append(replace(utterance, speaker=Voice(speakers[-1]), addressee=None))
    return replace(analysis, utterances=tuple(utterances))


def f1_of(analyses: Sequence[Analysis], golds: Sequence[LabelledText]) -> dict[str, str]:
    tallies = list(map(judge_spans, analyses, golds))
    return {measure: f"{Tally.total(*(one[measure] for one in tallies)).f1:.3f}" for measure in MEASURES}


def sure_speakers(analyses: Sequence[Analysis], golds: Sequence[LabelledText]) -> str:
    verdicts, quotes = [], 0
    for analysis, gold in zip(analyses, golds, strict=True):
        matching = Matching(analysis, gold)
        for utterance in analysis.utterances:
            if analysis.document.phrases[utterance.phrases.start].setting.turn is None:
                quotes += 1
                if utterance.speaker and utterance.speaker.probability >= SURE:
                    verdicts.append(judge_voice(utterance, gold, matching, person=1))
    return f"{len(verdicts) / quotes:.0%} of quotes, {np.mean(verdicts):.1%} right"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("labelled", help="labelled JSON lines with utterances")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    args = parser.parse_args()
    golds = list(read_labelled(args.labelled))
    print_row("", *MEASURES.values(), f"speakers at {SURE} or more", header=True)
    for model in args.models:
        analyzer = load_japanese(model)
        drafts = list(analyzer.draft(RawText(gold.id, gold.text) for gold in golds))
        analyses = [settle(document, draft, True, analyzer.decoding.speaker_calibration) for document, draft in drafts]
        print_row(f"`{model}`", *f1_of(analyses, golds).values(), sure_speakers(analyses, golds))
        told = [with_true_voices(*drafted, gold) for drafted, gold in zip(drafts, golds, strict=True)]
        print_row("… told the true speakers", *list(f1_of(told, golds).values())[:3], "", "", "")
        print_row(
            "… with the rule for speakers", "", "", "", f1_of(list(map(by_rule, analyses)), golds)["speaker"], "", ""
        )


if __name__ == "__main__":
    main()
