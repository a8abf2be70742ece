from allennlp.common import Registrable
from torch import Tensor, nn

from entpas.japanese.candidates import FIRST_PHRASE
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.questions import Questions


class PairFeature(nn.Module, Registrable):
    """A vector for each pair of a target and a phrase. It is zero for the candidates that are not in the text."""

    def get_output_dim(self) -> int:
        raise NotImplementedError

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        """Shape: (questions, phrases, output_dim)"""
        raise NotImplementedError

    def forward(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        """Shape: (questions, candidates, output_dim)"""
        features = self.describe(batch, encoding, questions).to(encoding.candidates.dtype)
        return nn.functional.pad(features, (0, 0, FIRST_PHRASE, 0))
