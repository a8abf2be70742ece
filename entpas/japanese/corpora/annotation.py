"""A corpus's answers for a document. Unlike an analysis, it may accept several for one question."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from entpas.japanese.analysis import Argument, Entity, Referent

COREFERENCE = "="


@dataclass(frozen=True)
class GoldArguments:
    """The answers for one case of one predicate."""

    tagged: tuple[Argument, ...]
    """What the tags name. If there is any, giving no argument is a miss."""
    accepted: tuple[Argument, ...]
    """Those, the rest of their chains, and near matches (≒)."""


@dataclass(frozen=True)
class GoldAntecedents:
    """The earlier phrases, and the author or reader, that one phrase corefers with."""

    identical: frozenset[Referent]
    """If there is any, giving no antecedent is a miss."""
    accepted: frozenset[Referent]
    """Those, and near matches (≒)."""


class GoldQuote(NamedTuple):
    """A quote that is speech or thought. A speaker of None is unknown."""

    phrases: range
    speaker: Referent | None
    addressee: Referent | None
    is_for_nobody: bool = False
    """Whether an addressee of None means nobody, and is not just unknown."""


@dataclass(frozen=True)
class Annotation:
    cases: tuple[str, ...]
    arguments: dict[tuple[int, str], GoldArguments]
    """By predicate and case."""
    antecedents: dict[int, GoldAntecedents]
    entities: tuple[Entity, ...]
    is_tagged: bool
    """False for a document with no relation at all, which is taken as not annotated."""
    unknown: frozenset[tuple[int, str]] = frozenset()
    """The questions that the corpus leaves open, by phrase and case or `COREFERENCE`. They add no loss and no count."""
    quotes: tuple[GoldQuote, ...] | None = None
    """None where the corpus does not say which quotes are speech."""

    def to_json(self) -> dict[str, Any]:
        """The tagged answers, which `allennlp evaluate` writes beside its predictions."""
        arguments = [
            {"predicate": predicate, **argument.to_json()}
            for (predicate, _), gold in self.arguments.items()
            for argument in gold.tagged
        ]
        return {"arguments": arguments, "entities": [entity.to_json() for entity in self.entities]}
