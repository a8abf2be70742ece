from collections.abc import Mapping

import torch
from torch import Tensor, nn

from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features import PairFeature
from entpas.japanese.modules.questions import Questions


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
        # In place, since these are the largest tensors of all.
        pairs = self.candidate_map(encoding.candidates).index_select(0, questions.documents).add_(targets[:, None])
        if self.feature_map is None:
            return pairs
        features = torch.cat([feature(batch, encoding, questions) for feature in self.features.values()], dim=2)
        features = features.to(encoding.candidates.dtype)
        if self.training:  # which may be in mixed precision
            return pairs.add_(self.feature_map(features))
        return pairs.flatten(0, 1).addmm_(features.flatten(0, 1), self.feature_map.weight.T).view_as(pairs)
