"""The clue that keeps two of a kind apart, though their strings match: A社 and B社, or a man and a woman."""

import torch
from torch import Tensor

from entpas.japanese.inference.features.grammar import GRAMMAR
from entpas.japanese.inference.features.modifiers import MODIFIERS
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions, for_speakers
from entpas.zoo.japanese.modules.pair_layer import PairFeature

_TRAITS = [GRAMMAR.index(cue) for cue in ("plural", "woman", "man")]


@PairFeature.register("wording")
class WordingFeature(PairFeature):
    """Whether two mentions have the same modifiers, number and sex, and whether only one of them has any."""

    def get_output_dim(self) -> int:
        return 4 * len(MODIFIERS) + 3 * len(_TRAITS)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        modifiers, traits = for_speakers(batch.modifiers), for_speakers(batch.grammar)[:, :, _TRAITS]
        # The target's are (questions, 1, size), and the candidates' (questions, phrases, size).
        own, others = questions.select(modifiers)[:, None], questions.of_candidates(modifiers)
        has, have = own != 0, others != 0
        clues = [has & (own == others), has & have & (own != others), has & ~have, have & ~has]
        has, have = questions.select(traits)[:, None], questions.of_candidates(traits)
        return torch.cat([*clues, has & have, has & ~have, have & ~has], dim=2)
