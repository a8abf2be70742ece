"""The counts behind an F-measure."""

from typing import NamedTuple


class Tally(NamedTuple):
    """The two fractions that make an F-measure."""

    right_predicted: float = 0
    predicted: float = 0
    right_gold: float = 0
    gold: float = 0

    @classmethod
    def total(cls, *tallies: "Tally") -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))

    @classmethod
    def of_sets(cls, predicted: set, gold: set) -> "Tally":
        return cls(len(predicted & gold), len(predicted), len(predicted & gold), len(gold))

    @property
    def precision(self) -> float:
        return self.right_predicted / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.right_gold / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0


HIT = Tally(1, 1, 1, 1)
FALSE_ALARM = Tally(predicted=1)
MISS = Tally(gold=1)
