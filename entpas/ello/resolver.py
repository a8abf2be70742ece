"""Spanish text to Results: find the pronouns, cut a window around each, score it, and decode."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, tee
from typing import Any, overload

from entpas.ello.decoding import Answer, Decoding, decode_spans, decode_tags
from entpas.ello.document import Document, Occurrence
from entpas.ello.features import describe_window, words_of
from entpas.ello.lexicon import ELLO
from entpas.ello.pronouns import check_pronouns, find_pronouns
from entpas.ello.result import Result
from entpas.ello.windows import Window, cut_windows
from entpas.io.json_lines import pass_through
from entpas.io.limits import check_size
from entpas.io.texts import numbered_texts
from entpas.runtime.batching import groups_of, pad, run_by_size, threads_for
from entpas.runtime.network import Network
from entpas.runtime.watching import announce_work, report_work

_WORDS_IN_A_BATCH = 700


class Resolver:
    """A loaded Spanish model, as `entpas.load_ello` returns it. Threads may share it, and it can be pickled."""

    def __init__(self, network: Network, pronouns: Sequence[str] = ELLO, min_probability: float = 0.0) -> None:
        self.network, self.pronouns, self.min_probability = network, check_pronouns(pronouns), min_probability
        self._settings = network.description.settings
        self._whole_texts = self._settings.get("whole_texts", False)
        self._neuters = self._settings.get("neuters", False)

    @overload
    def __call__(self, text: str) -> Result: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, text: Iterable[str]) -> Iterator[Result]: ...
    def __call__(self, text: str | Iterable[str]) -> Result | Iterator[Result]:
        """Resolves the pronouns of a string, or of each string of an iterable, in batches."""
        if isinstance(text, str):
            return next(self.resolve([Document("text", text)]))
        return self.resolve(Document(*numbered) for numbered in numbered_texts(text))

    def resolve(self, documents: Iterable[Document], batch_size: int = 64) -> Iterator[Result]:
        """Yields each document with predictions in place of any occurrences that it had.

        `batch_size` occurrences are read ahead, and those with like lengths of context run together.
        """
        to_read, to_fill = tee(map(self._with_pronouns, documents))
        windows = (window for document in to_read for window in _reporting(self.windows_of(document), document))
        answers = (answer for batch in groups_of(windows, batch_size) for answer in self.answer(batch))
        found = (answer.occurrence.at_least(self.min_probability) for answer in answers)
        for document in to_fill:
            yield Result.of(replace(document, occurrences=tuple(islice(found, len(document.occurrences)))))

    def windows_of(self, document: Document) -> Iterator[Window]:
        """The words that the model reads around each of a document's occurrences."""
        return cut_windows(document, self._settings["before"], self._settings["after"], self._whole_texts)

    def answer(self, windows: Sequence[Window]) -> list[Answer]:
        """The model's answer for each window. Any labels of a window are not looked at."""
        sizes = [len(window.words) for window in windows]
        return run_by_size(self._run, windows, sizes, _WORDS_IN_A_BATCH, threads_for(self.network))

    def to_record(self, result: Mapping[str, Any], fields: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """A line of JSON output: a result's JSON, the model's name and version, and the other `fields` of the input."""
        return pass_through(fields or {}, {**result, "model": self.network.description.identity})

    def _with_pronouns(self, document: Document) -> Document:
        check_size(len(document.text), document.id)
        announce_work(len(document.text))
        return replace(
            document, occurrences=tuple(map(Occurrence, find_pronouns(document.text, self.pronouns, document.prose)))
        )

    def _run(self, windows: list[Window]) -> list[Answer]:
        examples = [describe_window(window, self._neuters) for window in windows]
        arrays = {name: pad([example[name] for example in examples]) for name in examples[0]}
        words = [words_of(window, self._whole_texts, self._neuters) for window in windows]
        scores = self.network.run("score", words, arrays)
        if self.network.description.kind == "sacre":
            return decode_tags(windows, scores)
        classify = partial(self.network.run, "classify", None)
        decoding = Decoding(**{name: value for name, value in self._settings.items() if name in Decoding._fields})
        return decode_spans(windows, scores, classify, decoding)


def _reporting(windows: Iterable[Window], document: Document) -> Iterator[Window]:
    """Reports the text up to each window as done."""
    done = 0
    for window in windows:
        report_work(window.words[window.pronoun].span.end - done)
        done = window.words[window.pronoun].span.end
        yield window
    report_work(len(document.text) - done)
