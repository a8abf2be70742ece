import torch
from torch import Tensor

from entpas.japanese.dataset_readers.markers import MARKERS
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions

_ROLE_MARKERS = [MARKERS.index(marker) for marker in ("topic", "が", "を", "は")]


@PairFeature.register("salience")
class SalienceFeature(PairFeature):
    """How much the text is about the candidate: its place, its repeats, and the topics since. Not in the paper."""

    def get_output_dim(self) -> int:
        return 7 + 3 * len(_ROLE_MARKERS)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        words, mentions = batch.word_keys, batch.is_mention
        # (documents, phrases, phrases)
        repeats = (words[:, :, None] == words[:, None]) & mentions[:, :, None] & mentions[:, None]
        is_root = (batch.heads < 0) & batch.phrase_mask
        roles = batch.markers[:, :, _ROLE_MARKERS].float()  # (documents, phrases, role markers)
        by_phrase = [
            batch.sentences == 0,
            is_root,
            is_root.gather(1, batch.heads.clamp(min=0)) & ~is_root,
            repeats.sum(dim=2) > 1,
            repeats.sum(dim=2) > 2,
            repeats.tril(diagonal=-1).any(dim=2),
        ]
        fixed = torch.cat([torch.stack(by_phrase, dim=2), repeats.float() @ roles > 0], dim=2)
        so_far = roles.cumsum(dim=1)  # (documents, phrases, role markers)
        between = questions.select(so_far - roles)[:, None] - so_far[questions.documents]
        same_as_target = words[questions.documents] == questions.select(words)[:, None]
        return torch.cat([fixed[questions.documents], between > 0, between > 1, same_as_target[:, :, None]], dim=2)
