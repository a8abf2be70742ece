"""What a command does to each batch of documents."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from entpas.errors import InputError, ModelError
from entpas.io.units import Unit
from entpas.loading import include_package


class BatchSize(NamedTuple):
    """A batch ends when it reaches either."""

    documents: int
    characters: int


LARGE_BATCHES = BatchSize(256, 100_000)
"""For a cluster, where each batch travels."""
SMALL_BATCHES = BatchSize(64, 6_000)
"""Processes share even a short run evenly in these, and a slow model's results come every few seconds."""
ONE_AT_A_TIME = BatchSize(1, 1)


class Failure(NamedTuple):
    """Stands in place of a faulty document's output."""

    id: str | None
    problem: str

    def __str__(self) -> str:
        return self.problem if self.id is None else f"{self.problem} (document {self.id})"


class Task:
    """Turns units into output. A subclass is pickled for other processes, so it loads its model when first used."""

    header = footer = ""
    separator = ""
    """Goes between the outputs of two documents."""
    packages: Sequence[str] = ()
    """The user's own, which each process must import before it loads the model."""

    def preview(self, units: Iterator[Unit]) -> Iterator[Unit]:
        """Lets a task whose header depends on the input read ahead. Returns all the units."""
        return units

    def convert(self, documents: Sequence[Any]) -> Iterable[str]:
        """The output for each of the loaded units."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Loads the model, unless it is loaded."""
        for package in self.packages:
            include_package(package)
        list(self.convert([]))

    def __call__(self, units: Sequence[Unit]) -> list[str | Failure]:
        results: dict[int, str | Failure] = {}
        documents: dict[int, tuple[str | None, Any]] = {}
        for index, unit in enumerate(units):
            try:
                documents[index] = unit.id, unit.load()
            except InputError as error:
                results[index] = Failure(unit.id, str(error))
        if documents:
            self.prepare()  # Here a failure to load is not taken for the fault of a document.
            results.update(zip(documents, self._convert(list(documents.values())), strict=True))
        return [results[index] for index in range(len(units))]

    def _convert(self, documents: Sequence[tuple[str | None, Any]]) -> list[str | Failure]:
        """Halves a batch that fails, until the document at fault is alone."""
        try:
            return list(self.convert([document for _, document in documents]))
        except ModelError:
            raise
        except Exception as error:
            if len(documents) == 1:
                problem = str(error) if isinstance(error, InputError) else f"the analysis failed: {error!r}"
                return [Failure(documents[0][0], problem)]
        middle = len(documents) // 2
        return self._convert(documents[:middle]) + self._convert(documents[middle:])


def in_batches(units: Iterable[Unit], size: BatchSize = LARGE_BATCHES) -> Iterator[list[Unit]]:
    batch: list[Unit] = []
    characters = 0
    for unit in units:
        if batch and unit.size > size.characters:  # The others need not wait for a book.
            yield batch
            batch, characters = [], 0
        batch.append(unit)
        characters += unit.size
        if len(batch) >= size.documents or characters >= size.characters:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
