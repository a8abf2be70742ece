"""A vector for each base phrase, and for each candidate that is not in the text."""

from typing import Optional

import torch
from allennlp.common import Registrable
from allennlp.common.checks import check_dimensions_match
from allennlp.data import TextFieldTensors
from allennlp.modules import Seq2SeqEncoder, Seq2VecEncoder, TextFieldEmbedder
from torch import Tensor, nn

from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.japanese.inference.features.grammar import GRAMMAR
from entpas.japanese.inference.features.markers import MARKERS
from entpas.japanese.inference.features.voices import CUES
from entpas.zoo.encoders.padded_lstm import encode
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, for_speakers

_UNKNOWN, _COMMON_WORDS = 1, 300


class PhraseEncoder(nn.Module, Registrable):
    default_implementation = "cnn_lstm"

    def get_output_dim(self) -> int:
        raise NotImplementedError

    def forward(self, batch: DocumentBatch) -> Encoding:
        raise NotImplementedError


@PhraseEncoder.register("cnn_lstm")
class CnnLstmPhraseEncoder(PhraseEncoder):
    """Section 5.1: pools each phrase's words between a start and an end word, and then reads each sentence."""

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
        outside = self.outside_candidates.expand(phrases.size(0), -1, -1)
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
        return encode(self.sentence_encoder, padded, mask)[mask]


@PhraseEncoder.register("document")
class DocumentPhraseEncoder(PhraseEncoder):
    """Takes each phrase as its first, last and mean word, and reads the whole document.

    # Parameters

    word_embedder : any, such as a `windowed_transformer` beside embeddings of tags.
    document_encoder : reads the phrases. Its input and output have the same size, and are added.
    word_encoder : reads the words first, where the embedder knows no context.
    cues : whether a phrase also knows its place in the layout, as in a quote or at the start of a paragraph.
    grammar : whether it also has the cues of `GRAMMAR`, such as an order or respect. The reader needs `speakers`.
    word_dropout : the share of the rarer words that training reads as unknown, by their `lemma`, `first` and `last`.
        A small model otherwise learns its documents by heart.
    """

    def __init__(
        self,
        word_embedder: TextFieldEmbedder,
        document_encoder: Seq2SeqEncoder,
        word_encoder: Optional[Seq2SeqEncoder] = None,
        dropout: float = 0.0,
        cues: bool = False,
        grammar: bool = False,
        word_dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self._cues, self._grammar, self._word_dropout = cues, grammar, word_dropout
        phrase_dim = document_encoder.get_output_dim()
        check_dimensions_match(document_encoder.get_input_dim(), phrase_dim, "document_encoder input", "its output")
        self.word_embedder, self.word_encoder, self.document_encoder = word_embedder, word_encoder, document_encoder
        self.phrase_map = nn.Linear(3 * (word_encoder or word_embedder).get_output_dim(), phrase_dim)
        num_markers = len(MARKERS) + 2 + (len(CUES) if cues else 0) + (len(GRAMMAR) if grammar else 0)
        self.marker_map = nn.Linear(num_markers, phrase_dim, bias=False)
        self.outside_candidates = nn.Parameter(0.1 * torch.randn(FIRST_PHRASE, phrase_dim))
        self.dropout = nn.Dropout(dropout)

    def get_output_dim(self) -> int:
        return self.document_encoder.get_output_dim()

    def forward(self, batch: DocumentBatch) -> Encoding:
        tokens = self._hide_some(batch.words)
        embedded = words = self.dropout(self.word_embedder(tokens))  # (documents, words, word_dim)
        starts, ends = batch.word_spans.split(1, dim=2)  # (documents, phrases, 1)
        positions = torch.arange(words.size(1), device=words.device)
        inside = (starts <= positions) & (positions < ends)  # (documents, phrases, words)
        if self.word_encoder:
            words = self.dropout(encode(self.word_encoder, words, inside.any(dim=1)))
        weights = [positions == starts, positions == ends - 1, inside.float() / (ends - starts).clamp(min=1).float()]
        pooled = torch.stack([weight.to(words.dtype) for weight in weights], dim=2).flatten(1, 2) @ words
        opens_sentence = batch.sentences != nn.functional.pad(batch.sentences, (1, 0), value=-1)[:, :-1]
        markers = torch.cat([batch.markers, opens_sentence[:, :, None], batch.heads[:, :, None] < 0], dim=2)
        if self._cues:
            markers = torch.cat([markers, batch.cues], dim=2)
        if self._grammar:
            markers = torch.cat([markers, for_speakers(batch.grammar)], dim=2)
        # (documents, phrases, phrase_dim)
        phrases = self.phrase_map(pooled.view(*starts.shape[:2], -1)) + self.marker_map(markers.to(words.dtype))
        phrases = phrases + encode(self.document_encoder, phrases, batch.phrase_mask)
        outside = self.outside_candidates.expand(phrases.size(0), -1, -1)
        return Encoding(embedded, self.dropout(torch.cat([outside, phrases], dim=1)))

    def _hide_some(self, words: TextFieldTensors) -> TextFieldTensors:
        if not (self.training and self._word_dropout):
            return words
        lemmas = words["lemma"]["tokens"]  # (documents, words); a vocabulary lists the commonest first
        is_hidden = (lemmas >= _COMMON_WORDS) & (torch.rand(lemmas.shape, device=lemmas.device) < self._word_dropout)
        spelt = words.keys() & {"lemma", "first", "last"}
        return words | {name: {"tokens": words[name]["tokens"].masked_fill(is_hidden, _UNKNOWN)} for name in spelt}
