from torch import Tensor

from entpas.japanese.dataset_readers.string_match import StringMatch
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions


@PairFeature.register("string_match")
class StringMatchFeature(PairFeature):
    """Exact and partial matches between a mention and an earlier one."""

    def get_output_dim(self) -> int:
        return len(StringMatch._fields)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        return questions.select(batch.string_matches)
