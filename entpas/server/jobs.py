"""The work of one request, and the models that all requests share."""

import threading
from collections.abc import Callable, Iterable
from typing import Any

from entpas.errors import EntpasError
from entpas.io.units import Unit, to_the_fault
from entpas.runtime.watching import report_work, watcher
from entpas.streaming.tasks import BatchSize, Failure, Task, in_batches

_MOST_FAULTS = 20


class BadInputError(EntpasError):
    """Has the messages that the command line would give, one to a line."""


class StoppedError(BaseException):
    """It is no Exception, so that it is not taken for the fault of a document."""


class Job:
    """One thread runs it, and others may read its progress or stop it."""

    def __init__(self) -> None:
        self.is_stopped = False
        self._done = self._total = 0

    @property
    def progress(self) -> float:
        return min(self._done / self._total, 1.0) if self._total else 0.0

    def run(self, task: Task, units: Iterable[Unit], batch_size: BatchSize) -> str:
        token = watcher.set(self._advance)
        try:
            return self._convert(task, list(task.preview(to_the_fault(units))), batch_size)
        finally:
            watcher.reset(token)

    def _convert(self, task: Task, units: list[Unit], batch_size: BatchSize) -> str:
        self._total = sum(unit.size for unit in units)
        results: list[str | Failure] = []
        for batch in in_batches(units, batch_size):
            report_work()
            before = self._done
            results += task(batch)
            self._done = before + sum(unit.size for unit in batch)
        if faults := [str(result) for result in results if isinstance(result, Failure)]:
            raise BadInputError("\n".join(faults[:_MOST_FAULTS]))
        return task.header + task.separator.join(map(str, results)) + task.footer

    def _advance(self, characters: int) -> None:
        if self.is_stopped:
            raise StoppedError
        self._done += characters


class Shelf:
    """Loads a model when it is first asked for, and keeps it."""

    def __init__(self, load: Callable[..., Any]) -> None:
        self._load = load
        self._models: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    def __call__(self, model: str, **options: Any) -> Any:
        with self._locks.setdefault(model, threading.Lock()):
            if model not in self._models:
                self._models[model] = self._load(model, **options)
        return self._models[model]
