"""What a command does to each batch of documents."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from entpas.errors import InputError, ModelError
from entpas.io.units import Unit

_BATCH_DOCUMENTS, _BATCH_CHARACTERS = 256, 100_000


class Failure(NamedTuple):
    id: str | None
    problem: str

    def __str__(self) -> str:
        return self.problem if self.id is None else f"{self.problem} (document {self.id})"


class Task:
    """A subclass is pickled before it is used, so it loads its model late."""

    header = footer = ""

    def convert(self, documents: Sequence[Any]) -> Iterable[str]:
        """The output for each of the loaded units."""
        raise NotImplementedError

    def __call__(self, units: Sequence[Unit]) -> list[str | Failure]:
        loaded = list(map(_load, units))
        sound = [(unit.id, each) for unit, each in zip(units, loaded, strict=True) if not isinstance(each, Failure)]
        converted = iter(self._convert(sound) if sound else ())
        return [each if isinstance(each, Failure) else next(converted) for each in loaded]

    def _convert(self, documents: Sequence[tuple[str | None, Any]]) -> list[str | Failure]:
        """Halves a batch that fails, until the document at fault is alone."""
        try:
            return list(self.convert([each for _, each in documents]))
        except ModelError:
            raise
        except Exception as error:
            if len(documents) == 1:
                problem = str(error) if isinstance(error, InputError) else f"the analysis failed: {error!r}"
                return [Failure(documents[0][0], problem)]
        middle = len(documents) // 2
        return self._convert(documents[:middle]) + self._convert(documents[middle:])


def _load(unit: Unit) -> Any:
    try:
        return unit.load()
    except InputError as error:
        return Failure(unit.id, str(error))


def in_batches(units: Iterable[Unit]) -> Iterator[list[Unit]]:
    batch: list[Unit] = []
    size = 0
    for unit in units:
        batch.append(unit)
        size += unit.size
        if len(batch) >= _BATCH_DOCUMENTS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
