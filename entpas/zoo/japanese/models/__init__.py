"""The three models of the paper, each of which adds to the one before it, and one that reads twice."""

from entpas.zoo.japanese.models.base import BaseModel
from entpas.zoo.japanese.models.entity_centric import EntityCoreferenceModel, JointModel
from entpas.zoo.japanese.models.two_pass import TwoPassModel

__all__ = ["BaseModel", "EntityCoreferenceModel", "JointModel", "TwoPassModel"]
