"""Where a sentence ends with no stop, as in subtitles and transcripts. The chunker has learnt that."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from entpas.japanese.inference.features.words import describe_words
from entpas.japanese.parsing.brackets import CLOSERS, find_pairs
from entpas.japanese.parsing.morpheme_analyzer import MorphemeAnalyzer
from entpas.japanese.parsing.sentence import Sentence
from entpas.runtime.network import Network

_STOP = re.compile("[。｡．]")
_PLAIN_SENTENCE = re.compile(
    r"(?:^|(?<=[。！？!?「:：]))\s*([\w][\w、ー]{1,59})(?=[。！？!?」](?![とっ]|」[とっ]))", re.MULTILINE
)
_SHORTEST, _LONGEST = 7, 1000  # These many characters are tagged at once, so that time is linear.
_LEAST_LOG_ODDS = 1.0  # A wrong cut loses more than a missed one.


def without_stops(text: str) -> list[str]:
    """The sentences of a text that have only words and commas, inside quotes too, for training and measuring."""
    return _PLAIN_SENTENCE.findall(text)


class EndFinder:
    def __init__(self, chunker: Network, analyzer: MorphemeAnalyzer) -> None:
        self._chunker, self._analyzer = chunker, analyzer
        self._has_learnt = chunker.description.settings.get("sentence_ends", False)

    def __call__(self, text: str) -> Iterator[int]:
        """The offsets at which a later sentence opens, in order. There are none in a text that has a stop."""
        if not self._has_learnt or _STOP.search(text):
            return
        for line in re.finditer("[^\n]+", text):
            start, end = line.span()
            while end - start > _SHORTEST:
                stop = min(start + _LONGEST, end)
                found = self._find(text, start, stop)
                yield from found
                start = found[-1] if found and stop < end else stop

    def _find(self, text: str, start: int, end: int) -> Sequence[int]:
        sentence = Sentence.cut_from(text, start, end)
        if len(words := self._analyzer(sentence.text)) < 3:
            return []
        scores = self._chunker.run("score", [describe_words(words)], {})["ends"][0]  # (words,)
        quoted = {offset for pair in find_pairs(text, start, end) for offset in range(pair[0] + 1, pair[1])}
        found = []
        for at in np.flatnonzero(scores > _LEAST_LOG_ODDS).tolist():
            offset = sentence.starts[words[at].start]
            has_marks = "特殊" in (words[at].pos, words[at - 1].pos)  # There the splitter decides.
            if at and offset not in quoted and not has_marks and words[at].text not in CLOSERS:
                found.append(offset)
        return found
