"""Skip-gram vectors of lemmas, through gensim."""

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from entpas.errors import EntpasError, import_extra
from entpas.japanese.document import Document

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

SPREAD = 0.3
"""The standard deviation of a vector's values."""


def train_vectors(
    documents: Iterable[Document], dim: int = 100, epochs: int = 20, min_count: int = 2, seed: int = 1
) -> "KeyedVectors":
    """Uses one thread, so that a seed gives one result."""
    sentences = [
        [morpheme.lemma for phrase in phrases for morpheme in phrase.morphemes if morpheme.lemma.isprintable()]
        for document in documents
        for _, phrases in groupby(document.phrases, key=lambda phrase: phrase.sentence)
    ]
    model = import_extra("gensim.models", "train").Word2Vec(
        vector_size=dim, sg=1, negative=5, window=3, min_count=min_count, seed=seed, workers=1
    )
    model.build_vocab(sentences)
    if len(model.wv) < 2:
        raise EntpasError(f"too little text for vectors: fewer than two lemmas occur {min_count} times")
    model.train(sentences, total_examples=len(sentences), epochs=epochs)
    # On little text, all vectors share one large component, which would saturate the CNN.
    centred = model.wv.vectors - model.wv.vectors.mean(axis=0)
    model.wv.vectors = (centred * SPREAD / centred.std()).astype(np.float32)
    return model.wv
