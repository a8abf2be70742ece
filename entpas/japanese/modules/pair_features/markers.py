import torch
from torch import Tensor

from entpas.japanese.candidates import FIRST_PHRASE
from entpas.japanese.dataset_readers.markers import MARKERS
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions


@PairFeature.register("markers")
class MarkersFeature(PairFeature):
    """The markers of the candidate, of the target, and of the target's dependants. The paper has no such clue.

    Each pair is scored alone, so only this shows which of a predicate's cases other phrases already fill.
    """

    def get_output_dim(self) -> int:
        return 4 * len(MARKERS)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        markers = batch.markers[questions.documents]  # (questions, phrases, markers)
        dependants = self._of_dependants(batch, questions)  # (questions, phrases, markers)
        others = dependants.sum(dim=1, keepdim=True) > dependants
        return torch.cat([markers, dependants, questions.select(batch.markers)[:, None].expand_as(markers), others], 2)

    def describe_outside(self, batch: DocumentBatch, questions: Questions) -> Tensor:
        target = questions.select(batch.markers)  # (questions, markers)
        nothing = torch.zeros_like(target)
        features = torch.cat([nothing, nothing, target, self._of_dependants(batch, questions).any(dim=1)], dim=1)
        return features[:, None].expand(-1, FIRST_PHRASE, -1)

    @staticmethod
    def _of_dependants(batch: DocumentBatch, questions: Questions) -> Tensor:
        is_child = batch.heads[questions.documents] == questions.phrases[:, None]  # (questions, phrases)
        return batch.markers[questions.documents] & is_child[:, :, None]
