from collections.abc import Sequence
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import InitializerApplicator
from overrides import overrides

from entpas.japanese.analysis import CASES, Analysis
from entpas.japanese.annotation import Annotation
from entpas.japanese.decoding import build_analyses
from entpas.japanese.document import Document
from entpas.zoo.japanese.dataset_readers.knp_reader import MAX_PHRASES
from entpas.zoo.japanese.metrics import AnalysisScores
from entpas.zoo.japanese.models.objective import Objective
from entpas.zoo.japanese.models.problem import Problem, Scores
from entpas.zoo.japanese.modules.phrase_encoder import PhraseEncoder
from entpas.zoo.japanese.modules.scorers import ArgumentScorer, MentionRanker
from entpas.zoo.named_model import NamedModel


@Model.register("japanese_base")
class BaseModel(NamedModel):
    """Section 5: ranks the candidates of each mention and predicate, with no memory of earlier decisions.

    # Parameters

    encoder : makes a vector of each phrase.
    mention_ranker : scores antecedents.
    argument_scorer : scores arguments.
    cases : the cases to analyse, which must be the reader's.
    objective : what training minimises.
    temperatures : divide the scores of antecedents and of arguments in prediction, to calibrate their probabilities.
    sentences_ahead : how many sentences after its predicate an argument may stand. The paper allows none.
    """

    default_predictor = "japanese"
    _arguments_read_entities = False
    _arguments_by_chain = False

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: PhraseEncoder,
        mention_ranker: Lazy[MentionRanker],
        argument_scorer: Lazy[ArgumentScorer],
        cases: Sequence[str] = CASES,
        objective: Optional[Objective] = None,
        temperatures: tuple[float, float] = (1.0, 1.0),
        sentences_ahead: int = 0,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.cases = tuple(cases)
        self._objective = objective or Objective()
        self.temperatures = temperatures
        self._sentences_ahead = sentences_ahead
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
        keep_scores: bool = False,
        **tensors: Any,
    ) -> dict[str, Any]:
        """Takes the fields of `KnpReader`. Returns `loss` given gold fields, and each `analysis` outside training.

        With `keep_scores`, it also returns the scores that a student model can learn from.
        """
        self._check(document, annotation)
        output: dict[str, Any] = {}
        if any(each.phrases for each in document):
            problem = Problem.pose(tensors, self.encoder, self._sentences_ahead)
            scores = self._score(problem)
            if (loss := self._objective(problem, scores)) is not None:
                output["loss"] = loss / len(document)
            if self.training:
                return output
            output["analysis"] = build_analyses(
                document,
                self.cases,
                problem.mentions,
                scores.antecedents / self.temperatures[0],
                problem.predicates,
                scores.arguments / self.temperatures[1],
                self._arguments_by_chain,
            )
            if keep_scores:
                output["antecedent_scores"] = problem.mentions.spread(scores.antecedents, problem.batch)
                output["argument_scores"] = problem.predicates.spread(scores.arguments, problem.batch)
        elif self.training:
            return {"loss": torch.zeros((), requires_grad=True)}
        else:
            output["analysis"] = [Analysis(each, (), ()) for each in document]
        if annotation:
            self._scores(output["analysis"], annotation)
        return output

    def _check(self, documents: list[Document], annotations: list[Annotation] | None) -> None:
        if annotations and annotations[0].cases != self.cases:
            raise ConfigurationError(f"the reader's cases, {annotations[0].cases}, are not the model's, {self.cases}")
        for each in documents:
            if len(each.phrases) > MAX_PHRASES:
                raise ConfigurationError(
                    f"document {each.id} has {len(each.phrases):,} phrases, and training and evaluation take "
                    f"{MAX_PHRASES:,}; split it. Prediction and `entpas score` have no such limit"
                )

    def _score(self, problem: Problem) -> Scores:
        antecedent_scores = self.mention_ranker(problem.batch, problem.encoding, problem.mentions)
        pairs = self.argument_scorer.pair_up(problem.batch, problem.encoding, problem.predicates)
        return Scores(antecedent_scores, self.argument_scorer.score(pairs, problem.predicates.mask))

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Training has none, since gold answers steer its decoding."""
        return {} if self.training else self._scores.get_metric(reset)
