"""The first layer of both scorers, and the base of the clues that it reads."""

from collections.abc import Mapping

import torch
from allennlp.common import Registrable
from torch import Tensor, nn

from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions


class PairFeature(nn.Module, Registrable):
    """A vector for each pair of a target and a candidate."""

    def get_output_dim(self) -> int:
        raise NotImplementedError

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        """For the candidates in the text. Shape: (questions, phrases, output_dim)"""
        raise NotImplementedError

    def describe_outside(self, batch: DocumentBatch, questions: Questions) -> Tensor:
        """For none and the exophors. Shape: (questions, FIRST_PHRASE, output_dim)"""
        return questions.mask.new_zeros(questions.mask.size(0), FIRST_PHRASE, self.get_output_dim())

    def forward(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        """Shape: (questions, candidates, output_dim)"""
        return torch.cat([self.describe_outside(batch, questions), self.describe(batch, encoding, questions)], dim=1)


class PairLayer(nn.Module):
    """W₁ of equations 5 and 9: a linear map of [target; candidate; features].

    It is computed as a sum of three maps, so that each phrase is mapped once, not once for each pair.
    """

    def __init__(self, phrase_dim: int, output_dim: int, features: Mapping[str, PairFeature]) -> None:
        super().__init__()
        self.target_map = nn.Linear(phrase_dim, output_dim)
        self.candidate_map = nn.Linear(phrase_dim, output_dim, bias=False)
        self.features = nn.ModuleDict(dict(sorted(features.items())))
        feature_dim = sum(feature.get_output_dim() for feature in features.values())
        self.feature_map = nn.Linear(feature_dim, output_dim, bias=False) if features else None

    def forward(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        """Shape: (questions, candidates, output_dim)"""
        targets = self.target_map(questions.select_column(encoding.candidates))  # (questions, output_dim)
        pairs = questions.of_columns(self.candidate_map(encoding.candidates)) + targets[:, None]
        if self.feature_map is None:
            return pairs
        described = [feature(batch, encoding, questions).to(pairs.dtype) for feature in self.features.values()]
        return add_mapped(pairs, torch.cat(described, dim=2), self.feature_map.weight)


def add_mapped(pairs: Tensor, features: Tensor, weight: Tensor) -> Tensor:
    """`pairs + linear(features, weight)` as one operation, since these are the largest tensors of all."""
    return torch.addmm(pairs.flatten(0, 1), features.flatten(0, 1), weight.t()).view_as(pairs)
