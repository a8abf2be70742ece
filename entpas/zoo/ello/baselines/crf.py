from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc

from entpas.ello.windows import Tagging, Window
from entpas.errors import EntpasError, import_extra
from entpas.zoo.ello.baselines.rules import Baseline

# Offsets from the word to be classified.
_UNIGRAMS_AND_BIGRAMS = [(-2,), (-1,), (0,), (1,), (2,), (-2, -1), (-1, 0), (0, 1), (1, 2)]
_TRIGRAMS = [(-2, -1, 0), (-1, 0, 1), (0, 1, 2)]
_TEMPLATES = {"word": _UNIGRAMS_AND_BIGRAMS, "lemma": _UNIGRAMS_AND_BIGRAMS, "pos": _UNIGRAMS_AND_BIGRAMS + _TRIGRAMS}
_MARGIN = 2


class _Columns(NamedTuple):
    word: list[str]
    lemma: list[str]
    pos: list[str]


@Baseline.register("crf")
class CrfBaseline(Baseline):
    """CRF1, over templates of words, lemmas and parts of speech. With `vectors`, CRF2.

    # Parameters

    pipeline : the spaCy pipeline that gives lemmas, tags and vectors, by name or as a folder.
    l2 : the weight of the squared weights in the loss. 0.5 equals the default of CRF++, which the paper used.
    """

    def __init__(
        self, vectors: bool = False, pipeline: str = "es_core_news_md", l2: float = 0.5, max_iterations: int = 150
    ) -> None:
        self._crfsuite = import_extra("pycrfsuite", "train")
        try:
            self._pipeline = spacy.load(pipeline, exclude=["parser", "ner"])
        except OSError as error:
            raise EntpasError(
                f"the CRF baselines need spaCy's {pipeline}; run: python -m spacy download {pipeline}, "
                f"or: conda install -c conda-forge spacy-model-{pipeline}"
            ) from error
        self._vector_names = [f"v{index}" for index in range(self._pipeline.vocab.vectors_length)] if vectors else []
        # With CRFsuite's 6 memories, L-BFGS is still far from the optimum after 200 iterations on windows this long.
        self._settings = {"c2": l2, "max_iterations": max_iterations, "num_memories": 100}
        self._analysed: dict[tuple[str, ...], _Columns] = {}  # every fold reads the same windows

    def fit(self, windows: Sequence[Window]) -> None:
        trainer = self._crfsuite.Trainer(params=self._settings, verbose=False)
        for window in windows:
            trainer.append(self.features(window), window.tagging().classes)
        with TemporaryDirectory() as folder:
            trainer.train(file := f"{folder}/model")
            self._model = Path(file).read_bytes()  # the tagger reads from these bytes, and makes no copy
        self._tagger = self._crfsuite.Tagger()
        self._tagger.open_inmemory(self._model)

    def tag(self, window: Window) -> Tagging:
        return window.tagging()._replace(classes=tuple(self._tagger.tag(self.features(window))))

    def features(self, window: Window) -> list[dict[str, float]]:
        columns = self._analyse(tuple(word.text for word in window.words))
        rows: list[dict[str, float]] = [{} for _ in window.words]
        for name, templates in _TEMPLATES.items():
            padded = ["<edge>"] * _MARGIN + getattr(columns, name) + ["<edge>"] * _MARGIN
            for offsets in templates:
                for index, row in enumerate(rows, start=_MARGIN):
                    row[f"{name}{offsets}=" + "|".join(padded[index + offset] for offset in offsets)] = 1.0
        for row, lemma in zip(rows, columns.lemma if self._vector_names else (), strict=False):
            vector = np.asarray(self._pipeline.vocab.get_vector(lemma))
            if length := np.linalg.norm(vector):
                row.update(zip(self._vector_names, (vector / length).tolist(), strict=True))
        return rows

    def _analyse(self, words: tuple[str, ...]) -> _Columns:
        if words not in self._analysed:
            tokens = self._pipeline(Doc(self._pipeline.vocab, words=list(words)))
            self._analysed[words] = _Columns(list(words), [t.lemma_ for t in tokens], [t.pos_ for t in tokens])
        return self._analysed[words]
