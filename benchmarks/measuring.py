"""Time and peak memory, of a function or of a command."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import repeat
from multiprocessing import get_context
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def apart(function: Callable[..., float], *arguments: object) -> Cost:
    """Runs a function that times itself in a new process, so that the peak is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_peak, function, *arguments).result()


def side_by_side(function: Callable[..., float], shares: Sequence[object]) -> Cost:
    """The longest time and the summed peaks of a function that times itself, in a new process for each share.

    It gets the share, and a barrier to wait at before it starts its clock.
    """
    context = get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(len(shares), context) as pool:
        ready = manager.Barrier(len(shares))
        costs = list(pool.map(partial(_with_peak, function), shares, repeat(ready)))
    return Cost(max(cost.seconds for cost in costs), sum(cost.megabytes for cost in costs))


def _with_peak(function: Callable[..., float], *arguments: object) -> Cost:
    return Cost(function(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def run_python(*arguments: str) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: python {' '.join(arguments)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
