"""The baselines of section 4.1. `entpas crossval` runs them."""

from entpas.zoo.ello.baselines.crf import CrfBaseline
from entpas.zoo.ello.baselines.rules import Baseline, MajorityBaseline, PreviousSentenceBaseline

__all__ = ["Baseline", "CrfBaseline", "MajorityBaseline", "PreviousSentenceBaseline"]
