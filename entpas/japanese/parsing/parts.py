"""Stages that users choose by name, as in `preprocessor={"splitter": {"type": "rules", "max_length": 150}}`."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from entpas.errors import ModelError

_Part = TypeVar("_Part", bound="Part")
_Kind = TypeVar("_Kind", bound=type)


class Part:
    """A subclass is a kind of stage, and has its own `registered` implementations. The first is its default."""

    registered: ClassVar[dict[str, type]]

    @classmethod
    def register(cls, name: str) -> Callable[[_Kind], _Kind]:
        def add(implementation: _Kind) -> _Kind:
            cls.registered[name] = implementation
            return implementation

        return add

    @classmethod
    def choose(cls: type[_Part], choice: str | Mapping[str, Any] | None) -> _Part:
        """`choice` is a name, or the arguments of an implementation with perhaps its name as `type`."""
        arguments = {"type": choice} if isinstance(choice, str) else dict(choice or {})
        name = arguments.pop("type", next(iter(cls.registered)))
        if name not in cls.registered:
            raise ModelError(f"there is no {cls.__name__} named {name!r}; choose from {', '.join(cls.registered)}")
        try:
            return cls.registered[name](**arguments)
        except TypeError as error:
            raise ModelError(f"cannot make the {cls.__name__} {name!r}: {error}") from error
