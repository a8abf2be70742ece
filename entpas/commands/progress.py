"""A count of the documents done, and the share of those in hand. It shows only on a terminal, after a while."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from entpas.runtime.watching import planner, watcher
from entpas.streaming.process import report

_Item = TypeVar("_Item")
_DELAY = 2  # seconds


class Progress:
    """Imports tqdm only once there is something to show, since that takes a tenth of a short run."""

    def __init__(self, total: int | None = None, is_wanted: bool = True) -> None:
        self._total, self._is_wanted = total, is_wanted and sys.stderr.isatty()
        self._start, self._done = time.monotonic(), 0
        self._bar: Any = None
        self._planned = self._worked = 0  # These are characters of the documents in hand.
        self._lock = threading.Lock()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Follows the work inside a document, since one may be a book."""
        tokens = planner.set(self._plan), watcher.set(self._work)
        try:
            yield
        finally:
            planner.reset(tokens[0])
            watcher.reset(tokens[1])

    def _plan(self, characters: int) -> None:
        self._planned += characters

    def _work(self, characters: int) -> None:
        with self._lock:
            self._worked += characters
            self._show(0)

    def advance(self, documents: int) -> None:
        self._planned = self._worked = 0
        self._show(documents)

    def _show(self, documents: int) -> None:
        self._done += documents
        if self._bar is not None:
            share = f"{min(self._worked / self._planned, 1):.0%} of the next" if self._planned else ""
            self._bar.set_postfix_str(share, refresh=False)
            self._bar.update(documents)
        elif self._is_wanted and time.monotonic() - self._start > _DELAY:
            from tqdm import tqdm

            self._bar = tqdm(total=self._total, initial=self._done, unit=" documents", leave=False, miniters=0)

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
