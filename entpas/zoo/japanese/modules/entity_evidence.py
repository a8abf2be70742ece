"""For the second pass: what the first found out about each candidate's whole entity.

A long document mentions its people again and again, and any mention is a right answer. So a candidate is described by
the mean of its entity's mentions, by the roles that the entity played in the predicates just before, and by whether
the layout points at any mention of it.
"""

import torch
from torch import Tensor, nn

from entpas.japanese.inference.candidates import FIRST_PHRASE, NONE
from entpas.japanese.inference.features.voices import PLACES, POINTERS
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions

_GROUPS = 7  # the predicate itself, and those of `_groups`
_DOUBLINGS = 4  # so chains of up to 31 links are followed
_FADING = 0.7


class EntityEvidence(nn.Module):
    """Its maps start at zero, so it can be added to a trained model."""

    def __init__(self, phrase_dim: int, num_cases: int, output_dim: int) -> None:
        super().__init__()
        self.entity_map = nn.Linear(phrase_dim, output_dim, bias=False)
        self.output = nn.Linear(_GROUPS * num_cases + len(POINTERS), output_dim, bias=False)
        nn.init.zeros_(self.entity_map.weight)
        nn.init.zeros_(self.output.weight)

    def forward(
        self, batch: DocumentBatch, encoding: Encoding, same_entity: Tensor, predicates: Questions, roles: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`same_entity` is of `follow_links`, and `roles` has the first pass's answers, as `SecondPass` takes them.

        Returns the mapped entities, (documents, candidates, output_dim), and the input of `output`,
        (predicates, candidates, clues).
        """
        entities = (same_entity / same_entity.sum(dim=2, keepdim=True)) @ encoding.candidates
        roles = (roles.flatten(1, 2) @ same_entity).view_as(roles)  # (documents, phrases, cases, candidates)
        verbs = batch.is_verb.any(dim=0).nonzero().squeeze(1)  # No other column of the groups has any weight.
        gathered = _groups(batch, verbs).flatten(1, 2) @ roles.index_select(1, verbs).flatten(2)
        gathered = gathered.view(roles.size(0), roles.size(1), -1, roles.size(3))
        pointers = predicates.select(batch.pointers)  # (predicates, pointers)
        rows = predicates.documents[:, None] * same_entity.size(1) + FIRST_PHRASE + pointers
        pointed = nn.functional.embedding(rows, same_entity.flatten(0, 1))
        # Each is (predicates, clues, candidates).
        clues = [predicates.narrow(part, dim=2) for part in (*map(predicates.select, (roles, gathered)), pointed)]
        clues[2] = (clues[2] * (pointers >= 0)[:, :, None]).to(gathered.dtype)
        return self.entity_map(entities), torch.cat(clues, dim=1).transpose(1, 2)


def without_tiny(probabilities: Tensor, least: float = 1e-7) -> Tensor:
    """Products of tiny numbers are very slow on a CPU."""
    return probabilities.masked_fill(probabilities < least, 0.0)


def follow_links(links: Tensor) -> Tensor:
    """The chance that two candidates' chains of links end at the same first mention. Shape: as `links`"""
    itself = torch.eye(links.size(1), device=links.device)
    opens_entity = 1 - links[:, :, NONE + 1 :].sum(dim=2)  # (documents, candidates)
    reach = itself + links
    for _ in range(_DOUBLINGS):
        links = without_tiny(links, 1e-4)
        links = links @ links
        reach = reach + reach @ links
    firsts = (reach * opens_entity[:, None]).masked_fill(reach < 1e-4, 0.0)
    return torch.maximum(firsts @ firsts.transpose(1, 2), itself)


def _groups(batch: DocumentBatch, verbs: Tensor) -> Tensor:
    """For each phrase, weights on the verbs near it. Shape: (documents, phrases, groups, verbs)"""

    def of_verbs(by_phrase: Tensor) -> Tensor:
        return by_phrase.index_select(1, verbs)[:, None]

    is_verb = batch.is_verb  # (documents, phrases)
    so_far = is_verb.long().cumsum(dim=1)
    # (documents, phrases, verbs) from here on; the verb just before a phrase is 1 back
    back = (so_far - is_verb.long())[:, :, None] - of_verbs(so_far) + 1
    fading = (back > 0) * (1 - _FADING) * _FADING ** (back.clamp(1, 20) - 1).float()
    utterance, speaker = (batch.places[:, :, PLACES.index(name)] for name in ("utterance", "speaker"))
    same_voice = (utterance[:, :, None] == of_verbs(utterance)) | (
        (speaker[:, :, None] == of_verbs(speaker)) & of_verbs(speaker >= 0)
    )
    ends_sentence_before = (batch.sentences[:, :, None] - 1 == of_verbs(batch.sentences)) & of_verbs(batch.heads < 0)
    is_next = of_verbs(so_far) == so_far[:, :, None] + 1
    groups = [back == 1, back == 2, is_next, ends_sentence_before, fading * same_voice, fading * ~same_voice]
    return torch.stack([group.float() * of_verbs(is_verb) for group in groups], dim=2)
