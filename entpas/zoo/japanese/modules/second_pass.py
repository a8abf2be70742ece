"""Evidence for a second look at the arguments."""

import torch
from torch import Tensor, nn

from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions
from entpas.zoo.japanese.modules.entity_evidence import without_tiny

_FIXED_GROUPS = 5
_KEY_DIM = 32
_MOST_ROLES = 2.0  # so that a long document looks like a short one


class SecondPass(nn.Module):
    """For each predicate and candidate, the roles that a first pass gave the candidate's entity elsewhere.

    They are gathered from groups of predicates: itself, its head, its dependants, all earlier ones, all later ones,
    and those that it attends to. With `verbs_apart`, a verb gathers from verbs alone, so no noun need be asked for it.
    """

    def __init__(
        self, phrase_dim: int, num_cases: int, output_dim: int, num_heads: int, verbs_apart: bool = False
    ) -> None:
        super().__init__()
        self._num_heads, self._verbs_apart = num_heads, verbs_apart
        self.attention = nn.Linear(phrase_dim, 2 * num_heads * _KEY_DIM)
        self.output = nn.Linear((_FIXED_GROUPS + num_heads) * num_cases, output_dim, bias=False)

    def forward(
        self, batch: DocumentBatch, encoding: Encoding, links: Tensor, predicates: Questions, roles: Tensor
    ) -> Tensor:
        """`links` is (documents, candidates, candidates) and `roles` (documents, phrases, cases, candidates).

        Returns the input of `output`. Shape: (predicates, candidates, clues)
        """
        same_entity = links + links.transpose(1, 2) + torch.eye(links.size(1), device=links.device)
        roles = (roles.flatten(1, 2) @ same_entity).view_as(roles)  # (documents, phrases, cases, candidates)
        groups = self._groups(batch, encoding)  # (documents, phrases, groups, phrases)
        if self._verbs_apart:
            groups = groups * (batch.is_verb[:, None] | ~batch.is_verb[:, :, None])[:, :, None]
        gathered = (groups.flatten(1, 2) @ roles.flatten(2)).view(*groups.shape[:2], -1, roles.size(3))
        return predicates.narrow(predicates.select(gathered), dim=2).transpose(1, 2).clamp(max=_MOST_ROLES)

    def _groups(self, batch: DocumentBatch, encoding: Encoding) -> Tensor:
        positions = batch.positions
        is_head = batch.heads[:, :, None] == positions  # (documents, phrases, phrases)
        itself, earlier = positions[:, None] == positions, positions[:, None] > positions
        fixed = [group.expand_as(is_head) for group in (itself, is_head, is_head.transpose(1, 2), earlier, earlier.t())]
        projected = self.attention(encoding.candidates[:, FIRST_PHRASE:])
        # Each is (documents, phrases, heads, key_dim). An export of `unflatten` would freeze the other sizes.
        queries, keys = projected.reshape(*batch.heads.shape, 2, self._num_heads, _KEY_DIM).unbind(dim=2)
        affinities = (queries.transpose(1, 2) @ keys.permute(0, 2, 3, 1)).transpose(1, 2) / _KEY_DIM**0.5
        attended = affinities.masked_fill(~batch.phrase_mask[:, None, None], -1e4).softmax(dim=3)
        attended = without_tiny(attended)
        return torch.cat([torch.stack(fixed, dim=2).to(attended.dtype), attended], dim=2)
