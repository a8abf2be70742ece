"""Time and peak memory, of a function or of a command."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cores: float = 1.0
    """Processor time over elapsed time."""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def apart(function: Callable[..., float], *arguments: object) -> Cost:
    """Runs a function that times itself in a new process, so that the peak is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_peak, function, *arguments).result()


def _with_peak(function: Callable[..., float], *arguments: object) -> Cost:
    return Cost(function(*arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def run_python(*arguments: str, python: str = sys.executable) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([python, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: python {' '.join(arguments)}")
    taken = time.perf_counter() - start
    return Cost(taken, usage.ru_maxrss / 1024, (usage.ru_utime + usage.ru_stime) / taken)
