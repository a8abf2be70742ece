"""Lets a caller follow the work of its own thread, and stop it between two batches."""

from collections.abc import Callable
from contextvars import ContextVar

watcher: ContextVar[Callable[[int], None]] = ContextVar("watcher")
"""It is told how many more characters are analysed, and may raise an exception. Several threads may tell it."""
planner: ContextVar[Callable[[int], None]] = ContextVar("planner")
"""It is told the length of each text that is taken up."""


def report_work(characters: int = 0) -> None:
    if (watch := watcher.get(None)) is not None:
        watch(characters)


def announce_work(characters: int) -> None:
    if (plan := planner.get(None)) is not None:
        plan(characters)
