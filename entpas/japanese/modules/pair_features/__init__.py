"""Clues about a target phrase and a candidate. A scorer takes any set of them, by name, in Jsonnet."""

from entpas.japanese.modules.pair_features import (  # noqa: F401  (importing registers them)
    affinity,
    dependency,
    markers,
    path,
    preference,
    salience,
    sentence_distance,
    string_match,
    synonym,
    valency,
)
from entpas.japanese.modules.pair_features.pair_feature import PairFeature

__all__ = ["PairFeature"]
