"""The model of `ello` and `ello_fast`."""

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

from entpas.ello.decoding import RELATION_ANSWERS, Decoding, decode_spans
from entpas.ello.document import AntecedentType, Relation
from entpas.ello.features import NUM_BOUNDARY_CUES, NUM_LAYOUT_CUES
from entpas.ello.windows import Window
from entpas.runtime.network import Arrays
from entpas.zoo.ello.models.ello_model import ElloModel
from entpas.zoo.ello.modules import NUM_WIDTHS, SpanPointer, SpanSummary, bucket_widths, one_hot, span_loss
from entpas.zoo.encoders.padded_lstm import encode
from entpas.zoo.named_model import to_numpy

_MAX_SENTENCES_BACK = 4


@Model.register("ello_span")
class SpanModel(ElloModel):
    """Picks one contiguous antecedent and one connective, or none, and then classifies them.

    # Parameters

    embedder : makes a vector of each word.
    encoder : reads the words with their boundary cues and their distance from the pronoun.
    connective_reach : how many words before the pronoun a connective may start.
    overlap_weight : how much the choice of antecedent favours overlap with the right one over its exact first word.
    whole_texts : whether it sees paragraphs, headings and earlier pronouns, and may choose an antecedent that follows,
        or none, anywhere in a text. The reader must have the same value.
    neuters : whether it knows every neuter pronoun, and may answer that there is no relation. The reader must have
        the same value. Without it, an occurrence with no relation is taken as unlabelled, as in the paper.
    temperatures : divide the scores of the antecedent, the connective, the relation and the type in prediction, to
        calibrate their probabilities.
    """

    kind = "span"

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        encoder: Seq2SeqEncoder,
        hidden_dim: int = 128,
        dropout: float = 0.2,
        connective_reach: int = 10,
        overlap_weight: float = 2.0,
        whole_texts: bool = False,
        temperatures: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0),
        neuters: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        input_dim, word_dim = encoder.get_input_dim(), encoder.get_output_dim()
        check_dimensions_match(input_dim, word_dim, "encoder input", "encoder output")
        self._decoding = Decoding(overlap_weight, whole_texts, temperatures, neuters)
        self._relations = RELATION_ANSWERS if neuters else tuple(Relation)
        self.embedder = embedder
        self.word_map = nn.Linear(embedder.get_output_dim(), input_dim)
        num_cues = NUM_BOUNDARY_CUES + NUM_WIDTHS + _MAX_SENTENCES_BACK + 3 + (NUM_LAYOUT_CUES if whole_texts else 0)
        self.cue_map = nn.Linear(num_cues, input_dim, bias=False)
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
            for labels in (self._relations, AntecedentType)
        )

    @overrides
    def settings(self) -> dict[str, Any]:
        return self._decoding._asdict()

    def score(
        self,
        tokens: TextFieldTensors,
        pronoun: Tensor,  # (batch,)
        sentences_back: Tensor,  # (batch, words)
        boundaries: Tensor,  # (batch, words, cues)
        layout: Tensor,  # (batch, words, cues)
        **_: Any,
    ) -> dict[str, Tensor]:
        """The scores of all spans, each (batch, 1 + words * words), and the words' vectors for `classify`."""
        vectors = self._encode(tokens, pronoun, sentences_back, boundaries, layout)  # (batch, words, word_dim)
        following = None
        if self._decoding.whole_texts:
            positions = torch.arange(vectors.size(1), device=vectors.device)
            following = get_text_field_mask(tokens) & (positions > pronoun[:, None])
        return {
            "antecedents": self.antecedent_pointer(vectors, pronoun, sentences_back, following),
            "connectives": self.connective_pointer(vectors, pronoun, sentences_back),
            "vectors": vectors,
        }

    def classify(self, vectors: Tensor, pronoun: Tensor, spans: Tensor) -> dict[str, Tensor]:
        """`spans` is (batch, 2, 2): the start and stop of the antecedent, and of the connective."""
        pronouns = vectors[torch.arange(vectors.size(0)), pronoun]  # (batch, word_dim)
        antecedents, connectives = (torch.cat([self.summary(vectors, spans[:, at]), pronouns], dim=1) for at in (0, 1))
        return {"relations": self.relation_head(connectives), "types": self.type_head(antecedents)}

    @overrides(check_signature=False)
    def forward(self, window: list[Window], gold: list[Window] | None = None, **tensors: Any) -> dict[str, Any]:
        scores, pronoun = self.score(**tensors), tensors["pronoun"]
        output: dict[str, Any] = {}
        if gold:
            num_words = scores["vectors"].size(1)
            spans = [[(span.start, span.stop) for span in (true.antecedent, true.connective)] for true in gold]
            labels = self.classify(scores["vectors"], pronoun, pronoun.new_tensor(spans))
            output["loss"] = (
                span_loss(scores["antecedents"], [true.antecedent for true in gold], num_words)
                + span_loss(scores["connectives"], [true.connective for true in gold], num_words)
                + _label_loss(labels["relations"], self._relations, [true.relation for true in gold])
                + _label_loss(labels["types"], tuple(AntecedentType), [true.antecedent_type for true in gold])
            )
        if self.training:
            return output

        def classify(arrays: Arrays) -> Arrays:
            return to_numpy(self.classify(scores["vectors"], pronoun, pronoun.new_tensor(arrays["spans"])))

        return output | self._report(decode_spans(window, to_numpy(scores), classify, self._decoding), gold)

    def _encode(
        self, tokens: TextFieldTensors, pronoun: Tensor, sentences_back: Tensor, boundaries: Tensor, layout: Tensor
    ) -> Tensor:
        distances = pronoun[:, None] - torch.arange(sentences_back.size(1), device=pronoun.device)  # (batch, words)
        cues = [
            boundaries,
            one_hot(bucket_widths(distances.abs()), NUM_WIDTHS),
            one_hot(sentences_back.clamp(0, _MAX_SENTENCES_BACK), _MAX_SENTENCES_BACK + 1),
            torch.stack([distances == 0, distances < 0], dim=2),
        ]
        if self._decoding.whole_texts:
            cues.append(layout)
        words = self.word_map(self.dropout(self.embedder(tokens)))
        words = words + self.cue_map(torch.cat([cue.to(words.dtype) for cue in cues], dim=2))
        return self.dropout(words + encode(self.encoder, words, get_text_field_mask(tokens)))


def _label_loss(scores: Tensor, answers: Sequence[Enum | None], labels: Sequence[Enum | None]) -> Tensor:
    """`scores` is (batch, answers). An example whose label is none of them is skipped."""
    targets = scores.new_tensor([answers.index(label) if label in answers else -1 for label in labels]).long()
    return nn.functional.cross_entropy(scores, targets, ignore_index=-1, reduction="sum") / len(labels)
