"""What the text says of each candidate as the speaker or the addressee of each quote."""

from dataclasses import dataclass

import torch
from torch import Tensor

from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.japanese.inference.features.grammar import GRAMMAR
from entpas.japanese.inference.features.markers import MARKERS
from entpas.japanese.inference.features.quotes import VERBS
from entpas.japanese.inference.features.voices import CUES, PLACES
from entpas.zoo.japanese.modules.batch import DocumentBatch, for_speakers

NUM_ROLES = 3
"""A verb's first cases: ガ, ヲ and ニ."""
_NEIGHBOURS = (-2, -1, 0, 1, 2)
_GAPS = (-2, -1, 0, 1, 2, 3)
_RANKS = (1, 2, 3)
_FADINGS = (0.9, 0.98)
NUM_CLUES = (
    2 * len(_NEIGHBOURS) + 2 * len(_GAPS) + 4 * len(_RANKS) + 4 * len(_FADINGS) + 12 + 7 + NUM_ROLES * len(VERBS)
)


@dataclass(frozen=True)
class Quotes:
    """The quotes of a batch."""

    starts: Tensor  # (documents, quotes, 1)
    stops: Tensor  # (documents, quotes, 1)
    verbs: Tensor  # (documents, quotes, VERBS)
    cues: Tensor  # (documents, quotes, NUM_QUOTE_CUES)
    grammar: Tensor  # (documents, phrases, GRAMMAR)
    inside: Tensor  # (documents, quotes, phrases)

    @classmethod
    def of(cls, batch: DocumentBatch) -> "Quotes":
        spans, verbs, cues, grammar = map(
            for_speakers, (batch.quote_spans, batch.quote_verbs, batch.quote_cues, batch.grammar)
        )
        starts, stops = spans.split(1, dim=2)
        inside = (starts <= batch.positions) & (batch.positions < stops)
        return cls(starts, stops, verbs, cues, grammar, inside)

    @property
    def mask(self) -> Tensor:
        """Shape: (documents, quotes)"""
        return self.starts[:, :, 0] >= 0

    @property
    def offsets(self) -> Tensor:
        """How many quotes after each quote another stands. Shape: (quotes, quotes)"""
        numbers = torch.arange(self.starts.size(1), device=self.starts.device)
        return numbers - numbers[:, None]

    def of_neighbour(self, by_quote: Tensor, offset: int) -> Tensor:
        """For each quote, the row of the one that many after it, or zeros. Shape: (documents, quotes, size)"""
        return ((self.offsets == offset) & self.mask[:, None]).to(by_quote.dtype) @ by_quote


def describe_candidates(batch: DocumentBatch, quotes: Quotes, roles: Tensor) -> Tensor:
    """`roles` has the probabilities of the arguments. Shape: (documents, quotes, NUM_CLUES, candidates)"""

    def marked(*markers: str) -> Tensor:
        return batch.markers[:, None, :, [MARKERS.index(marker) for marker in markers]].any(dim=3)

    # Each is (documents, 1, phrases).
    is_mention, is_quoted = batch.is_mention[:, None], quotes.inside.any(dim=1, keepdim=True)
    is_called = quotes.grammar[:, None, :, GRAMMAR.index("call")] & is_mention
    is_narrated = is_mention & ~is_quoted
    is_subject, is_topic = (
        is_narrated & marked("は", "が", "も") & ~marked("に", "と", "で"),
        is_narrated & marked("topic"),
    )
    is_first_person = batch.cues[:, None, :, CUES.index("first person")]

    # Each clue is (documents, quotes, phrases).
    clues = []
    for offset in _NEIGHBOURS:
        is_inside = quotes.of_neighbour(quotes.inside.float(), offset) > 0
        clues += [is_inside & is_called, is_inside & is_mention & ~is_called]
    begun = ((quotes.starts <= batch.positions) & quotes.mask[:, :, None]).long().sum(dim=1, keepdim=True)
    gaps = begun - quotes.offsets[0][:, None]  # 0 for the narration just before the quote, and 1 just after
    for gap in _GAPS:
        clues += [(gaps == gap) & is_subject, (gaps == gap) & is_narrated]
    is_before, is_after = batch.positions < quotes.starts, batch.positions >= quotes.stops
    for is_kind in (is_subject, is_topic):
        for ranks in _ranks(is_kind, is_before, is_after):
            clues += [is_kind & (ranks == rank) for rank in _RANKS]
    paragraphs = batch.places[:, :, PLACES.index("paragraph")]
    for places, apart in ((batch.sentences, 0), (paragraphs, 0), (paragraphs, 1)):
        first, last = (
            places.gather(1, edge[:, :, 0].clamp(min=0))[:, :, None] for edge in (quotes.starts, quotes.stops - 1)
        )
        for is_near in (is_before & (places[:, None] == first - apart), is_after & (places[:, None] == last + apart)):
            clues += [is_near & is_subject, is_near & is_narrated]
    distances = torch.maximum(quotes.starts - batch.positions, batch.positions - quotes.stops).clamp(0, 150).float()
    for fading in _FADINGS:
        for is_side in (is_before, is_after):
            clues += [fading**distances * (is_side & is_kind).float() for is_kind in (is_subject, is_narrated)]
    for is_kind in (
        is_mention,
        is_subject,
        is_topic,
        is_called & is_quoted,
        marked("name"),
        is_narrated,
        is_narrated & is_first_person,
    ):
        clues.append(is_kind.expand_as(quotes.inside))
    of_phrases = torch.nn.functional.pad(torch.stack([clue.float() for clue in clues], dim=2), (FIRST_PHRASE, 0))

    is_verb = (quotes.verbs.flatten(1)[:, :, None] == batch.positions).float()  # (documents, quotes * VERBS, phrases)
    of_verbs = is_verb @ roles[:, :, :NUM_ROLES].flatten(2)
    return torch.cat([of_phrases, of_verbs.reshape(*quotes.verbs.shape[:2], -1, roles.size(3))], dim=2)


def _ranks(is_kind: Tensor, is_before: Tensor, is_after: Tensor) -> tuple[Tensor, Tensor]:
    """1 for the nearest phrase of a kind before a quote, 2 for the next, and so on. Then likewise after it."""
    before, after = (is_kind & is_before).long(), (is_kind & is_after).long()
    return (before.sum(dim=2, keepdim=True) - before.cumsum(dim=2) + 1) * before, after.cumsum(dim=2) * after
