"""Labelled Spanish as Instances."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Optional

from allennlp.data import DatasetReader, Instance, TokenIndexer
from allennlp.data.fields import MetadataField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from overrides import overrides

from entpas.ello.corpus import read_corpus
from entpas.ello.document import Document
from entpas.ello.features import describe_window, words_of
from entpas.ello.windows import AFTER, BEFORE, Window, cut_windows
from entpas.zoo.word_reader import WordReader, tensor_fields

logger = logging.getLogger(__name__)


@DatasetReader.register("palinka")
class PalinkaReader(WordReader):
    """Reads a PALinkA file, a folder of them, `FOLDER::IDS` or JSON lines, and makes an Instance of each tagged ello.

    Only the field `gold` depends on the labels.

    # Parameters

    token_indexers : how to index words.
    before, after : how many words of context to take on each side of the pronoun.
    cut_off_every : adds a copy of every nth example with its antecedent cut off, to teach a model to answer none.
        As many more copies are cut just before the antecedent, so that a short text alone does not mean none.
    """

    words_name = "tokens"

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        before: int = BEFORE,
        after: int = AFTER,
        cut_off_every: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(token_indexers or {"tokens": SingleIdTokenIndexer()}, **kwargs)
        self._before, self._after, self._cut_off_every = before, after, cut_off_every

    @overrides
    def settings(self) -> dict[str, Any]:
        return {"before": self._before, "after": self._after}

    def windows_of(self, document: Document) -> Iterator[Window]:
        return cut_windows(document, self._before, self._after)

    def read_windows(self, location: Path | str) -> list[Window]:
        windows = [window for document in read_corpus(location) for window in self.windows_of(document)]
        if outside := sum(window.words_outside(window.antecedent) > 0 for window in windows):
            logger.warning(
                "%d of %d antecedents reach outside their window, and count as misses", outside, len(windows)
            )
        return windows

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        windows = self.read_windows(file_path)
        if step := self._cut_off_every:
            copies = [
                *map(_cut_before_antecedent, windows[step // 2 :: step]),
                *map(_cut_off_antecedent, windows[::step]),
            ]
            windows += filter(None, copies)
        for window in windows:
            yield self.text_to_instance(window.without_answers(), window)

    @overrides(check_signature=False)
    def text_to_instance(self, window: Window, gold: Window | None = None) -> Instance:
        fields = self.words_field(words_of(window)) | tensor_fields(describe_window(window), padding={})
        fields["window"] = MetadataField(window)
        if gold:
            fields["gold"] = MetadataField(gold)
        return Instance(fields)


def _cut_before_antecedent(window: Window) -> Window | None:
    """The window from the sentence where the antecedent starts."""
    if not window.antecedent or not 0 <= window.antecedent.start < window.pronoun:
        return None
    return _from_sentence(window, window.words[window.antecedent.start].sentence)


def _cut_off_antecedent(window: Window) -> Window | None:
    """The window from the first sentence after the antecedent."""
    if not window.antecedent or not 0 < window.antecedent.stop <= window.pronoun:
        return None
    shorter = _from_sentence(window, window.words[window.antecedent[-1]].sentence + 1)
    return shorter and replace(shorter, antecedent=range(0), antecedent_type=None)


def _from_sentence(window: Window, sentence: int) -> Window | None:
    """None if that would lose the connective or the pronoun."""
    cut = sum(word.sentence < sentence for word in window.words)
    if cut > min(window.connective, default=window.pronoun):
        return None
    antecedent, connective = (
        range(span.start - cut, span.stop - cut) for span in (window.antecedent, window.connective)
    )
    return replace(
        window, words=window.words[cut:], pronoun=window.pronoun - cut, antecedent=antecedent, connective=connective
    )
