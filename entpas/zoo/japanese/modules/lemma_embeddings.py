"""Lemma embeddings that start from skip-gram vectors: those of chiVe, or of the training data."""

from dataclasses import dataclass
from typing import Optional

import torch
from allennlp.common import FromParams
from allennlp.data import Vocabulary
from allennlp.modules import Embedding, TokenEmbedder
from torch import Tensor, nn

from entpas.japanese.knp import load_annotated
from entpas.japanese.resources.vectors import train_vectors
from entpas.zoo.japanese.chive import Chive
from entpas.zoo.training.training_data import corpus_of_run

_NUM_VECTORS = 20_000
_FIRST_LEMMA = 2  # after padding and the unknown word


@dataclass
class ChiveSource(FromParams):
    common_words: int = 60_000
    """How many of chiVe's words join the vocabulary, beside those of the training data."""


@TokenEmbedder.register("chive_embedding")
class ChiveEmbedding(TokenEmbedder):
    """Lemma embeddings from chiVe. Only the `num_tuned` commonest lemmas of the training data are tuned.

    Tuning the others would move them away from the like words that only new text has.

    AllenNLP drops `initializer` when it loads an archive, which holds the vectors itself.
    """

    vectors: Tensor
    rows: Tensor

    def __init__(
        self,
        vocab: Vocabulary,
        embedding_dim: int,
        vocab_namespace: str,
        num_tuned: int = 200,
        initializer: Optional[ChiveSource] = None,
    ) -> None:
        super().__init__()
        vectors = torch.zeros(1 + _NUM_VECTORS, embedding_dim)  # row 0 is for unknown words
        rows = [0] * vocab.get_vocab_size(vocab_namespace)
        if initializer:
            chive = Chive()
            vectors[1:] = torch.from_numpy(chive.vectors(embedding_dim))
            vocab.add_tokens_to_namespace(sorted(chive.common_lemmas(initializer.common_words)), vocab_namespace)
            lemmas = vocab.get_index_to_token_vocabulary(vocab_namespace)
            found = (chive.row_of(lemmas[index]) for index in range(_FIRST_LEMMA, len(lemmas)))
            rows[_FIRST_LEMMA:] = [0 if row is None else 1 + row for row in found]
        self.register_buffer("vectors", vectors)
        self.register_buffer("rows", torch.tensor(rows, dtype=torch.int32))
        self.offsets = nn.Parameter(torch.zeros(_FIRST_LEMMA + num_tuned, embedding_dim))

    def get_output_dim(self) -> int:
        return self.vectors.size(1)

    def forward(self, tokens: Tensor) -> Tensor:
        """(documents, words) -> (documents, words, embedding_dim)"""
        tuned = tokens.masked_fill(tokens >= self.offsets.size(0), 0)  # a vocabulary lists the commonest first
        offsets = nn.functional.embedding(tuned, self.offsets, padding_idx=0)
        return nn.functional.embedding(self.rows[tokens], self.vectors) + offsets


class SkipGramSource(FromParams):
    def __init__(
        self, corpus: str, epochs: int = 20, train_data_path: str | None = None, serialization_dir: str | None = None
    ) -> None:
        self.corpus, self.epochs = corpus_of_run(corpus, train_data_path, serialization_dir), epochs


@TokenEmbedder.register("skip_gram_embedding")
class SkipGramEmbedding(Embedding):
    """Lemma embeddings that start from what `entpas vectors` would train on a corpus.

    AllenNLP drops `initializer` when it loads an archive.
    """

    def __init__(
        self, vocab: Vocabulary, embedding_dim: int, vocab_namespace: str, initializer: Optional[SkipGramSource] = None
    ) -> None:
        super().__init__(embedding_dim, vocab_namespace=vocab_namespace, vocab=vocab)
        if initializer:
            documents = (document for document, _ in load_annotated(initializer.corpus))
            vectors = train_vectors(documents, embedding_dim, initializer.epochs)
            for lemma, index in vocab.get_token_to_index_vocabulary(vocab_namespace).items():
                if lemma in vectors:
                    self.weight.data[index] = torch.tensor(vectors[lemma])
