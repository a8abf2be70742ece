"""Text for machine translation: an omitted speaker is "I", an omitted addressee "you", and anyone else has a name.

It needs only each argument's person, so it works where nobody is named, as in subtitles.
"""

from collections import Counter

from entpas.japanese.analysis import Analysis, Argument, Exophor, Predicate
from entpas.japanese.lexicon import ADDRESSEE, PLURAL, SPEAKER, pronoun_of
from entpas.japanese.names import Name, NameKind, Names
from entpas.japanese.views.resolved import ChangeFinder, Omission, Resolved, apply_changes
from entpas.japanese.wording.placing import PARTICLES

PERSON_THRESHOLD = 0.7
"""The least probability of an "I" or a "you" that is written in, where a model has none of its own."""

_KINDS = {SPEAKER: NameKind.FIRST_PERSON, ADDRESSEE: NameKind.SECOND_PERSON}


def make_translatable(analysis: Analysis, names: Names, threshold: float, person_threshold: float) -> Resolved:
    """`threshold` is for the names, as in resolved text."""
    return apply_changes(analysis.document, _PersonFinder(analysis, names, threshold, person_threshold).find())


class _PersonFinder(ChangeFinder):
    def __init__(self, analysis: Analysis, names: Names, threshold: float, person_threshold: float) -> None:
        super().__init__(analysis, names, threshold)
        self._person_threshold = person_threshold
        self._utterances = {index: utterance for utterance in analysis.utterances for index in utterance.phrases}
        # Each "I" and "you" that the text has, by sentence and by voice.
        self._said: set[tuple[int, object, int]] = set()
        self._own_words: dict[object, Counter[str]] = {}
        for index, phrase in enumerate(self._phrases):
            if (pronoun := pronoun_of(phrase)) and not phrase.is_label:
                self._said.add((phrase.sentence, self._utterances.get(index), pronoun.person))
                if pronoun.person == SPEAKER and not PLURAL.search(phrase.content):
                    self._own_words.setdefault(self._speaker_at(index), Counter())[phrase.content] += 1

    def _speaker_at(self, index: int) -> object:
        """The same for all that one person surely says."""
        utterance = self._utterances.get(index)
        if utterance is None:
            return Exophor.AUTHOR
        speaker = utterance.speaker
        if speaker and speaker.referent is not Exophor.UNSPECIFIED and speaker.probability >= self._person_threshold:
            return self._names.identity(speaker.referent)
        return utterance

    def _is_replaceable(self, index: int, pronoun: Name, name: Name) -> bool:
        return pronoun.kind not in _KINDS.values() and super()._is_replaceable(index, pronoun, name)

    def _omission(self, predicate: Predicate, argument: Argument) -> Omission | None:
        index, person, probability = predicate.phrase, argument.person, argument.person_probability or 0.0
        if person != SPEAKER and person != ADDRESSEE:
            return super()._omission(predicate, argument)
        if not argument.kind.is_zero or argument.case not in PARTICLES or probability < self._person_threshold:
            return None
        sentence, utterance = self._phrases[index].sentence, self._utterances.get(index)
        if (sentence, utterance, person) in self._said or self._is_named_in_clause(index, argument):
            return None
        own_words = self._own_words.get(self._speaker_at(index), Counter(["私"]))
        name = Name(own_words.most_common(1)[0][0] if person == SPEAKER else "あなた", None, _KINDS[person])
        if not self._has_place_for(index, argument.case, name):
            return None
        return Omission(predicate, argument, name, probability, (utterance, person))

    def _is_named_in_clause(self, predicate: int, argument: Argument) -> bool:
        """The addressee of 先生は来て、すぐ帰りますか is said already, by a title. One who is only called is not."""
        referent = argument.referent
        if not isinstance(referent, int) or self._phrases[referent].sentence != self._phrases[predicate].sentence:
            return False
        is_in_one_voice = self._utterances.get(referent) is self._utterances.get(predicate)
        return is_in_one_voice and bool(self._phrases[referent].particles)
