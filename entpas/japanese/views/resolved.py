"""Natural Japanese in which each sentence stands alone: pronouns become names, and omitted arguments are written in.

A wrong word is worse than a missing one. So a change needs a likely answer and a name that the text gives, and nothing
is written that the sentence says already.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Exophor, Predicate, Referent
from entpas.japanese.document import Document, Phrase
from entpas.japanese.lexicon import PLURAL
from entpas.japanese.names import Name, NameKind, Names
from entpas.japanese.wording.moods import find_mood
from entpas.japanese.wording.placing import PARTICLES, SUBJECT_CASES, Placing, is_adnominal, is_time


class Change(NamedTuple):
    span: tuple[int, int]
    """What it replaces in the user's text. It is empty for an omitted argument."""
    resolved_span: tuple[int, int]
    text: str
    phrase: int
    """The pronoun, or the predicate whose argument this is."""
    case: str | None
    """None for a pronoun."""
    referent: int | None
    """The phrase that the name was taken from. The "I" and "you" of translatable text have none."""
    probability: float

    def to_json(self) -> dict[str, Any]:
        spans = {"span": list(self.span), "resolved_span": list(self.resolved_span)}
        return {**self._asdict(), **spans, "probability": round(self.probability, 4)}


class Resolved(NamedTuple):
    text: str
    changes: tuple[Change, ...]
    words: tuple[str, ...]
    """What each change writes, without the escapes of the text's format."""


class Omission(NamedTuple):
    predicate: Predicate
    argument: Argument
    name: Name
    probability: float
    entity: object
    """The same for all the omissions of one person or thing."""


_UNPLACED = (0, 0)
_ORDER = [*PARTICLES, None]
_PERSONS = (NameKind.FIRST_PERSON, NameKind.SECOND_PERSON)
_POINTS_AT_A_THING = re.compile("(?:[こそあ](?:れ|いつ)|そこ|あそこ|其れ?|此れ?|之)[ら等]?|(?:[同両本当]|この).*")
# What may follow a demonstrative that is no conjunction or adverb, as それで, これから and それほど are.
_AS_A_NOUN = re.compile("[はがをものにへと]|(?<=そこ)(?:では|から)")
_CONJUNCTION = re.compile("それ[にもが]、|それと(?:も|なく|、)|それにし?ても|これはこれは")
_FOR_A_GROUP = re.compile("[弊当貴御]|我が社|わが社|我々|われわれ|皆|みな")
_TAKES_A_TOPIC = {"が", "けど", "けれど", "けれども", "し", "から"}
_PROPOSAL = re.compile("ましょう|ませんか(?!ら)")


def resolve(analysis: Analysis, names: Names, threshold: float) -> Resolved:
    """Makes the changes whose probability is at least `threshold`."""
    return apply_changes(analysis.document, ChangeFinder(analysis, names, threshold).find())


def apply_changes(document: Document, drafts: Iterable[Change]) -> Resolved:
    text = document.text
    pieces, changes, words = [], [], []
    done = length = 0
    for change in sorted(drafts, key=lambda change: (change.span, -change.phrase, _ORDER.index(change.case))):
        start, end = change.span
        if start >= done:
            written = document.marks.escape(change.text)
            pieces += [text[done:start], written]
            length += start - done + len(written)
            changes.append(Change(change.span, (length - len(written), length), written, *change[3:]))
            words.append(change.text)
            done = end
    return Resolved("".join(pieces) + text[done:], tuple(changes), tuple(words))


class ChangeFinder:
    def __init__(self, analysis: Analysis, names: Names, threshold: float) -> None:
        self._analysis, self._names, self._threshold = analysis, names, threshold
        self._text, self._phrases = analysis.document.text, analysis.document.phrases
        self._placing = Placing(analysis.document)
        # Which sentences mention each entity. A speaker's label is no part of what is said.
        self._mentioned: set[tuple[int, Referent]] = set()
        for entity in analysis.entities:
            for index in entity.phrases:
                if not self._phrases[index].is_label:
                    self._mentioned.add((self._phrases[index].sentence, entity.exophor or entity.phrases[0]))

    def find(self) -> list[Change]:
        """They do not yet know their places in the new text."""
        return [*self._replace_pronouns(), *self._write_omissions()]

    def _replace_pronouns(self) -> Iterator[Change]:
        phrases, mentions = self._phrases, self._names.mentions
        for entity in self._analysis.entities:
            name = self._names.of_entity(entity)
            vaguest = max([mentions.alone(index).kind for index in entity.phrases])
            if vaguest < NameKind.ANAPHOR or name.kind > NameKind.DESCRIPTION:
                continue
            pronouns, named = [], set()
            for index in self._names.distinct_mentions(entity):
                if mentions.alone(index).kind >= NameKind.ANAPHOR:
                    pronouns.append(index)
                elif not phrases[index].is_label:
                    named.add(_utterance(phrases[index]))
            for index in pronouns:
                pronoun = mentions.alone(index)
                if _utterance(phrases[index]) in named or not self._is_replaceable(index, pronoun, name):
                    continue
                if pronoun.span and (probability := self._names.certainty(index, name)) >= self._threshold:
                    text = _in_place_of(pronoun, name, phrases[name.phrases[-1]])
                    yield Change(pronoun.span, _UNPLACED, text, index, None, name.phrases[-1], probability)
                    if pronoun.kind not in _PERSONS:  # a second 彼 now has its antecedent in the sentence
                        named.add(_utterance(phrases[index]))

    def _is_replaceable(self, index: int, pronoun: Name, name: Name) -> bool:
        phrase = self._phrases[index]
        if pronoun.span is None or not self._placing.may_replace(pronoun) or self._names.mentions.title_around(index):
            return False
        if pronoun.kind in _PERSONS:
            is_for_a_group = _FOR_A_GROUP.match(pronoun.text) is not None
            return _is_spoken(phrase) and not (is_for_a_group and _is_person(name, self._phrases[name.phrases[-1]]))
        if pronoun.kind is NameKind.THIRD_PERSON:
            return True
        if name.kind is NameKind.LABEL or not _POINTS_AT_A_THING.fullmatch(pronoun.text):
            return False
        if pronoun.kind is NameKind.ANAPHOR:
            return name.kind is NameKind.PROPER or (len(pronoun.text) == 2 and pronoun.text[0] in "同両")
        return (
            not _CONJUNCTION.match(self._text, pronoun.span[0])
            and _AS_A_NOUN.match(self._text, pronoun.span[1]) is not None
        )

    def _write_omissions(self) -> Iterator[Change]:
        by_sentence_and_entity: dict[tuple[int, object], list[Omission]] = {}
        for predicate in self._analysis.predicates:
            for argument in () if predicate.nominal else predicate.arguments:
                if omission := self._omission(predicate, argument):
                    key = self._phrases[predicate.phrase].sentence, omission.entity
                    by_sentence_and_entity.setdefault(key, []).append(omission)
        written = set()
        for omissions in by_sentence_and_entity.values():
            place = _utterance(self._phrases[omissions[0].predicate.phrase]), omissions[0].name.text
            if place not in written:  # the model may have missed that two are one
                written.add(place)
                yield self._write(omissions)

    def _omission(self, predicate: Predicate, argument: Argument) -> Omission | None:
        """None for an argument that is not to be written in."""
        referent = argument.referent
        if argument.probability < self._threshold or argument.case not in PARTICLES:
            return None
        is_label = isinstance(referent, int) and self._phrases[referent].is_label
        if argument.kind not in (ArgumentKind.INTER, ArgumentKind.EXOPHORA) and not is_label:
            return None
        name = self._names.of(referent)
        if not name.span or not self._is_missing(predicate.phrase, referent, name):
            return None
        probability = min(argument.probability, self._names.certainty(referent, name))
        if probability < self._threshold or not self._has_place_for(predicate.phrase, argument.case, name):
            return None
        return Omission(predicate, argument, name, probability, self._names.identity(referent))

    def _is_missing(self, predicate: int, referent: Referent, name: Name) -> bool:
        """Whether the sentence lacks the referent, and the name would tell a reader who it is."""
        phrase, identity = self._phrases[predicate], self._names.identity(referent)
        if (phrase.sentence, identity) in self._mentioned or identity is Exophor.UNSPECIFIED:
            return False
        if identity is (Exophor.READER if _is_spoken(phrase) else Exophor.AUTHOR):
            return False
        return name.kind <= NameKind.DESCRIPTION or name.kind is NameKind.THIRD_PERSON

    def _has_place_for(self, predicate: int, case: str, name: Name) -> bool:
        """An order, a request or a proposal takes no subject."""
        if not self._placing.takes_insertions(predicate) or self._names.mentions.title_around(predicate):
            return False
        if case in SUBJECT_CASES:
            if find_mood(self._phrases, predicate)[0] == "request" or _PROPOSAL.search(self._phrases[predicate].text):
                return False
        elif self._placing.main_verb(predicate) != predicate:
            return False
        return not self._says_already(predicate, case, name)

    def _says_already(self, predicate: int, case: str, name: Name) -> bool:
        """Whether the sentence has that name, or the predicate has a が or を of its own."""
        phrases = self._phrases
        first = last = predicate
        sentence = phrases[predicate].sentence
        while first and phrases[first - 1].sentence == sentence and not phrases[first - 1].is_label:
            first -= 1
            is_dependent = phrases[first].head == predicate and case in ("ガ", "ヲ")
            if is_dependent and phrases[first].particles[-1:] == (PARTICLES[case],):
                return True
        while last + 1 < len(phrases) and phrases[last + 1].sentence == sentence:
            last += 1
        for index in range(first, last + 1) if name.span else ():
            if name.text[-1] in phrases[index].text and self._names.mentions.alone(index).text == name.text:
                return True
        return False

    def _write(self, omissions: list[Omission]) -> Change:
        """One of an entity's omissions in a sentence: as its topic if it can be that, and else the first."""
        subjects = [omission for omission in omissions if omission.argument.case in SUBJECT_CASES]
        topics = [omission for omission in subjects if self._takes_topic(omission.predicate.phrase)]
        chosen = topics[0] if topics else omissions[0]
        predicate, case = chosen.predicate.phrase, chosen.argument.case
        slot, particle = self._placing.slot(predicate, case), PARTICLES[case]
        if topics:
            # A topic reaches over the clauses before its own, so it stands before the first that it is the subject of.
            quote = self._phrases[predicate].setting.quote
            for omission in subjects:
                earlier = omission.predicate.phrase
                if earlier < predicate and self._phrases[earlier].setting.quote == quote:
                    slot = min(slot, self._placing.slot(earlier, omission.argument.case))
                    break
            has_outer_subject = case == "ガ" and any(other.case == "ガ２" for other in chosen.predicate.arguments)
            if not has_outer_subject and not self._follows_topic(slot):
                particle = "は"
        elif case == "ガ２":
            particle = "が"
        offset = self._placing.offset(slot, predicate)
        name = chosen.name
        source = name.phrases[-1] if name.phrases else None
        return Change((offset, offset), _UNPLACED, name.text + particle, predicate, case, source, chosen.probability)

    def _takes_topic(self, predicate: int) -> bool:
        """Whether a predicate ends a sentence, or a clause that is nearly one."""
        phrase = self._phrases[predicate]
        while phrase.head is not None and self._placing.main_verb(phrase.head) <= predicate:
            predicate, phrase = phrase.head, self._phrases[phrase.head]
        if phrase.head is None or phrase.setting.quote_depth > self._phrases[phrase.head].setting.quote_depth:
            return True
        words = [word for word in phrase.morphemes if word.subpos != "読点"] or phrase.morphemes
        if words[-1].pos == "特殊" or (words[-1].text in _TAKES_A_TOPIC and words[-1].subpos == "接続助詞"):
            return True
        if words[-1] is not phrase.morphemes[-1] and words[-1].lemma in ("です", "ます"):
            return True
        is_conjoined = phrase.dependency == "P" and not is_adnominal(phrase)
        return is_conjoined and self._phrases[phrase.head].head is None

    def _follows_topic(self, slot: int) -> bool:
        """A second は would make a contrast, though not after a time: 今日は太郎は休む."""
        before = self._phrases[slot - 1]
        if not slot or before.sentence != self._phrases[slot].sentence or before.particles != ("は",):
            return False
        is_in_one_quote = before.setting.quote == self._phrases[slot].setting.quote
        return is_in_one_quote and not before.is_predicate and not is_time(before)


def _utterance(phrase: Phrase) -> tuple[int, int | None]:
    return phrase.sentence, phrase.setting.quote


def _is_spoken(phrase: Phrase) -> bool:
    return phrase.setting.quote_depth > 0 or phrase.setting.turn is not None


def _is_person(name: Name, phrase: Phrase) -> bool:
    return name.kind is NameKind.LABEL or any(word.subpos == "人名" or word.text == "さん" for word in phrase.morphemes)


def _in_place_of(pronoun: Name, name: Name, named_at: Phrase) -> str:
    """太郎たち for 彼ら where the chain names only 太郎, and 太郎自身 for 彼自身."""
    stem = pronoun.text.removesuffix("自身")
    is_one_person = (
        _is_person(name, named_at) and not PLURAL.search(name.text) and not re.search("[とや、]", name.text[1:-1])
    )
    plural = "たち" if is_one_person and pronoun.kind is not NameKind.ANAPHOR and PLURAL.search(stem) else ""
    return name.text + plural + pronoun.text[len(stem) :]
