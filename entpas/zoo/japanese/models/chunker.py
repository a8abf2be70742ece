from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import ConditionalRandomField, Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask, get_token_ids_from_text_field_tensors
from overrides import overrides
from torch import Tensor, nn

from entpas.japanese.document import Morpheme
from entpas.japanese.parsing.corrections import Opening, apply_labels
from entpas.japanese.parsing.decoding import best_paths
from entpas.japanese.parsing.sentence import Chunk
from entpas.japanese.scoring.tally import Tally
from entpas.zoo.encoders.padded_lstm import encode
from entpas.zoo.japanese.dataset_readers.sentence_readers import CORRECTIONS
from entpas.zoo.named_model import NamedModel

_FIRST_CORRECTION = 2  # after padding and the unknown label
_CONTENDERS = 4

_MEASURES: dict[str, Callable[[Sequence[Chunk]], Iterable[Hashable]]] = {
    "morpheme": lambda chunks: ((m.start, m.end) for chunk in chunks for m in chunk.morphemes),
    "tagged_morpheme": lambda chunks: (
        (m.start, m.end, m.lemma, m.pos, m.subpos, m.conjugation) for chunk in chunks for m in chunk.morphemes
    ),
    "phrase": lambda chunks: ((chunk.morphemes[0].start, chunk.morphemes[-1].end) for chunk in chunks),
}


@Model.register("japanese_chunker")
class Chunker(NamedModel):
    """Groups morphemes into base phrases and bunsetsus with a CRF, and corrects the morphemes on the way."""

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        dropout: float = 0.2,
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
        self.crf = ConditionalRandomField(len(Opening))
        self._tallies = dict.fromkeys(_MEASURES, Tally())

    @overrides(check_signature=False)
    def forward(
        self,
        words: TextFieldTensors,
        morphemes: list[Sequence[Morpheme]],
        correct: list[bool],
        breaks=None,
        gold: list[Sequence[Chunk]] | None = None,
        gold_openings: Tensor | None = None,  # (sentences, words)
        gold_corrections: TextFieldTensors | None = None,
        **_: Any,
    ) -> dict[str, Any]:
        """Takes the fields of `ChunkReader`. Outside training, returns each sentence's `chunks`."""
        mask = get_text_field_mask(words)
        embedded = self.dropout(self.embedder(words))
        encoded = self.dropout(encode(self.encoder, embedded, mask))  # (sentences, words, dim)
        openings = self.opening_head(encoded)  # (sentences, words, openings)
        output: dict[str, Any] = {}
        if gold_openings is not None and gold_corrections is not None:
            labels = get_token_ids_from_text_field_tensors(gold_corrections) - _FIRST_CORRECTION
            known = labels >= 0
            loss = nn.functional.cross_entropy(self.correction_head(encoded[known]), labels[known], reduction="sum")
            output["loss"] = (loss - self.crf(openings, gold_openings, mask)) / len(morphemes)
        if self.training:
            return output

        paths = best_paths(self.crf, openings, mask)
        paths = [[3 if m.start in b else o for m, o in zip(ms, path)] for ms, path, b in zip(morphemes, paths, breaks)]
        # (sentences, words, contenders)
        best = self.correction_head(encoded).topk(min(_CONTENDERS, len(self._corrections))).indices.tolist()
        output["chunks"] = [
            self._chunk(each, path, rows if may_correct else None)
            for each, path, rows, may_correct in zip(morphemes, paths, best, correct, strict=True)
        ]
        for found, true in zip(output["chunks"], gold or (), strict=False):
            for name, units in _MEASURES.items():
                self._tallies[name] = Tally.total(self._tallies[name], Tally.of_sets({*units(found)}, {*units(true)}))
        return output

    def _chunk(self, words: Sequence[Morpheme], path: list[int], corrections: list[list[int]] | None) -> list[Chunk]:
        if corrections is None:
            return apply_labels(words, [max(Opening(each), Opening.MORPHEME) for each in path], [()] * len(words))
        contenders = [[self._corrections[each] for each in row] for row in corrections]
        return apply_labels(words, list(map(Opening, path)), contenders)

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        scores = {} if self.training else {name: tally.f1 for name, tally in self._tallies.items()}
        if reset:
            self._tallies = dict.fromkeys(_MEASURES, Tally())
        return scores
