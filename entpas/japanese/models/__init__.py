"""The three models of the paper, each of which adds to the one before it, and one that reads twice."""

from entpas.japanese.models.base import BaseModel
from entpas.japanese.models.entity_centric import EntityCoreferenceModel, JointModel
from entpas.japanese.models.two_pass import TwoPassModel

__all__ = ["BaseModel", "EntityCoreferenceModel", "JointModel", "TwoPassModel"]
