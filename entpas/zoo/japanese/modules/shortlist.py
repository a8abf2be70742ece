"""A cheap score of every pair, which picks the few candidates that get the dear one (as in Lee et al. 2018)."""

import torch
from torch import Tensor, nn

from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.japanese.inference.features.string_match import StringMatch
from entpas.japanese.inference.features.voices import POINTERS
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions

WARM_UP_STEPS = 500
_KEY_DIM = 48
_DISTANCE_BOUNDS = (-40, -16, -8, -4, -2, -1, 0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)
_FARTHEST = 130
_RELATIONS = 3
_CLUE_SCALE = 5.0  # A few plain weights must grow as fast as a whole layer does.


class Shortlist(nn.Module):
    """Scores a pair by one dot product, and by weights that the target gives to distances, the parse and the layout.

    It learns from the right answers and from the dear scores, and leaves nothing out until it has had `WARM_UP_STEPS`.
    So it can be added to a trained model. Each question keeps `size` phrases, and always none and the exophors.
    """

    def __init__(self, phrase_dim: int, size: int) -> None:
        super().__init__()
        self._size = size
        self._parts = [_KEY_DIM, len(_DISTANCE_BOUNDS) + 1, _RELATIONS, len(POINTERS)]
        self.target_map = nn.Sequential(nn.Linear(phrase_dim, 128), nn.ReLU(), nn.Linear(128, sum(self._parts)))
        self.candidate_map = nn.Sequential(nn.Linear(phrase_dim, 128), nn.ReLU(), nn.Linear(128, _KEY_DIM))
        self.match_weights = nn.Parameter(torch.zeros(len(StringMatch._fields)))
        distances = torch.arange(-_FARTHEST, _FARTHEST + 1)
        self.steps: Tensor
        self.register_buffer("steps", torch.tensor(0))
        self.buckets: Tensor
        self.register_buffer("buckets", torch.bucketize(distances, torch.tensor(_DISTANCE_BOUNDS)), persistent=False)

    def forward(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> tuple[Questions, Tensor]:
        """The questions with their shortlists, and the cheap scores. Shape: (questions, phrases)"""
        phrases = encoding.candidates[:, FIRST_PHRASE:].detach().float()  # The encoder serves the dear scores alone.
        queries, *tables = self.target_map(phrases).split(self._parts, dim=2)
        by_distance, by_relation, by_pointer = map(questions.select, tables)  # each (questions, weights)
        products = questions.select(queries @ self.candidate_map(phrases).transpose(1, 2)) / _KEY_DIM**0.5

        # (questions, phrases) from here on
        target, head = questions.phrases[:, None], questions.select(batch.heads)[:, None]
        heads = batch.heads[questions.documents]
        clues = by_distance.gather(1, self.buckets[(target - batch.positions).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST])
        for number, is_related in enumerate((heads == target, batch.positions == head, heads == head)):
            clues = clues + is_related.to(clues.dtype) * by_relation[:, number, None]
        pointers = questions.select(batch.pointers)  # (questions, pointers)
        clues = clues.scatter_add(1, pointers.clamp(min=0), by_pointer * (pointers >= 0))
        matches = questions.select(batch.string_matches).flatten(0, 1).float() @ self.match_weights[:, None]
        scores = products + clues + _CLUE_SCALE * matches.view_as(clues)
        scores = scores.float().masked_fill(~questions.mask[:, FIRST_PHRASE:], -1e4)
        if self.training:
            self.steps += 1
        if self.steps < WARM_UP_STEPS:
            return questions, scores
        kept = scores.topk(scores[:, : self._size].size(1), dim=1).indices  # Python's min would not export.
        return questions.narrowed_to(kept), scores
