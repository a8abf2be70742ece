"""The paper's tagger, and a model that picks spans."""

from entpas.ello.models.sacre import Sacre
from entpas.ello.models.span_model import SpanModel

__all__ = ["Sacre", "SpanModel"]
