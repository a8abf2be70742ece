"""The chunker, which finds the base phrases of raw text."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import ConditionalRandomField, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask, get_token_ids_from_text_field_tensors
from overrides import overrides
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from entpas.japanese.parsing.chunking import Tagged, decode_chunks
from entpas.japanese.parsing.corrections import Opening
from entpas.japanese.parsing.sentence import Chunk
from entpas.tally import Tally
from entpas.zoo.encoders.padded_lstm import encode
from entpas.zoo.japanese.dataset_readers.sentence_readers import CORRECTIONS
from entpas.zoo.named_model import NamedModel, to_numpy

_FIRST_CORRECTION = 2  # after padding and the unknown label
_END_WEIGHT = 3.0  # A sentence has one end, and many phrases.

_MEASURES: dict[str, Callable[[Sequence[Chunk]], Iterable[Hashable]]] = {
    "morpheme": lambda chunks: ((m.start, m.end) for chunk in chunks for m in chunk.morphemes),
    "tagged_morpheme": lambda chunks: (
        (m.start, m.end, m.lemma, m.pos, m.subpos, m.conjugation) for chunk in chunks for m in chunk.morphemes
    ),
    "phrase": lambda chunks: ((chunk.morphemes[0].start, chunk.morphemes[-1].end) for chunk in chunks),
}


@Model.register("japanese_chunker")
class Chunker(NamedModel):
    """Groups morphemes into base phrases and bunsetsus with a CRF, and corrects the morphemes on the way.

    With `sentence_ends`, it also learns where a sentence ends with no stop, from the reader of that name.
    """

    kind = "chunker"

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        dropout: float = 0.2,
        sentence_ends: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder, self.encoder = embedder, encoder
        self.dropout = nn.Dropout(dropout)
        self._corrections = [
            vocab.get_token_from_index(index, CORRECTIONS)
            for index in range(_FIRST_CORRECTION, vocab.get_vocab_size(CORRECTIONS))
        ]
        self.opening_head = nn.Linear(encoder.get_output_dim(), len(Opening))
        self.correction_head = nn.Linear(encoder.get_output_dim(), len(self._corrections))
        self.end_head = nn.Linear(encoder.get_output_dim(), 1) if sentence_ends else None
        self.crf = ConditionalRandomField(len(Opening))
        self._tallies = dict.fromkeys(_MEASURES, Tally())

    @overrides
    def settings(self) -> dict[str, Any]:
        crf = {"start": self.crf.start_transitions, "between": self.crf.transitions, "end": self.crf.end_transitions}
        settings = {"corrections": self._corrections, "sentence_ends": self.end_head is not None}
        return settings | {name: weights.tolist() for name, weights in crf.items()}

    def score(self, words: TextFieldTensors) -> dict[str, Tensor]:
        """`openings` is (sentences, words, openings), `corrections` (sentences, words, corrections), and `ends`
        (sentences, words), which is above zero where a sentence has ended just before."""
        embedded = self.dropout(self.embedder(words))
        encoded = self.dropout(encode(self.encoder, embedded, get_text_field_mask(words)))  # (sentences, words, dim)
        scores = {"openings": self.opening_head(encoded), "corrections": self.correction_head(encoded)}
        return scores | ({"ends": self.end_head(encoded)[:, :, 0]} if self.end_head else {})

    @overrides(check_signature=False)
    def forward(
        self,
        words: TextFieldTensors,
        sentence: list[Tagged],
        gold: list[Sequence[Chunk]] | None = None,
        gold_openings: Tensor | None = None,  # (sentences, words)
        gold_corrections: TextFieldTensors | None = None,
        gold_ends: Tensor | None = None,  # (sentences, words)
        **_: Any,
    ) -> dict[str, Any]:
        """Takes the fields of `ChunkReader`. Outside training, returns each sentence's `chunks`."""
        scores = self.score(words)
        output: dict[str, Any] = {}
        if gold_openings is not None and gold_corrections is not None:
            labels = get_token_ids_from_text_field_tensors(gold_corrections) - _FIRST_CORRECTION
            known = labels >= 0
            loss = nn.functional.cross_entropy(scores["corrections"][known], labels[known], reduction="sum")
            likelihood = self.crf(scores["openings"].float(), gold_openings, get_text_field_mask(words))
            output["loss"] = (loss - likelihood) / len(sentence)
        if gold_ends is not None:
            mask = get_text_field_mask(words)
            loss = binary_cross_entropy_with_logits(scores["ends"][mask], gold_ends[mask].float(), reduction="sum")
            output["loss"] = _END_WEIGHT * loss / len(sentence)
        if self.training:
            return output

        output["chunks"] = decode_chunks(sentence, to_numpy(scores), self.settings())
        for found, true in zip(output["chunks"], gold or (), strict=False):
            for name, units in _MEASURES.items():
                self._tallies[name] = Tally.total(self._tallies[name], Tally.of_sets({*units(found)}, {*units(true)}))
        return output

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        scores = {} if self.training else {name: tally.f1 for name, tally in self._tallies.items()}
        if reset:
            self._tallies = dict.fromkeys(_MEASURES, Tally())
        return scores
