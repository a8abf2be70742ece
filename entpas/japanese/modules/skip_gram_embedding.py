from dataclasses import dataclass
from typing import Optional

import torch
from allennlp.common import FromParams
from allennlp.data import Vocabulary
from allennlp.modules import Embedding, TokenEmbedder

from entpas.japanese.knp import load_annotated
from entpas.japanese.resources.vectors import train_vectors


@dataclass
class SkipGramSource(FromParams):
    corpus: str
    epochs: int = 20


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
