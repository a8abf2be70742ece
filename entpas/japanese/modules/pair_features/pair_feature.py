import torch
from allennlp.common import Registrable
from torch import Tensor, nn

from entpas.japanese.candidates import FIRST_PHRASE
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.questions import Questions


class PairFeature(nn.Module, Registrable):
    """A vector for each pair of a target and a candidate."""

    def get_output_dim(self) -> int:
        raise NotImplementedError

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        """For the candidates in the text. Shape: (questions, phrases, output_dim)"""
        raise NotImplementedError

    def describe_outside(self, batch: DocumentBatch, questions: Questions) -> Tensor:
        """For none and the exophors. Shape: (questions, FIRST_PHRASE, output_dim)"""
        return questions.mask.new_zeros(len(questions.mask), FIRST_PHRASE, self.get_output_dim())

    def forward(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        """Flags stay booleans, which are quick to copy. Shape: (questions, candidates, output_dim)"""
        return torch.cat([self.describe_outside(batch, questions), self.describe(batch, encoding, questions)], dim=1)
