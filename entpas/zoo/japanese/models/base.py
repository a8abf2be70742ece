"""The base model of the paper, which the others add to."""

from collections.abc import Sequence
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
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.inference.decoding import Decoding, DocumentScores, build_analysis
from entpas.japanese.views.translatable import PERSON_THRESHOLD
from entpas.zoo.japanese.dataset_readers.document_reader import MAX_PHRASES
from entpas.zoo.japanese.metrics import AnalysisMetric
from entpas.zoo.japanese.models.objective import Objective
from entpas.zoo.japanese.models.problem import Problem, Scores
from entpas.zoo.japanese.modules.phrase_encoder import PhraseEncoder
from entpas.zoo.japanese.modules.scorers import ArgumentScorer, MentionRanker
from entpas.zoo.named_model import NamedModel, to_numpy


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
    agreement : whether pronouns of another gender or person are kept out of one chain, as answers are chosen.
    sentences_ahead : how many sentences after its predicate an argument may stand. The paper allows none.
    resolved_threshold : the least probability of an answer that resolved text writes in.
    person_threshold : the same for the "I" and "you" of translatable text.
    """

    kind = default_predictor = "japanese"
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
        agreement: bool = False,
        sentences_ahead: int = 0,
        resolved_threshold: float = 0.8,
        person_threshold: float = PERSON_THRESHOLD,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.cases = tuple(cases)
        self._objective = objective or Objective()
        self._decoding = Decoding(temperatures, self._arguments_by_chain, agreement)
        self._sentences_ahead = sentences_ahead
        self._thresholds = {"resolved_threshold": resolved_threshold, "person_threshold": person_threshold}
        self.encoder = encoder
        phrase_dim = encoder.get_output_dim()
        self.mention_ranker = mention_ranker.construct(phrase_dim=phrase_dim)
        self.argument_scorer = argument_scorer.construct(
            phrase_dim=phrase_dim, cases=self.cases, entity_dim=phrase_dim if self._arguments_read_entities else 0
        )
        self._add_parts()
        self._scores = AnalysisMetric(self.cases)
        if initializer:
            initializer(self)

    def _add_parts(self) -> None:
        """Where a subclass makes its modules, so that the initializer reaches them."""

    @overrides
    def settings(self) -> dict[str, Any]:
        return {"decoding": self._decoding._asdict(), **self._thresholds}

    def score(self, **tensors: Any) -> dict[str, Tensor]:
        """Takes the fields of a `DocumentBatch`, and returns what `DocumentScores.of_row` takes."""
        problem = Problem.pose(tensors, self.encoder, self._sentences_ahead)
        return problem.report(self._score(problem))

    @overrides(check_signature=False)
    def forward(
        self, document: list[Document], annotation: list[Annotation] | None = None, **tensors: Any
    ) -> dict[str, Any]:
        """Takes the fields of `DocumentReader`. Returns `loss` given gold fields, and in evaluation `analysis`."""
        self._check(document, annotation)
        output: dict[str, Any] = {}
        if self.training:
            tensors = self._for_training(tensors)
        if any(one.phrases for one in document):
            problem = Problem.pose(tensors, self.encoder, self._sentences_ahead)
            scores = self._score(problem)
            if (loss := self._objective(problem, scores)) is not None:
                output["loss"] = loss / len(document)
            if self.training:
                return output
            arrays = to_numpy(problem.report(scores))
            analyses = [
                build_analysis(one, DocumentScores.of_row(arrays, row, one), self.cases, self._decoding)
                for row, one in enumerate(document)
            ]
        elif self.training:
            return {"loss": torch.zeros((), requires_grad=True)}
        else:
            analyses = [Analysis(one, (), ()) for one in document]
        if annotation:
            self._scores(analyses, annotation)
        return output | {"analysis": analyses}

    def _for_training(self, tensors: dict[str, Any]) -> dict[str, Any]:
        """Where a subclass leaves out the questions that training has no use for."""
        return tensors

    def _check(self, documents: list[Document], annotations: list[Annotation] | None) -> None:
        if annotations and annotations[0].cases != self.cases:
            raise ConfigurationError(f"the reader's cases, {annotations[0].cases}, are not the model's, {self.cases}")
        for document in documents:
            if len(document.phrases) > MAX_PHRASES:
                raise ConfigurationError(
                    f"document {document.id} has {len(document.phrases):,} phrases, and training and evaluation take "
                    f"{MAX_PHRASES:,}; split it, or give the reader `bounds`. Prediction has no such limit"
                )

    def _score(self, problem: Problem) -> Scores:
        antecedent_scores = self.mention_ranker(problem.batch, problem.encoding, problem.mentions)
        pairs = self.argument_scorer.pair_up(problem.batch, problem.encoding, problem.predicates)
        return Scores(antecedent_scores, self.argument_scorer.score(pairs, problem.predicates.mask))

    @overrides
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        """Training has none, since gold answers steer its decoding."""
        return {} if self.training else self._scores.get_metric(reset)
