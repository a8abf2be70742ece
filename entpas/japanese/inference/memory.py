"""Which bunsetsus from far back in a long document are worth offering as candidates."""

from collections import Counter
from itertools import islice

from entpas.japanese.document import Document, Phrase

_LONGEST_BUNSETSU = 6
_SPEAKERS = 3
_NOUN_REACH = 300  # phrases. Without it, every excerpt late in a book would be full of chance repeats
_VAGUE_NOUNS = ("形式名詞", "副詞的名詞", "時相名詞", "数詞")


class Memory:
    """Reads a document once, from its start, as `recall` moves through it."""

    def __init__(self, document: Document, num_subjects: int = 0) -> None:
        self._phrases, self._num_subjects = document.phrases, num_subjects
        self._subjects: dict[str, int] = {}  # those of the narration, the latest at the end
        self._read = 0
        self._latest: dict[str, int] = {}  # where each word, and each compound up to a word, last stood
        self._topic_counts: Counter[str] = Counter()
        self._labels: dict[str, int] = {}  # each speaker's last, the latest at the end
        self._main_topic: str | None = None
        self._latest_topic: str | None = None

    def recall(self, before: int, asking: range, budget: int) -> list[range]:
        """Bunsetsus before the phrase `before`, in order, of at most `budget` phrases in all.

        First come the latest speakers' labels, the last mentions of the names in `asking`, and for its quotes the
        narration's latest subjects. Then come the commonest and the latest topic, and the last mentions of its other
        nouns that are within reach, the nearest first.
        """
        self._read_until(before)
        nearby = {self._compound(index) for index in range(before, asking.start)}
        repeated = {
            index: last
            for index in asking
            if _is_specific(phrase := self._phrases[index]) and self._compound(index) not in nearby
            if (last := self._latest.get(self._compound(index), self._latest.get(phrase.content))) is not None
        }
        names = [last for index, last in repeated.items() if self._phrases[index].is_name]
        nouns = sorted((last for last in repeated.values() if before - last <= _NOUN_REACH), reverse=True)
        topics = [self._latest[topic] for topic in (self._main_topic, self._latest_topic) if topic is not None]
        recalled: set[range] = set()
        taken: set[int] = set()
        labels = list(self._labels.values())[-_SPEAKERS:] if self._phrases[asking.start].setting.speaker else []
        has_quotes = any(self._phrases[index].setting.quote_depth for index in asking)
        subjects = islice(reversed(self._subjects.values()), self._num_subjects if has_quotes else 0)
        for index in [*reversed(labels), *names, *subjects, *topics, *nouns]:
            bunsetsu = self._bunsetsu(index, before)
            if taken.isdisjoint(bunsetsu) and len(taken) + len(bunsetsu) <= budget:
                recalled.add(bunsetsu)
                taken.update(bunsetsu)
        return sorted(recalled, key=lambda span: span.start)

    def _read_until(self, stop: int) -> None:
        for index in range(self._read, stop):
            phrase = self._phrases[index]
            if phrase.is_label:
                self._labels.pop(phrase.content, None)
                self._labels[phrase.content] = index
            if _is_specific(phrase):
                compound = self._compound(index)
                self._latest[compound] = self._latest[phrase.content] = index
                if _may_be_speaking(phrase):
                    self._subjects.pop(compound, None)
                    self._subjects[compound] = index
                if phrase.particles == ("は",):
                    self._latest_topic = compound
                    self._topic_counts[compound] += 1
                    if self._topic_counts[compound] > self._topic_counts[self._main_topic or ""]:
                        self._main_topic = compound
        self._read = max(self._read, stop)

    def _compound(self, index: int) -> str:
        return "".join(self._phrases[member].content for member in self._bunsetsu(index, index + 1))

    def _bunsetsu(self, index: int, limit: int) -> range:
        start, stop = index, index + 1
        while not self._phrases[start].opens_bunsetsu and stop - start < _LONGEST_BUNSETSU:
            start -= 1
        while stop < limit and not self._phrases[stop].opens_bunsetsu and stop - start < _LONGEST_BUNSETSU:
            stop += 1
        return range(start, stop)


def _may_be_speaking(phrase: Phrase) -> bool:
    """The subject of a sentence with が is more often a thing than a person, unless it is a name."""
    is_subject = phrase.particles == ("は",) or (phrase.is_name and phrase.particles in (("が",), ("も",)))
    return is_subject and not phrase.setting.quote_depth


def _is_specific(phrase: Phrase) -> bool:
    return phrase.is_mention and not any(morpheme.subpos in _VAGUE_NOUNS for morpheme in phrase.morphemes)
