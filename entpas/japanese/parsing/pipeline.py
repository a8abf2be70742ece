"""Raw text to parsed Documents: the layout, sentences, morphemes, phrases, and then dependencies."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from entpas.errors import ModelError
from entpas.japanese.document import Document, Setting
from entpas.japanese.inference.features.arrays import stack
from entpas.japanese.inference.features.words import describe_words
from entpas.japanese.layout.page import Page
from entpas.japanese.parsing.assembly import ParsedSentence, assemble
from entpas.japanese.parsing.attachment import Arcs, decode_arcs, describe_chunks, forbid_leaving_quotes
from entpas.japanese.parsing.chunking import Tagged, decode_chunks
from entpas.japanese.parsing.morpheme_analyzer import MorphemeAnalyzer
from entpas.japanese.parsing.sentence import Chunk, Sentence
from entpas.japanese.parsing.sentence_ends import EndFinder
from entpas.japanese.parsing.sentence_splitter import SentenceSplitter
from entpas.japanese.raw_text import RawText
from entpas.reading.blocks import Prose
from entpas.runtime.batching import run_by_size, threads_for
from entpas.runtime.network import Network

_WORDS_IN_A_BATCH = 1000
_STAGES = ("splitter", "analyzer", "chunker", "parser")


class Preprocessor:
    def __init__(self, open_network: Callable[[str, str], Network], choices: Mapping[str, Any] | None = None) -> None:
        """`open_network` takes a model's name or path, and its kind. `choices` may replace any of the stages.

        The default `analyzer` is the one that the chunker was trained with.
        """
        choices = choices or {}
        if unknown := choices.keys() - set(_STAGES):
            raise ModelError(f"there is no stage {min(unknown)!r}; the stages are {', '.join(_STAGES)}")
        self._chunker, self._parser = (open_network(choices.get(kind, kind), kind) for kind in ("chunker", "parser"))
        self._splitter = SentenceSplitter.choose(choices.get("splitter"))
        self._analyzer = MorphemeAnalyzer.choose(
            choices.get("analyzer", self._chunker.description.settings["analyzer"])
        )
        self._find_ends = EndFinder(self._chunker, self._analyzer)

    def __call__(self, texts: Sequence[RawText]) -> list[Document]:
        pages = [_read_page(raw) for raw in texts]
        found = [list(self._find_sentences(raw, page)) for raw, page in zip(texts, pages, strict=True)]
        chunks = self._chunk([tagged for sentences in found for _, tagged in sentences if tagged])
        parses = zip(chunks, self.attach(chunks), strict=True)
        documents = []
        for raw, page, sentences in zip(texts, pages, found, strict=True):
            for sentence, tagged in sentences:
                if tagged:
                    sentence.chunks, sentence.arcs = next(parses)
            documents.append(assemble(raw, page, [sentence for sentence, _ in sentences]))
        return documents

    def attach(self, sentences: Sequence[Sequence[Chunk]]) -> list[Arcs]:
        """The dependencies of each sentence's phrases."""

        def run_batch(batch: list[Sequence[Chunk]]) -> list[Arcs]:
            words, arrays = zip(*map(describe_chunks, batch), strict=True)
            scores = self._parser.run("score", words, stack(arrays))
            for chunks, its_words, arcs in zip(batch, words, scores["arcs"], strict=True):
                if any(word.subpos_ == "括弧終" for word in its_words):
                    forbid_leaving_quotes(chunks, arcs)
            return decode_arcs(list(map(len, batch)), scores)

        sizes = [sum(len(chunk.morphemes) for chunk in chunks) for chunks in sentences]
        return run_by_size(run_batch, sentences, sizes, _WORDS_IN_A_BATCH, threads_for(self._parser))

    def _chunk(self, sentences: Sequence[Tagged]) -> list[list[Chunk]]:
        def run_batch(batch: list[Tagged]) -> list[list[Chunk]]:
            scores = self._chunker.run("score", [describe_words(sentence.morphemes) for sentence in batch], {})
            return decode_chunks(batch, scores, self._chunker.description.settings)

        sizes = [len(sentence.morphemes) for sentence in sentences]
        return run_by_size(run_batch, sentences, sizes, _WORDS_IN_A_BATCH, threads_for(self._chunker))

    def _split(self, text: str) -> Iterator[tuple[int, int]]:
        for first, last in pairwise([0, *self._find_ends(text), len(text)]):
            for start, end in self._splitter(text[first:last]):
                yield first + start, first + end

    def _find_sentences(self, raw: RawText, page: Page) -> Iterator[tuple[ParsedSentence, Tagged | None]]:
        """Each sentence, with no phrases yet, and its words."""
        if raw.morphemes is not None:
            for given in raw.morphemes:
                if kept := Sentence.of_morphemes(raw.text, given):
                    yield ParsedSentence(kept[0]), Tagged(kept[1], may_correct=False, breaks=kept[0].breaks())
            return
        voice = Setting()
        for stretch in page.stretches:
            names = stretch.names
            if stretch.turn != voice.turn:
                speaker, addressee, *_ = [page.text[slice(*name.name)] for name in names] + [None, None]
                voice = Setting(turn=stretch.turn, speaker=speaker, addressee=addressee)
            for start, end in self._split(page.masked[stretch.start : stretch.end]):
                sentence = Sentence.cut_from(page.masked, stretch.start + start, stretch.start + end)
                tagged = Tagged(self._analyzer(sentence.text), breaks=sentence.breaks())
                yield ParsedSentence(sentence, voice, names), tagged
                names = ()
            if names:
                yield ParsedSentence(None, voice, names), None


def _read_page(raw: RawText) -> Page:
    """A plain text of marks alone is read as it stands, so that none of it is lost."""
    page = Page(raw.prose or Prose.plain(raw.text), as_it_stands=raw.morphemes is not None)
    return page if page.stretches or raw.prose else Page(Prose.plain(raw.text), as_it_stands=True)
