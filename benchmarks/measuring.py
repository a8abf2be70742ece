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


def run_python(*arguments: str) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: python {' '.join(arguments)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
