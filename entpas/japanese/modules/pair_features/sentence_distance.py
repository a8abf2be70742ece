from torch import Tensor, arange

from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions


@PairFeature.register("sentence_distance")
class SentenceDistanceFeature(PairFeature):
    """How many sentences back the candidate is: 0, 1, 2, or 3 and more."""

    def __init__(self, buckets: int = 4) -> None:
        super().__init__()
        self._buckets = buckets

    def get_output_dim(self) -> int:
        return self._buckets

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        distances = questions.select(batch.sentences)[:, None] - batch.sentences[questions.documents]
        return distances.clamp(max=self._buckets - 1)[:, :, None] == arange(self._buckets, device=distances.device)
