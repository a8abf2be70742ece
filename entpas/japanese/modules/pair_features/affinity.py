import torch
from torch import Tensor, nn

from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions


@PairFeature.register("affinity")
class AffinityFeature(PairFeature):
    """Some learnt dot products of the two phrases. They cost far less than a hidden layer as wide."""

    def __init__(self, phrase_dim: int, num_products: int = 8, key_dim: int = 32) -> None:
        super().__init__()
        self._shape = (2, num_products, key_dim)
        self.projection = nn.Linear(phrase_dim, 2 * num_products * key_dim)

    def get_output_dim(self) -> int:
        return self._shape[1]

    def forward(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        # each (documents, candidates, products, key_dim)
        targets, candidates = self.projection(encoding.candidates).unflatten(2, self._shape).unbind(dim=2)
        return questions.select_column(torch.einsum("dtpk,dcpk->dtcp", targets, candidates)) / self._shape[2] ** 0.5
