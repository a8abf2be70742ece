"""Print the scenes of data/scenes as labelled JSON lines.

Their marks say who speaks, who is mentioned, and what is left out. A model fills in the rest, and says which case the
corpora would give a marked argument. A case with no mark is left open where the model is in doubt.
"""

import json
from argparse import ArgumentParser
from pathlib import Path

from marked_scenes import Scene, read_scenes

import entpas
from entpas.japanese.analysis import (
    CASES,
    Argument,
    Chains,
    Exophor,
    Predicate,
    Referent,
    Utterance,
    Voice,
    classify_argument,
)
from entpas.japanese.analyzer import Analyzer
from entpas.japanese.document import Document
from entpas.japanese.inference.decoding import build_draft
from entpas.japanese.inference.draft import Answer, Draft
from entpas.japanese.inference.utterances import find_quotes, find_turns, span_of
from entpas.japanese.lexicon import PLURAL, depends_on_voice
from entpas.japanese.raw_text import RawText

_OUTSIDE = {"I": Exophor.AUTHOR, "U": Exophor.READER, "?": Exophor.UNSPECIFIED}
_SURE = 0.75
_AUXILIARIES = 2
"""How many phrases may stand between a predicate and its mark, as つもりだ does."""


class Labeller:
    def __init__(self, scene: Scene, document: Document, draft: Draft) -> None:
        self._scene, self._document = scene, document
        self._phrase_at = {at: index for index, phrase in enumerate(document.phrases) for at in range(*phrase.span)}
        self._chains, self._cast = Chains(), dict[str, Referent](_OUTSIDE)
        self._marked = {self._phrase_at[at]: letter for at, letter in scene.mentions.items() if at in self._phrase_at}
        for mention, letter in self._marked.items():
            self._chains.join(mention, self._cast.setdefault(letter, mention), 1.0)

        self._quotes = list(self._find_quotes())
        self._voices: dict[int, dict[Referent, Referent | None]] = {}
        for phrases, speaker, addressee in [*self._quotes, *(turn[:3] for turn in find_turns(document))]:
            self._voices |= dict.fromkeys(phrases, {Exophor.AUTHOR: speaker, Exophor.READER: addressee})
        for mention, antecedent, probability in draft.links:
            referent = self._meant(mention, antecedent)
            if referent is not None and (probability > _SURE or not self._is_person(referent)):
                self._add_link(mention, referent)

        self._answers: dict[int, dict[str, Answer]] = {}
        for answer in draft.answers:
            if answer.case in CASES:
                referent = self._meant(answer.phrase, answer.referent)
                answer = answer._replace(referent=Exophor.UNSPECIFIED if referent is None else referent)
                self._answers.setdefault(answer.phrase, {})[answer.case] = answer

    def labels(self) -> dict[str, list]:
        """In the keys of the JSON output."""
        document = self._document
        marks = {self._predicate_before(at): slots for at, slots in self._scene.omitted.items()}
        predicates = []
        for index, phrase in enumerate(document.phrases):
            if phrase.is_predicate:
                answers = self._answers.get(index, {})
                sure = self._correct(index, answers, marks.get(index, {}))
                arguments = [
                    Argument(case, referent, classify_argument(document, index, case, referent))
                    for case, referent in sure.items()
                ]
                unknown = [case for case in answers if case not in sure]
                predicates.append(Predicate(index, tuple(arguments)).to_json() | {"unknown": unknown})
        utterances = [
            Utterance(phrases, span_of(document, phrases), *(None if one is None else Voice(one) for one in voices))
            for phrases, *voices in self._quotes
        ]
        return {
            "phrases": [{"span": phrase.span, "head": phrase.head} for phrase in document.phrases],
            "predicates": predicates,
            "entities": [entity.to_json() for entity in self._chains.entities()],
            "utterances": [utterance.to_json() for utterance in utterances],
        }

    def _find_quotes(self) -> list[tuple[range, Referent, Referent | None]]:
        found = []
        for phrases in find_quotes(self._document):
            start, end = span_of(self._document, phrases)
            if marks := [voices for at, voices in self._scene.quotes.items() if start <= at < end]:
                speaker, addressee = (letter and self._cast.get(letter, Exophor.UNSPECIFIED) for letter in marks[0])
                found.append((phrases, speaker, addressee))
        return found

    def _meant(self, phrase: int, referent: Referent) -> Referent | None:
        """Whom the model means, now that the voices of each utterance are known."""
        return self._voices.get(phrase, {}).get(referent, referent)

    def _is_person(self, referent: Referent) -> bool:
        return self._chains.root(referent) in map(self._chains.root, self._cast.values())

    def _add_link(self, mention: int, antecedent: Referent) -> None:
        """The marks name all the mentions of a person, but for the first noun of 店主の真壁 and for words like 自分."""
        phrases = self._document.phrases
        people = self._is_person(mention) + self._is_person(antecedent)
        is_near = isinstance(antecedent, int) and phrases[antecedent].sentence == phrases[mention].sentence
        is_group = PLURAL.search(phrases[mention].content) and not depends_on_voice(phrases[mention])
        may_be_person = not is_group and (is_near or mention not in self._marked)
        if antecedent is not Exophor.UNSPECIFIED and (people == 0 or (people == 1 and may_be_person)):
            self._chains.join(mention, antecedent, 1.0)

    def _predicate_before(self, offset: int) -> int | None:
        """The nearest that has a subject."""
        last, phrases = self._phrase_at.get(offset), self._document.phrases
        for index in () if last is None else range(last, max(last - _AUXILIARIES - 1, -1), -1):
            if phrases[index].sentence != phrases[last].sentence:
                break
            if phrases[index].is_predicate and "ガ" in self._answers.get(index, {}):
                return index
        return last

    def _correct(self, index: int, answers: dict[str, Answer], slots: dict[str, str]) -> dict[str, Referent]:
        """The marked arguments of a predicate, and those of the model's that are sure and agree with them."""
        if "ガ２" in answers and slots.get("ガ") in self._cast:  # The one who likes, wants or aches is its ガ２.
            moved = {"ガ": "ガ２", "ヲ": "ヲ" if "ヲ" in answers else "ガ"}
            slots = {moved.get(case, case): word for case, word in slots.items()}
        sure = {case: answer.referent for case, answer in answers.items() if answer.probability > _SURE}
        said = {
            case: one for case, one in sure.items() if not classify_argument(self._document, index, case, one).is_zero
        }
        marked = {case: self._referent(index, word) for case, word in slots.items()}
        marked = {case: referent for case, referent in marked.items() if referent not in (None, index)}
        taken = {self._chains.root(referent) for referent in marked.values()}
        return {case: one for case, one in sure.items() if self._chains.root(one) not in taken} | marked | said

    def _referent(self, index: int, word: str) -> Referent | None:
        """A noun is its last use before the predicate, or else its first."""
        if word.isascii():
            return self._cast.get(word)
        text = self._scene.text
        start = text.rfind(word, 0, self._document.phrases[index].span[0])
        start = start if start >= 0 else text.find(word)
        return self._phrase_at.get(start + len(word) - 1) if start >= 0 else None


def label(scene: Scene, analyzer: Analyzer) -> dict:
    [document] = analyzer.parse([RawText(scene.id, scene.text)])
    [scores] = analyzer.score([document])
    draft = build_draft(document, scores, analyzer.cases, analyzer.decoding)
    return {"id": scene.id, "genre": scene.genre, "text": scene.text, **Labeller(scene, document, draft).labels()}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--model", default="accurate")
    args = parser.parse_args()
    analyzer = entpas.load_japanese(args.model)
    for file in args.files:
        for scene in read_scenes(file):
            print(json.dumps(label(scene, analyzer), ensure_ascii=False))


if __name__ == "__main__":
    main()
