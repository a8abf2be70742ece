"""Labelled Spanish as Instances."""

import csv
import logging
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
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
from entpas.zoo.ello.contexts import after_other_text, cut_before_antecedent, cut_off_antecedent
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
    whole_texts : reads as a span model with this setting needs: to the end of the pronoun's sentence, within `after`.
    join_every : adds a copy of every nth example that starts at its antecedent's sentence and follows other text, and
        puts as many of the originals after other text too.
    neuters : reads as a span model with this setting needs, which sees each pronoun as it is written.
    governed : a TSV file of the occurrences whose preposition is governed, as in pensar en ello. They lose their
        connective and relation. Its columns are `id` and `pronoun`, the first offset, or empty for a whole document.
    """

    words_name = "tokens"

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        before: int = BEFORE,
        after: int = AFTER,
        cut_off_every: int = 0,
        whole_texts: bool = False,
        join_every: int = 0,
        neuters: bool = False,
        governed: Optional[str] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(token_indexers or {"tokens": SingleIdTokenIndexer()}, **kwargs)
        self._before, self._after, self._cut_off_every = before, after, cut_off_every
        self._whole_texts, self._join_every = whole_texts, join_every
        self._neuters, self._governed = neuters, governed

    @overrides
    def settings(self) -> dict[str, Any]:
        return {
            "before": self._before,
            "after": self._after,
            "whole_texts": self._whole_texts,
            "neuters": self._neuters,
        }

    def windows_of(self, document: Document) -> Iterator[Window]:
        return cut_windows(document, self._before, self._after, self._whole_texts)

    def read_windows(self, location: Path | str) -> list[Window]:
        windows = [window for document in read_corpus(location) for window in self.windows_of(document)]
        if self._governed:
            windows = _without_governed(windows, self._governed)
        if outside := sum(window.words_outside(window.antecedent) > 0 for window in windows):
            logger.warning(
                "%d of %d antecedents reach outside their window, and count as misses", outside, len(windows)
            )
        return windows

    @overrides(check_signature=False)
    def _read(self, file_path: Path | str) -> Iterator[Instance]:
        windows = self.read_windows(file_path)
        copies: list[Window | None] = []
        if step := self._cut_off_every:
            copies += map(cut_before_antecedent, windows[step // 2 :: step])
            copies += map(cut_off_antecedent, windows[::step])
        if step := self._join_every:
            join = partial(after_other_text, others=list(windows), before=self._before, chance=random.Random(0))
            copies += map(join, filter(None, map(cut_before_antecedent, windows[::step])))
            windows[step // 2 :: step] = map(join, windows[step // 2 :: step])
        for window in [*windows, *filter(None, copies)]:
            yield self.text_to_instance(window.without_answers(), window)

    @overrides(check_signature=False)
    def text_to_instance(self, window: Window, gold: Window | None = None) -> Instance:
        fields = self.words_field(words_of(window, self._whole_texts, self._neuters))
        fields |= tensor_fields(describe_window(window, self._neuters), padding={})
        fields["window"] = MetadataField(window)
        if gold:
            fields["gold"] = MetadataField(gold)
        return Instance(fields)


def _without_governed(windows: list[Window], table: str) -> list[Window]:
    with open(table, encoding="utf-8-sig", newline="") as rows:
        governed = {(row["id"], row["pronoun"]) for row in csv.DictReader(rows, delimiter="\t")}
    relabelled = []
    for window in windows:
        assert window.document
        offset = str(window.words[window.pronoun].span.start)
        if (window.document.id, "") in governed or (window.document.id, offset) in governed:
            window = replace(window, connective=range(0), relation=None)
        relabelled.append(window)
    return relabelled
