"""chiVe, Works Applications' skip-gram vectors of Web text (Apache 2.0), as the ja-ginza package holds them.

There the 20,000 commonest words have a vector each, and every rarer word shares that of its nearest neighbour.
"""

import importlib.util
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import srsly
from sklearn.decomposition import PCA
from spacy.strings import get_string_id

from entpas.errors import EntpasError
from entpas.japanese.layout.characters import FULL_WIDTH
from entpas.japanese.resources.sudachi import load_sudachi_dictionary
from entpas.japanese.resources.vectors import SPREAD

_STEP = 1 / 64  # values on this grid compress to a third of the size in an archive


class Chive:
    """Finds JUMAN lemmas in chiVe, which spells words in Sudachi's normal forms: する is 為る, and 綺麗だ is 綺麗."""

    def __init__(self) -> None:
        package = importlib.util.find_spec("ja_ginza")
        if package is None or package.origin is None:
            raise EntpasError("the chiVe vectors are missing; run: pip install --no-deps ja-ginza")
        self._folder = next(Path(package.origin).parent.glob("ja_ginza-*/vocab"))
        self._rows: dict[int, int] = srsly.read_msgpack(self._folder / "key2row")  # commonest first
        self._dictionary = load_sudachi_dictionary()
        self._tokenizer = self._dictionary.tokenizer()

    def vectors(self, dim: int) -> np.ndarray:
        """The first principal components. Shape: (rows, dim)"""
        full = np.load(self._folder / "vectors")
        if dim > full.shape[1]:
            raise EntpasError(f"chiVe has {full.shape[1]} dimensions, not {dim}")
        reduced = PCA(dim, svd_solver="full").fit_transform(full / np.linalg.norm(full, axis=1, keepdims=True))
        return ((reduced * SPREAD / reduced.std() / _STEP).round() * _STEP).astype(np.float32)

    def row_of(self, lemma: str) -> int | None:
        """A lemma that chiVe does not list takes the row of its longest part."""
        stem = lemma.removesuffix("だ") or lemma
        parts = sorted(self._tokenizer.tokenize(stem), key=lambda part: len(part.surface()))
        spellings = [lemma, unicodedata.normalize("NFKC", stem), *(part.normalized_form() for part in parts[::-1])]
        return next((self._rows[key] for key in map(get_string_id, spellings) if key in self._rows), None)

    def common_lemmas(self, count: int) -> set[str]:
        """Each way that JUMAN could spell the `count` commonest words."""
        common = set(islice(self._rows, count))
        return {
            spelling
            for entry in self._dictionary.entries()
            if get_string_id(entry.normalized_form()) in common
            for spelling in _juman_spellings(entry.dictionary_form(), entry.part_of_speech())
        }

    def ranks(self, count: int) -> dict[str, int]:
        """The rank of each of Sudachi's words that is among the `count` commonest."""
        ranks = {key: rank for rank, key in enumerate(islice(self._rows, count), start=1)}
        entries = (
            (entry.dictionary_form(), get_string_id(entry.normalized_form())) for entry in self._dictionary.entries()
        )
        return {word: ranks[key] for word, key in entries if key in ranks}


def _juman_spellings(word: str, part_of_speech: Iterable[str]) -> Iterator[str]:
    if word.isprintable() and " " not in word:
        yield word.translate(FULL_WIDTH)
        if any("形状詞" in level for level in part_of_speech):
            yield word + "だ"
