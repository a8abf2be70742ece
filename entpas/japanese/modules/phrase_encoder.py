"""Section 5.1: a vector for each base phrase, and for each candidate that is not in the text."""

import torch
from allennlp.common import Registrable
from allennlp.common.checks import check_dimensions_match
from allennlp.modules import Seq2SeqEncoder, Seq2VecEncoder, TextFieldEmbedder
from torch import Tensor, nn

from entpas.japanese.candidates import FIRST_PHRASE
from entpas.japanese.modules.batch import DocumentBatch, Encoding


class PhraseEncoder(nn.Module, Registrable):
    default_implementation = "cnn_lstm"

    def get_output_dim(self) -> int:
        raise NotImplementedError

    def forward(self, batch: DocumentBatch) -> Encoding:
        raise NotImplementedError


@PhraseEncoder.register("cnn_lstm")
class CnnLstmPhraseEncoder(PhraseEncoder):
    """Pools each phrase's words between a start and an end word (equations 1, 2), then reads each sentence (3, 4)."""

    def __init__(
        self,
        word_embedder: TextFieldEmbedder,
        word_pooler: Seq2VecEncoder,
        sentence_encoder: Seq2SeqEncoder,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        word_dim = word_embedder.get_output_dim()
        check_dimensions_match(word_dim, word_pooler.get_input_dim(), "word_embedder output", "word_pooler input")
        check_dimensions_match(
            word_pooler.get_output_dim(), sentence_encoder.get_input_dim(), "word_pooler output", "sentence_encoder"
        )
        self.word_embedder = word_embedder
        self.word_pooler = word_pooler
        self.sentence_encoder = sentence_encoder
        self.start_word = nn.Parameter(0.1 * torch.randn(word_dim))
        self.end_word = nn.Parameter(0.1 * torch.randn(word_dim))
        self.outside_candidates = nn.Parameter(0.1 * torch.randn(FIRST_PHRASE, self.get_output_dim()))
        self.dropout = nn.Dropout(dropout)

    def get_output_dim(self) -> int:
        return self.sentence_encoder.get_output_dim()

    def forward(self, batch: DocumentBatch) -> Encoding:
        words = self.dropout(self.word_embedder(batch.words))  # (documents, words, word_dim)
        documents, positions = batch.phrase_mask.nonzero(as_tuple=True)
        pooled = self._pool(words, documents, batch.word_spans[documents, positions])  # (all phrases, pooled_dim)
        read = self._read_sentences(pooled, documents, batch.sentences[documents, positions])
        # (documents, phrases, phrase_dim)
        phrases = read.new_zeros(*batch.sentences.shape, read.size(1)).index_put((documents, positions), read)
        outside = self.outside_candidates.expand(len(phrases), -1, -1)
        return Encoding(words, self.dropout(torch.cat([outside, phrases], dim=1)))

    def _pool(self, words: Tensor, documents: Tensor, spans: Tensor) -> Tensor:
        starts, lengths = spans[:, :1], spans[:, 1:] - spans[:, :1]  # (all phrases, 1)
        offsets = torch.arange(-1, int(lengths.max()) + 1, device=words.device)  # (longest + 2,)
        table = torch.cat([self.start_word[None], self.end_word[None], words.flatten(0, 1)])
        # (all phrases, longest + 2)
        rows = (2 + documents[:, None] * words.size(1) + starts + offsets).masked_fill(offsets >= lengths, 1)
        rows[:, 0] = 0
        return self.word_pooler(nn.functional.embedding(rows, table), offsets <= lengths)

    def _read_sentences(self, phrases: Tensor, documents: Tensor, sentences: Tensor) -> Tensor:
        """(all phrases, pooled_dim) -> (all phrases, phrase_dim)"""
        _, lengths = torch.unique_consecutive(documents * (sentences.max() + 1) + sentences, return_counts=True)
        mask = torch.arange(int(lengths.max()), device=phrases.device) < lengths[:, None]  # (all sentences, longest)
        padded = phrases.new_zeros(*mask.shape, phrases.size(1)).index_put((mask,), phrases)
        return self.sentence_encoder(padded, mask)[mask]
