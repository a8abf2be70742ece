from typing import Any

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.modules.matrix_attention import BilinearMatrixAttention
from allennlp.modules.span_extractors import EndpointSpanExtractor
from allennlp.nn.util import get_text_field_mask
from allennlp.training.metrics import BooleanAccuracy
from overrides import overrides
from torch import Tensor, nn

from entpas.japanese.parsing.decoding import decode_head_final
from entpas.zoo.encoders.padded_lstm import encode
from entpas.zoo.japanese.dataset_readers.knp_reader import DEPENDENCY_TYPES
from entpas.zoo.named_model import NamedModel

_FARTHEST = 12


@Model.register("japanese_parser")
class DependencyParser(NamedModel):
    """A biaffine parser (Dozat and Manning 2017) over base phrases, each of which depends on a later one.

    # Parameters

    embedder, word_encoder : make a vector of each word. A phrase is its first and last word's.
    phrase_encoder : reads those, with the edges of the bunsetsus.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        word_encoder: Seq2SeqEncoder,
        phrase_encoder: Seq2SeqEncoder,
        arc_dim: int = 128,
        dropout: float = 0.3,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder, self.word_encoder, self.phrase_encoder = embedder, word_encoder, phrase_encoder
        self.dropout = nn.Dropout(dropout)
        self.pooler = EndpointSpanExtractor(word_encoder.get_output_dim())
        self.phrase_map = nn.Linear(self.pooler.get_output_dim(), phrase_encoder.get_input_dim())
        self.clause_edges = nn.Embedding(4, phrase_encoder.get_input_dim())
        nn.init.normal_(self.clause_edges.weight, std=0.3)
        phrase_dim = phrase_encoder.get_input_dim() + phrase_encoder.get_output_dim()
        self.as_dependant, self.as_head = (nn.Sequential(nn.Linear(phrase_dim, arc_dim), nn.ELU()) for _ in range(2))
        self.arc_attention = BilinearMatrixAttention(arc_dim, arc_dim, use_input_biases=True)
        self.distance_head = nn.Linear(arc_dim, 1 + _FARTHEST)
        self.type_head = nn.Linear(3 * arc_dim, len(DEPENDENCY_TYPES))
        self._accuracies = {"attachment": BooleanAccuracy(), "labelled_attachment": BooleanAccuracy()}

    @overrides(check_signature=False)
    def forward(
        self,
        words: TextFieldTensors,
        spans: Tensor,  # (sentences, phrases, 2): the first and last word
        opens_bunsetsu: Tensor,  # (sentences, phrases)
        gold_heads: Tensor | None = None,  # (sentences, phrases)
        gold_types: Tensor | None = None,  # (sentences, phrases)
        **_: Any,
    ) -> dict[str, Any]:
        """Outside training, returns each sentence's `arcs`: the head and the type of each phrase."""
        mask = spans[:, :, 0] >= 0  # (sentences, phrases)
        phrases = self._encode(words, spans, opens_bunsetsu, mask)
        dependants, heads = self.as_dependant(phrases), self.as_head(phrases)  # (sentences, phrases, arc_dim)
        positions = torch.arange(mask.size(1), device=mask.device)
        # (sentences, dependants, heads)
        distances = (positions - positions[:, None]).clamp(0, _FARTHEST).expand(len(mask), -1, -1)
        scores = self.arc_attention(dependants, heads) + self.distance_head(dependants).gather(2, distances)
        scores = scores.masked_fill((distances == 0) | ~mask[:, None], -1e9).log_softmax(dim=2)

        def score_types(chosen: Tensor) -> Tensor:
            governors = heads.gather(1, chosen.clamp(min=0)[:, :, None].expand_as(heads))
            return self.type_head(torch.cat([dependants, governors, dependants * governors], dim=2))

        output: dict[str, Any] = {}
        if gold_heads is not None and gold_types is not None:
            learnable = gold_heads > positions
            arc_loss = nn.functional.nll_loss(scores[learnable], gold_heads[learnable], reduction="sum")
            types = score_types(gold_heads)[learnable]
            type_loss = nn.functional.cross_entropy(types, gold_types[learnable], reduction="sum")
            output["loss"] = (arc_loss + type_loss) / len(mask)
        if self.training:
            return output

        lengths = mask.sum(dim=1).tolist()
        found = torch.full_like(mask, -1, dtype=torch.long)  # (sentences, phrases)
        for row, table, length in zip(found, scores.detach().cpu().numpy(), lengths, strict=True):
            row[:length] = row.new_tensor(decode_head_final(table[:length, :length]))
        found_types = score_types(found).argmax(dim=2).masked_fill(found < 0, DEPENDENCY_TYPES.index("D"))
        output["arcs"] = [
            [(head, DEPENDENCY_TYPES[kind]) for head, kind in zip(row[:length], kinds, strict=False)]
            for row, kinds, length in zip(found.tolist(), found_types.tolist(), lengths, strict=True)
        ]
        if gold_heads is not None and gold_types is not None:
            scored = gold_heads >= 0  # a root is no decision
            pairs = torch.stack([found, found_types], dim=2)[scored], torch.stack([gold_heads, gold_types], 2)[scored]
            if scored.any():
                self._accuracies["attachment"](found[scored], gold_heads[scored])
                self._accuracies["labelled_attachment"](*pairs)
        return output

    def _encode(self, words: TextFieldTensors, spans: Tensor, opens_bunsetsu: Tensor, mask: Tensor) -> Tensor:
        """Shape: (sentences, phrases, phrase_dim)"""
        embedded = self.dropout(self.embedder(words))
        encoded = self.dropout(encode(self.word_encoder, embedded, get_text_field_mask(words)))
        closes_bunsetsu = nn.functional.pad((opens_bunsetsu | ~mask)[:, 1:], (0, 1), value=True)
        edges = self.clause_edges(2 * opens_bunsetsu.long() + closes_bunsetsu.long())
        phrases = self.phrase_map(self.pooler(encoded, spans.clamp(min=0))) + edges
        return self.dropout(torch.cat([phrases, encode(self.phrase_encoder, phrases, mask)], dim=2))

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else {name: each.get_metric(reset) for name, each in self._accuracies.items()}
