from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import InitializerApplicator
from overrides import overrides
from torch import Tensor

from entpas.japanese.analysis import CASES, Analysis
from entpas.japanese.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.metrics import AnalysisScores
from entpas.japanese.models.analyses import build_analyses
from entpas.japanese.modules.argument_scorer import ArgumentScorer
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.losses import likelihood_loss, margin_loss
from entpas.japanese.modules.mention_ranker import MentionRanker
from entpas.japanese.modules.phrase_encoder import PhraseEncoder
from entpas.japanese.modules.questions import Questions
from entpas.named_model import NamedModel


@dataclass(frozen=True)
class Problem:
    """A batch, encoded, with what is asked of it."""

    batch: DocumentBatch
    encoding: Encoding
    mentions: Questions
    predicates: Questions
    gold_antecedents: Tensor | None  # (mentions, candidates)
    gold_arguments: Tensor | None  # (predicates, cases, candidates)


@Model.register("japanese_base")
class BaseModel(NamedModel):
    """Section 5: ranks the candidates of each mention and predicate, with no memory of earlier decisions.

    # Parameters

    encoder : makes a vector of each phrase.
    mention_ranker : scores antecedents.
    argument_scorer : scores arguments.
    cases : the cases to analyse, which must be the reader's.
    false_new_cost : the cost in the margin loss of giving an anaphor no antecedent. The paper's is 1.
    """

    default_predictor = "japanese"
    _arguments_read_entities = False

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: PhraseEncoder,
        mention_ranker: Lazy[MentionRanker],
        argument_scorer: Lazy[ArgumentScorer],
        cases: Sequence[str] = CASES,
        false_new_cost: float = 1.0,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.cases = tuple(cases)
        self._false_new_cost = false_new_cost
        self.encoder = encoder
        phrase_dim = encoder.get_output_dim()
        self.mention_ranker = mention_ranker.construct(phrase_dim=phrase_dim)
        self.argument_scorer = argument_scorer.construct(
            phrase_dim=phrase_dim, cases=self.cases, entity_dim=phrase_dim if self._arguments_read_entities else 0
        )
        self._add_parts()
        self._scores = AnalysisScores(self.cases)
        if initializer:
            initializer(self)

    def _add_parts(self) -> None:
        """Where a subclass makes its modules, so that the initializer reaches them."""

    @overrides(check_signature=False)
    def forward(
        self,
        document: list[Document],
        annotation: list[Annotation] | None = None,
        gold_antecedents: Tensor | None = None,
        gold_arguments: Tensor | None = None,
        **tensors: Any,
    ) -> dict[str, Any]:
        """Takes the fields of `KnpReader`. Returns `loss` given gold fields, and each `analysis` outside training."""
        if annotation and annotation[0].cases != self.cases:
            raise ConfigurationError(f"the reader's cases, {annotation[0].cases}, are not the model's, {self.cases}")
        output: dict[str, Any] = {}
        if any(each.phrases for each in document):
            problem = self._pose(DocumentBatch(**tensors), gold_antecedents, gold_arguments)
            antecedent_scores, argument_scores = self._score(problem)
            if problem.gold_antecedents is not None and problem.gold_arguments is not None:
                loss = margin_loss(antecedent_scores, problem.gold_antecedents, self._false_new_cost)
                output["loss"] = (loss + likelihood_loss(argument_scores, problem.gold_arguments)) / len(document)
            if self.training:
                return output
            output["analysis"] = build_analyses(
                document, self.cases, problem.mentions, antecedent_scores, problem.predicates, argument_scores
            )
        elif self.training:
            return {"loss": torch.zeros((), requires_grad=True)}
        else:
            output["analysis"] = [Analysis(each, (), ()) for each in document]
        if annotation:
            self._scores(output["analysis"], annotation)
        return output

    def _pose(self, batch: DocumentBatch, antecedents: Tensor | None, arguments: Tensor | None) -> Problem:
        mentions, predicates = Questions.of_mentions(batch), Questions.of_predicates(batch)
        if antecedents is not None and arguments is not None:
            antecedents = mentions.select(antecedents) & mentions.mask
            arguments = predicates.select(arguments) & predicates.mask[:, None]
        return Problem(batch, self.encoder(batch), mentions, predicates, antecedents, arguments)

    def _score(self, problem: Problem) -> tuple[Tensor, Tensor]:
        """Shapes: (mentions, candidates) and (predicates, cases, candidates)"""
        antecedent_scores = self.mention_ranker(problem.batch, problem.encoding, problem.mentions)
        pairs = self.argument_scorer.pair_up(problem.batch, problem.encoding, problem.predicates)
        return antecedent_scores, self.argument_scorer.score(pairs, problem.predicates.mask)

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Training has none, since gold answers steer its decoding."""
        return {} if self.training else self._scores.get_metric(reset)
