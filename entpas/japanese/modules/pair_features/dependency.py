import torch
from torch import Tensor

from entpas.japanese.dataset_readers.knp_reader import DEPENDENCY_TYPES
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions

_RELATIONS = 5
_DISTANCE_BOUNDS = (-2, -1, 1, 2, 4, 8)


@PairFeature.register("dependency")
class DependencyFeature(PairFeature):
    """How the two stand in the parse, and how many phrases apart. The paper has no such clue.

    It shows coreference the appositions and the X is Y sentences, which no string match finds.
    """

    def get_output_dim(self) -> int:
        return _RELATIONS + 2 * len(DEPENDENCY_TYPES) + len(_DISTANCE_BOUNDS)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        target, target_head = questions.phrases[:, None], questions.select(batch.heads)[:, None]  # (questions, 1)
        heads = batch.heads[questions.documents]  # (questions, phrases)
        grandparents = heads.gather(1, heads.clamp(min=0)).masked_fill(heads < 0, -1)
        is_child = heads == target
        is_sibling = (heads == target_head) & (heads >= 0)
        is_uncle = (heads == grandparents.gather(1, target)) & (heads >= 0)
        relations = [is_child, batch.positions == target_head, is_sibling, grandparents == target, is_uncle]
        # (questions, phrases, dependency types)
        types = torch.nn.functional.one_hot(batch.dependencies[questions.documents], len(DEPENDENCY_TYPES)).bool()
        distances = (target - batch.positions)[:, :, None] <= target.new_tensor(_DISTANCE_BOUNDS)
        return torch.cat([torch.stack(relations, dim=2), types, types & is_child[:, :, None], distances], dim=2)
