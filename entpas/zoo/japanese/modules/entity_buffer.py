"""Section 6: an embedding for each entity met so far."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from entpas.japanese.inference.candidates import AUTHOR, FIRST_PHRASE, NONE, READER


@dataclass(frozen=True)
class Entities:
    """The buffers of a batch at one time. An entity lives in the slot of its first mention's column."""

    hidden: Tensor  # (documents, candidates, entity_dim), zero in a slot with no entity
    cell: Tensor  # (documents, candidates, entity_dim)
    slots: Tensor  # (documents, candidates), each candidate's entity; NONE, which stays zero, if it has none

    def of_candidates(self, documents: Tensor) -> Tensor:
        """Shape: (len(documents), candidates, entity_dim)"""
        return nn.functional.embedding(
            self.slots[documents] + documents[:, None] * self.slots.size(1), self.hidden.flatten(0, 1)
        )


class EntityBuffer(nn.Module):
    """The weights that update and read `Entities`. With `num_cases`, zero arguments can update them too.

    An entity has the size of a phrase, since equation 13 multiplies the two.
    """

    def __init__(self, phrase_dim: int, hidden_dim: int = 100, num_cases: int = 0) -> None:
        super().__init__()
        self.lstm = nn.LSTMCell(phrase_dim, phrase_dim)
        self.case_maps = nn.ModuleList(nn.Linear(phrase_dim, phrase_dim, bias=False) for _ in range(num_cases))
        self.no_antecedent = nn.Sequential(
            nn.Linear(2 * phrase_dim, hidden_dim), nn.Tanh(), nn.Linear(hidden_dim, 1, bias=False)
        )

    def start(self, candidates: Tensor) -> Entities:
        """A buffer that holds the author and the reader. `candidates` is (documents, candidates, phrase_dim)."""
        zeros = torch.zeros_like(candidates)
        entities = Entities(zeros, zeros, torch.full(zeros.shape[:2], NONE, device=zeros.device))
        documents = torch.arange(len(candidates), device=zeros.device)
        for speaker in (AUTHOR, READER):
            entities.slots[:, speaker] = speaker
            entities = self._update(entities, documents, entities.slots[:, speaker].clone(), candidates[:, speaker])
        return entities

    def score_antecedents(self, entities: Entities, documents: Tensor, mentions: Tensor) -> Tensor:
        """Equations 13 and 14. `mentions` is (mentions, phrase_dim). Shape: (mentions, candidates)"""
        hidden = entities.hidden.index_select(0, documents)  # (mentions, slots, entity_dim)
        by_slot = (hidden * mentions[:, None]).sum(dim=2)  # (mentions, slots)
        none = self.no_antecedent(torch.cat([mentions, hidden.sum(dim=1)], dim=1))  # (mentions, 1)
        return torch.cat([none, by_slot.gather(1, entities.slots[documents, NONE + 1 :])], dim=1)

    def add_mentions(
        self, entities: Entities, documents: Tensor, position: int, mentions: Tensor, antecedents: Tensor
    ) -> Entities:
        """Equation 11: each mention joins its antecedent's entity, or starts one from zero."""
        column = FIRST_PHRASE + position
        joined = entities.slots[documents, antecedents].masked_fill(antecedents == NONE, column)  # (mentions,)
        slots = entities.slots.clone()
        slots[documents, column] = joined
        return self._update(replace(entities, slots=slots), documents, joined, mentions)

    def add_zero_arguments(
        self, entities: Entities, documents: Tensor, predicates: Tensor, arguments: Tensor
    ) -> Entities:
        """Equation 12, a case at a time. `arguments` is (predicates, cases), with NONE where none is omitted."""
        slots = entities.slots[documents[:, None], arguments]  # (predicates, cases)
        for case_map, case_slots in zip(self.case_maps, slots.unbind(dim=1), strict=True):
            (rows,) = (case_slots != NONE).nonzero(as_tuple=True)
            if len(rows):
                entities = self._update(entities, documents[rows], case_slots[rows], case_map(predicates[rows]))
        return entities

    def _update(self, entities: Entities, documents: Tensor, slots: Tensor, inputs: Tensor) -> Entities:
        where = (documents, slots)
        hidden, cell = self.lstm(inputs, (entities.hidden[where], entities.cell[where]))
        hidden, cell = hidden.to(entities.hidden.dtype), cell.to(entities.cell.dtype)  # autocast may have halved them
        return Entities(entities.hidden.index_put(where, hidden), entities.cell.index_put(where, cell), entities.slots)
