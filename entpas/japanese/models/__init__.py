"""The three models of the paper. Each adds to the one before it."""

from entpas.japanese.models.base import BaseModel
from entpas.japanese.models.entity_centric import EntityCoreferenceModel, JointModel

__all__ = ["BaseModel", "EntityCoreferenceModel", "JointModel"]
