"""The baselines of section 4.1. `entpas crossval` runs them."""

from entpas.ello.baselines.baseline import Baseline
from entpas.ello.baselines.crf import CrfBaseline
from entpas.ello.baselines.rules import MajorityBaseline, PreviousSentenceBaseline

__all__ = ["Baseline", "CrfBaseline", "MajorityBaseline", "PreviousSentenceBaseline"]
