"""Batches of examples of very different sizes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from entpas.runtime.cores import count_threads
from entpas.runtime.watching import report_work

_Example = TypeVar("_Example")
_Answer = TypeVar("_Answer")


def groups_of(items: Iterable[_Example], size: int) -> Iterator[list[_Example]]:
    remaining = iter(items)
    while group := list(islice(remaining, size)):
        yield group


def batch_by_size(sizes: Sequence[int], budget: int) -> list[list[int]]:
    """The indices of each batch, the smallest first. Padded to its largest, a batch is at most `budget` in size."""
    batches: list[list[int]] = []
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        if not batches or (len(batches[-1]) + 1) * sizes[index] > budget:
            batches.append([])
        batches[-1].append(index)
    return batches


def run_by_size(
    run: Callable[[list[_Example]], Iterable[_Answer]],
    examples: Sequence[_Example],
    sizes: Sequence[int],
    budget: int,
    threads: int = 1,
) -> list[_Answer]:
    """Runs examples of like size together, and returns the answers in the order of the examples."""

    def run_batch(batch: list[int]) -> list[tuple[int, _Answer]]:
        report_work()
        return list(zip(batch, run([examples[index] for index in batch]), strict=True))

    batches = batch_by_size(sizes, budget)
    if threads == 1 or len(batches) == 1:
        answers = dict(chain.from_iterable(map(run_batch, batches)))
    else:
        context = copy_context()  # The caller's watcher follows the work into each thread.
        with ThreadPoolExecutor(threads) as pool:
            answers = dict(chain.from_iterable(pool.map(lambda batch: context.copy().run(run_batch, batch), batches)))
    return [answers[index] for index in range(len(examples))]


def threads_for(network: object) -> int:
    """How many batches to run side by side: one to a core, where the network itself runs on a single one."""
    return count_threads() if getattr(network, "is_single_threaded", False) else 1


def pad(arrays: Sequence[np.ndarray], value: Any = 0) -> np.ndarray:
    """Stacks arrays, each padded in every dimension to the largest."""
    shape = map(max, zip(*[array.shape for array in arrays], strict=True))
    padded = np.full((len(arrays), *shape), value, dtype=arrays[0].dtype)
    for row, array in enumerate(arrays):
        padded[(row, *map(slice, array.shape))] = array  # type: ignore[index]
    return padded


def softmax(scores: np.ndarray) -> np.ndarray:
    """Over the last dimension."""
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
