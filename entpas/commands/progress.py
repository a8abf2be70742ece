"""A count of the documents done. It shows on a terminal only, and only when the work takes a while."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from entpas.streaming.process import report

_Item = TypeVar("_Item")
_DELAY = 2  # seconds


class Progress:
    """Imports tqdm only once there is something to show, since that takes a tenth of a short run."""

    def __init__(self, total: int | None = None, is_wanted: bool = True) -> None:
        self._total, self._is_wanted = total, is_wanted and sys.stderr.isatty()
        self._start, self._done = time.monotonic(), 0
        self._bar: Any = None

    def advance(self, documents: int) -> None:
        self._done += documents
        if self._bar is not None:
            self._bar.update(documents)
        elif self._is_wanted and time.monotonic() - self._start > _DELAY:
            from tqdm import tqdm

            self._bar = tqdm(total=self._total, initial=self._done, unit=" documents", leave=False)

    def clear(self) -> None:
        """Makes way for other text. The count comes back as it advances."""
        if self._bar is not None:
            self._bar.clear()

    def report(self, message: object) -> None:
        self.clear()
        report(message)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def with_progress(documents: Iterable[_Item]) -> Iterator[_Item]:
    progress = Progress(len(documents) if isinstance(documents, list | tuple) else None)
    try:
        for document in documents:
            yield document
            progress.advance(1)
    finally:
        progress.close()
