"""The paper's tagger, and a model that picks spans."""

from entpas.zoo.ello.models.sacre import Sacre
from entpas.zoo.ello.models.span_model import SpanModel

__all__ = ["Sacre", "SpanModel"]
