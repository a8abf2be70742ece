"""The dependency parser of raw text."""

from typing import Any

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.modules.matrix_attention import BilinearMatrixAttention
from allennlp.nn.util import get_text_field_mask
from allennlp.training.metrics import BooleanAccuracy
from overrides import overrides
from torch import Tensor, nn

from entpas.japanese.document import DEPENDENCY_TYPES
from entpas.japanese.parsing.attachment import decode_arcs
from entpas.zoo.encoders.padded_lstm import encode
from entpas.zoo.named_model import NamedModel, to_numpy

_FARTHEST = 12


@Model.register("japanese_parser")
class DependencyParser(NamedModel):
    """A biaffine parser (Dozat and Manning 2017) over base phrases, each of which depends on a later one.

    # Parameters

    embedder, word_encoder : make a vector of each word. A phrase is its first and last word's.
    phrase_encoder : reads those, with the edges of the bunsetsus.
    """

    kind = "parser"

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
        self.phrase_map = nn.Linear(2 * word_encoder.get_output_dim(), phrase_encoder.get_input_dim())
        self.bunsetsu_edges = nn.Embedding(4, phrase_encoder.get_input_dim())
        nn.init.normal_(self.bunsetsu_edges.weight, std=0.3)
        phrase_dim = phrase_encoder.get_input_dim() + phrase_encoder.get_output_dim()
        self.as_dependant, self.as_head = (nn.Sequential(nn.Linear(phrase_dim, arc_dim), nn.ELU()) for _ in range(2))
        self.arc_attention = BilinearMatrixAttention(arc_dim, arc_dim, use_input_biases=True)
        self.distance_head = nn.Linear(arc_dim, 1 + _FARTHEST)
        self.type_head = nn.Linear(3 * arc_dim, len(DEPENDENCY_TYPES))
        self._accuracies = {"attachment": BooleanAccuracy(), "labelled_attachment": BooleanAccuracy()}

    def score(self, words: TextFieldTensors, spans: Tensor, opens_bunsetsu: Tensor) -> dict[str, Tensor]:
        """`arcs` is (sentences, dependants, heads), and `types` (sentences, dependants, types, heads)."""
        mask = spans[:, :, 0] >= 0  # (sentences, phrases)
        phrases = self._encode(words, spans, opens_bunsetsu, mask)
        dependants, heads = self.as_dependant(phrases), self.as_head(phrases)  # (sentences, phrases, arc_dim)
        positions = torch.arange(mask.size(1), device=mask.device)
        # (sentences, dependants, heads)
        distances = (positions - positions[:, None]).clamp(0, _FARTHEST).expand(mask.size(0), -1, -1)
        arcs = self.arc_attention(dependants, heads) + self.distance_head(dependants).gather(2, distances)
        arcs = arcs.float().masked_fill((distances == 0) | ~mask[:, None], -1e9).log_softmax(dim=2)

        # The type head is a linear map of [dependant; head; their product], so no pair needs a vector of its own.
        of_dependant, of_head, of_product = self.type_head.weight.chunk(3, dim=1)  # each (types, arc_dim)
        by_dependant = nn.functional.linear(dependants, of_dependant, self.type_head.bias)[:, :, :, None]
        by_pair = (dependants[:, :, None] * of_product + of_head) @ heads.transpose(1, 2)[:, None]
        return {"arcs": arcs, "types": by_dependant + by_pair}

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
        scores = self.score(words, spans, opens_bunsetsu)
        output: dict[str, Any] = {}
        if gold_heads is not None and gold_types is not None:
            learnable = gold_heads > torch.arange(spans.size(1), device=spans.device)
            heads = gold_heads[learnable]  # (arcs,)
            arc_loss = nn.functional.nll_loss(scores["arcs"][learnable], heads, reduction="sum")
            types = scores["types"][learnable][torch.arange(len(heads)), :, heads]  # (arcs, types)
            type_loss = nn.functional.cross_entropy(types, gold_types[learnable], reduction="sum")
            output["loss"] = (arc_loss + type_loss) / len(spans)
        if self.training:
            return output

        output["arcs"] = decode_arcs((spans[:, :, 0] >= 0).sum(dim=1).tolist(), to_numpy(scores))
        if gold_heads is not None and gold_types is not None and (gold_heads >= 0).any():
            numbered = [[(head, DEPENDENCY_TYPES.index(kind)) for head, kind in arcs] for arcs in output["arcs"]]
            scored = gold_heads >= 0  # a root is no decision
            found = nn.utils.rnn.pad_sequence(list(map(spans.new_tensor, numbered)), batch_first=True)[scored]
            self._accuracies["attachment"](found[:, 0], gold_heads[scored])
            self._accuracies["labelled_attachment"](found, torch.stack([gold_heads, gold_types], dim=2)[scored])
        return output

    def _encode(self, words: TextFieldTensors, spans: Tensor, opens_bunsetsu: Tensor, mask: Tensor) -> Tensor:
        """Shape: (sentences, phrases, phrase_dim)"""
        embedded = self.dropout(self.embedder(words))
        encoded = self.dropout(encode(self.word_encoder, embedded, get_text_field_mask(words)))
        closes_bunsetsu = torch.cat([(opens_bunsetsu | ~mask)[:, 1:], mask[:, :1]], dim=1)
        edges = self.bunsetsu_edges(2 * opens_bunsetsu.long() + closes_bunsetsu.long())
        rows = torch.arange(spans.size(0), device=spans.device)[:, None, None]
        ends = encoded[rows, spans.clamp(min=0)]  # (sentences, phrases, 2, word_dim)
        phrases = self.phrase_map(ends.flatten(2)) + edges
        return self.dropout(torch.cat([phrases, encode(self.phrase_encoder, phrases, mask)], dim=2))

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return {} if self.training else {name: metric.get_metric(reset) for name, metric in self._accuracies.items()}
