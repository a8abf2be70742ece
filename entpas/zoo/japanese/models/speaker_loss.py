"""What training minimises for the speakers."""

from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot

from entpas.japanese.inference.candidates import NONE
from entpas.japanese.inference.turn_taking import TURN_KINDS, possible_states, turn_kinds
from entpas.zoo.japanese.models.losses import distillation_loss, likelihood_loss
from entpas.zoo.japanese.modules.speaker_scorer import SpeakerScores

_RIVALS = 5
"""How many entities that do not take part in a document's quotes compete with those that do."""


class GoldSpeakers(NamedTuple):
    """The arrays of `label_quotes`, for a batch."""

    speech: Tensor  # (documents, quotes, 2)
    voices: Tensor  # (documents, quotes, 2, candidates)
    entities: Tensor  # (documents, candidates)


class TeacherSpeakers(NamedTuple):
    """The first fields of a teacher's `SpeakerScores`."""

    speech: Tensor
    voices: Tensor
    turns: Tensor


def speaker_loss(scores: SpeakerScores, gold: GoldSpeakers) -> Tensor:
    is_labelled, voices = gold.speech.any(dim=2), gold.voices & scores.voices.isfinite()
    is_speech = gold.speech[:, :, 1]
    loss = binary_cross_entropy_with_logits(scores.speech[is_labelled], is_speech[is_labelled].float(), reduction="sum")
    loss = loss + likelihood_loss(scores.draft, voices)
    for row in voices.flatten(1).any(dim=1).nonzero()[:, 0]:
        spoken = is_speech[row]
        loss = loss + _turn_loss(scores.turns[row, spoken], voices[row, spoken])
        loss = loss + _likeness_loss(scores.likeness[row], voices[row, :, 0])
        loss = loss + sequence_loss(
            scores.voices[row, spoken], scores.turns[row, spoken], voices[row, spoken], gold.entities[row]
        )
    return loss


def taught_speaker_loss(scores: SpeakerScores, teacher: TeacherSpeakers, mask: Tensor) -> Tensor:
    """A student's chain follows its teacher's where the scores that it is made of do."""
    loss = binary_cross_entropy_with_logits(
        scores.speech[mask], teacher.speech[mask].float().sigmoid(), reduction="sum"
    )
    spoken = mask & (teacher.speech > 0)
    for voices in (scores.draft, scores.voices):
        loss = loss + distillation_loss(voices[spoken], teacher.voices[spoken])
    follows = spoken & (spoken.cumsum(dim=1) > 1)
    return loss + distillation_loss(scores.turns[follows], teacher.turns[follows])


def _turn_loss(turns: Tensor, gold: Tensor) -> Tensor:
    """Of each turn alone, which teaches who answers whom even while the names are in doubt."""
    is_same = gold[1:].float() @ gold[:-1].float().transpose(1, 2) > 0  # (quotes - 1, role, role in the quote before)
    roles = torch.where(is_same[:, :, 0], 0, torch.where(is_same[:, :, 1], 1, 2))
    is_known = gold.any(dim=2).all(dim=1)
    kinds = one_hot(3 * roles[:, 0] + roles[:, 1], TURN_KINDS).bool()
    return likelihood_loss(turns[1:], kinds & (is_known[1:] & is_known[:-1])[:, None])


def _likeness_loss(likeness: Tensor, speakers: Tensor) -> Tensor:
    """Each quote counts once, however many others there are."""
    is_known = speakers.any(dim=1)
    likeness, speakers = likeness[is_known][:, is_known], speakers[is_known].float()
    losses = binary_cross_entropy_with_logits(likeness, (speakers @ speakers.t() > 0).float(), reduction="none")
    return losses.triu(diagonal=1).sum() * 2 / max(len(losses) - 1, 1)


def sequence_loss(voices: Tensor, turns: Tensor, gold: Tensor, entities: Tensor) -> Tensor:
    """The negative log likelihood of one document's voices under the chain that `choose_voices` decodes.

    `voices` and `gold` are (quotes, 2, candidates). A voice with no right column may be anyone.
    """
    members = one_hot(entities, len(entities)).float()  # (candidates, entities)
    chances, is_right = voices.softmax(dim=2) @ members, gold.float() @ members > 0  # each (quotes, 2, entities)
    takes_part = is_right.any(dim=1).any(dim=0)
    takes_part[NONE] = True
    rivals = chances.amax(dim=(0, 1)).masked_fill(takes_part, -1).topk(min(_RIVALS, len(entities))).indices
    cast = takes_part.index_fill(0, rivals, True).nonzero()[:, 0]

    def of_pairs(by_role: Tensor) -> Tensor:
        return (by_role[:, 0, cast, None] * by_role[:, 1, None, cast]).flatten(1)  # (quotes, states)

    is_possible = torch.from_numpy(possible_states(cast.cpu().numpy())).to(cast.device).flatten()
    agrees = of_pairs(is_right | ~is_right.any(dim=2, keepdim=True)) & is_possible
    agrees |= ~agrees.any(dim=1, keepdim=True) & is_possible  # The labels have someone speak to themselves.
    states = of_pairs(chances + 1e-9)
    # All sequences, and those that agree with the labels, are summed side by side. Shape: (quotes, 2, states)
    states = torch.stack([states * is_possible, states * agrees], dim=1)
    kinds = _kinds(len(cast)).to(cast.device)
    steps = turns.softmax(dim=1).add(1e-9).unbind()
    weights, log_totals = states[0], states.new_zeros(2)
    for step, state in zip(steps[1:], states[1:].unbind(), strict=True):
        totals = weights.sum(dim=1, keepdim=True)
        log_totals = log_totals + totals[:, 0].log()
        weights = step @ (weights / totals @ kinds).view(2, TURN_KINDS, -1) * state
    log_totals = log_totals + weights.sum(dim=1).log()
    return log_totals[0] - log_totals[1]


@cache
def _kinds(size: int) -> Tensor:
    """Whether a pair of states is of a kind of turn. Shape: (states, TURN_KINDS * states)"""
    kinds = turn_kinds(np.arange(size), np.arange(size))
    return torch.from_numpy(kinds[:, None] == np.arange(TURN_KINDS)[:, None]).float().flatten(1)
