"""Japanese text to Results: parse it, cut a long document into excerpts, score them, and decode."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, overload

from entpas.io.json_lines import pass_through
from entpas.io.limits import check_size
from entpas.io.texts import numbered_texts
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.japanese.inference.decoding import Decoding, DocumentScores, build_draft
from entpas.japanese.inference.draft import Draft
from entpas.japanese.inference.excerpts import Bounds, Excerpt, Merger, cut
from entpas.japanese.inference.features.arrays import describe_document, stack, words_of
from entpas.japanese.inference.settling import settle
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result
from entpas.japanese.views.translatable import PERSON_THRESHOLD
from entpas.runtime.batching import groups_of, run_by_size, threads_for
from entpas.runtime.network import Network
from entpas.runtime.watching import announce_work, report_work

_PAIRS_IN_A_BATCH = 5 * 40**2
_CHARACTERS_READ_AHEAD = 100_000
# A graph cannot run on an empty list of questions, so this joins a batch that has no noun or no predicate.
_CAT = Morpheme("猫", "猫", "名詞", "普通名詞", "*"), Morpheme("だ", "だ", "判定詞", "*", "基本形", start=1)
_FILLER = Document("filler", "猫だ", ("filler-1",), (Phrase(_CAT, "猫だ", 0, 0, True),))


class Analyzer:
    """A loaded Japanese model, as `entpas.load_japanese` returns it. Threads may share it, and it can be pickled."""

    def __init__(self, network: Network, load_preprocessor: Callable[[], Preprocessor], min_probability: float = 0.0):
        self.network, self.min_probability = network, min_probability
        self._load_preprocessor = load_preprocessor
        self._settings = network.description.settings
        self.cases: tuple[str, ...] = tuple(self._settings["cases"])
        self.bounds = Bounds(**self._settings["bounds"])
        self.decoding = Decoding(**self._settings["decoding"])
        self.knows_speakers: bool = self._settings.get("speakers", False)
        """Whether it finds the speakers of quotes. With any model, a labelled turn has its label as its speaker."""

    @cached_property
    def preprocessor(self) -> Preprocessor:
        """It is loaded when raw text first needs it."""
        return self._load_preprocessor()

    @overload
    def __call__(self, text: str) -> Result: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, text: Iterable[str]) -> Iterator[Result]: ...
    def __call__(self, text: str | Iterable[str]) -> Result | Iterator[Result]:
        """Analyses a string, or each string of an iterable, in batches."""
        if isinstance(text, str):
            return next(self.analyze([RawText("text", text)]))
        return self.analyze(RawText(*numbered) for numbered in numbered_texts(text))

    def analyze(self, documents: Iterable[Document | RawText], batch_size: int = 256) -> Iterator[Result]:
        """Analyses parsed documents or raw texts. Up to `batch_size` are read ahead, and like lengths run together."""
        thresholds = self._settings["resolved_threshold"], self._settings.get("person_threshold", PERSON_THRESHOLD)
        for document, draft in self.draft(documents, batch_size):
            analysis = settle(document, draft, self.knows_speakers, self.decoding.speaker_calibration)
            yield Result.of(analysis.confident(self.min_probability), *thresholds)

    def draft(self, documents: Iterable[Document | RawText], batch_size: int = 256) -> Iterator[tuple[Document, Draft]]:
        """The model's answers for each whole document, before its speakers are chosen."""

        def read_off(excerpt: Excerpt, scores: DocumentScores) -> Draft:
            report_work(sum(len(excerpt.document.phrases[index].text) for index in excerpt.answered))
            return build_draft(excerpt.document, scores, self.cases, self.decoding)

        for batch in groups_of(self._excerpts(documents, batch_size), batch_size):
            drafts = self._run(read_off, [excerpt for _, excerpt in batch])
            for (merger, excerpt), draft in zip(batch, drafts, strict=True):
                if (whole := merger.add(excerpt, draft)) is not None:
                    yield merger.document, whole

    def parse(self, documents: Sequence[Document | RawText]) -> list[Document]:
        """Finds the sentences, phrases and dependencies of raw texts. Parsed documents stay as they are."""
        texts = [document for document in documents if isinstance(document, RawText)]
        for raw in texts:
            check_size(len(raw.text), raw.id)
        parsed = iter(self.preprocessor(texts) if texts else ())
        return [next(parsed) if isinstance(document, RawText) else document for document in documents]

    def score(self, documents: Sequence[Document]) -> list[DocumentScores]:
        """The scores of uncut documents."""
        return self._run(lambda _, scores: scores, list(map(Excerpt.of_whole, documents)))

    def to_record(self, result: Mapping[str, Any], fields: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """A line of JSON output: a result's JSON, the model's name and version, and the other `fields` of the input."""
        return pass_through(fields or {}, {**result, "model": self.network.description.identity})

    def _excerpts(self, documents: Iterable[Document | RawText], batch_size: int) -> Iterator[tuple[Merger, Excerpt]]:
        for batch in _read_ahead(documents, batch_size):
            announce_work(sum(len(document.text) for document in batch))
            for document in self.parse(batch):
                merger = Merger(document)
                for excerpt in cut(document, self.bounds):
                    yield merger, excerpt

    def _run(self, read_off: Callable[[Excerpt, DocumentScores], Any], excerpts: Sequence[Excerpt]) -> list:
        def run_batch(batch: list[Excerpt]) -> list:
            scored = [excerpt.document if excerpt.document.phrases else _FILLER for excerpt in batch]
            phrases = [phrase for document in scored for phrase in document.phrases]
            if not (any(phrase.is_mention for phrase in phrases) and any(phrase.is_predicate for phrase in phrases)):
                scored.append(_FILLER)
            paths, speakers = self._settings["paths"], self.knows_speakers
            arrays = stack([describe_document(one, self.cases, paths, speakers) for one in scored])
            scores = self.network.run("score", [words_of(one, line_breaks=speakers) for one in scored], arrays)
            return [read_off(one, DocumentScores.of_row(scores, row, one.document)) for row, one in enumerate(batch)]

        sizes = [max(len(excerpt.origins), FIRST_PHRASE) ** 2 for excerpt in excerpts]
        return run_by_size(run_batch, excerpts, sizes, _PAIRS_IN_A_BATCH, threads_for(self.network))


def _read_ahead(documents: Iterable[Document | RawText], batch_size: int) -> Iterator[list[Document | RawText]]:
    """Fewer where they are long, since a parsed book takes much memory."""
    batch: list[Document | RawText] = []
    characters = 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if len(batch) >= batch_size or characters >= _CHARACTERS_READ_AHEAD:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
