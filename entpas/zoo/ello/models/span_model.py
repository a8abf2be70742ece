from collections.abc import Sequence
from enum import Enum
from typing import Any

import torch
from allennlp.common.checks import check_dimensions_match
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn.util import get_text_field_mask
from overrides import overrides
from torch import Tensor, nn

from entpas.ello.document import AntecedentType, Relation
from entpas.ello.features import NUM_BOUNDARY_CUES
from entpas.ello.windows import Window
from entpas.zoo.ello.models.ello_model import ElloModel
from entpas.zoo.ello.modules import NUM_WIDTHS, SpanPointer, SpanSummary, bucket_widths

_MAX_SENTENCES_BACK = 4


@Model.register("ello_span")
class SpanModel(ElloModel):
    """Picks one contiguous antecedent and one connective, or none, and then classifies them.

    # Parameters

    embedder : makes a vector of each word.
    encoder : reads the words with their boundary cues and their distance from the pronoun.
    connective_reach : how many words before the pronoun a connective may start.
    overlap_weight : how much the choice of antecedent favours overlap with the right one over its exact first word.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        hidden_dim: int = 128,
        dropout: float = 0.2,
        connective_reach: int = 10,
        overlap_weight: float = 2.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        input_dim, word_dim = encoder.get_input_dim(), encoder.get_output_dim()
        check_dimensions_match(input_dim, word_dim, "encoder input", "encoder output")
        self._overlap_weight = overlap_weight
        self.embedder = embedder
        self.word_map = nn.Linear(embedder.get_output_dim(), input_dim)
        self.cue_map = nn.Linear(NUM_BOUNDARY_CUES + NUM_WIDTHS + _MAX_SENTENCES_BACK + 3, input_dim, bias=False)
        self.encoder = encoder
        self.dropout = nn.Dropout(dropout)
        self.antecedent_pointer = SpanPointer(word_dim, hidden_dim)
        self.connective_pointer = SpanPointer(word_dim, hidden_dim, connective_reach)
        self.summary = SpanSummary(word_dim)
        self.relation_head, self.type_head = (
            nn.Sequential(
                nn.Linear(self.summary.get_output_dim() + word_dim, hidden_dim),
                nn.GELU(),
                nn.Linear(hidden_dim, len(labels)),
            )
            for labels in (Relation, AntecedentType)
        )

    @overrides(check_signature=False)
    def forward(
        self,
        tokens: TextFieldTensors,
        pronoun: Tensor,  # (batch,)
        sentences_back: Tensor,  # (batch, words)
        boundaries: Tensor,  # (batch, words, cues)
        window: list[Window],
        gold: list[Window] | None = None,
    ) -> dict[str, Any]:
        words = self._encode(tokens, pronoun, sentences_back, boundaries)  # (batch, words, word_dim)
        antecedents = self.antecedent_pointer(words, pronoun, sentences_back)
        connectives = self.connective_pointer(words, pronoun, sentences_back)

        def classify(head: nn.Module, spans: Sequence[range]) -> Tensor:
            return head(torch.cat([self.summary(words, spans), words[torch.arange(len(words)), pronoun]], dim=1))

        output: dict[str, Any] = {}
        if gold:
            true_antecedents, true_connectives = [each.antecedent for each in gold], [each.connective for each in gold]
            output["loss"] = (
                antecedents.loss(true_antecedents)
                + connectives.loss(true_connectives)
                + _label_loss(classify(self.relation_head, true_connectives), [each.relation for each in gold])
                + _label_loss(classify(self.type_head, true_antecedents), [each.antecedent_type for each in gold])
            )
        if self.training:
            return output

        # Training's examples of none are short, so the model would mistake a short earlier sentence for one.
        antecedents = antecedents.without_none(sentences_back[:, 0] > 0)
        found_connectives = connectives.choose()
        found_antecedents = list(map(_stop_before, antecedents.choose(self._overlap_weight), found_connectives))
        relations = classify(self.relation_head, found_connectives).detach().softmax(dim=1).max(dim=1)
        types = classify(self.type_head, found_antecedents).detach().softmax(dim=1).max(dim=1)
        output["tagging"], output["occurrence"] = [], []
        for row, (each, antecedent, connective) in enumerate(
            zip(window, found_antecedents, found_connectives, strict=True)
        ):
            confidence = {
                "antecedent": antecedents.probability(row, antecedent),
                "connective": connectives.probability(row, connective),
                "relation": float(relations.values[row]),
                **({"antecedent_type": float(types.values[row])} if antecedent else {}),
            }
            relation = list(Relation)[relations.indices[row]]
            antecedent_type = list(AntecedentType)[types.indices[row]] if antecedent else None
            found = Window(each.words, each.pronoun, antecedent, connective, relation, antecedent_type)
            output["tagging"].append(found.tagging())
            output["occurrence"].append(found.occurrence(confidence))
        if gold:
            self._scores(output["tagging"], gold)
        return output

    def _encode(self, tokens: TextFieldTensors, pronoun: Tensor, sentences_back: Tensor, boundaries: Tensor) -> Tensor:
        distances = pronoun[:, None] - torch.arange(sentences_back.size(1), device=pronoun.device)  # (batch, words)
        cues = [
            boundaries,
            nn.functional.one_hot(bucket_widths(distances.abs()), NUM_WIDTHS),
            nn.functional.one_hot(sentences_back.clamp(0, _MAX_SENTENCES_BACK), _MAX_SENTENCES_BACK + 1),
            torch.stack([distances == 0, distances < 0], dim=2),
        ]
        words = self.word_map(self.dropout(self.embedder(tokens)))
        words = words + self.cue_map(torch.cat([cue.to(words.dtype) for cue in cues], dim=2))
        return self.dropout(words + self.encoder(words, get_text_field_mask(tokens)))


def _label_loss(scores: Tensor, labels: Sequence[Enum | None]) -> Tensor:
    """`scores` is (batch, labels). An example with no label is skipped."""
    targets = scores.new_tensor([list(type(label)).index(label) if label else -1 for label in labels]).long()
    return nn.functional.cross_entropy(scores, targets, ignore_index=-1, reduction="sum") / len(labels)


def _stop_before(antecedent: range, connective: range) -> range:
    return range(antecedent.start, min(antecedent.stop, connective.start)) if connective else antecedent
