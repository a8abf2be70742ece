"""What every process of a run shares: its settings, the cores that it may use, and how it speaks to the user."""

import gc
import logging
import math
import os
import sys
from pathlib import Path

from entpas.views.terminal import printable

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def tune_process() -> None:
    """Analysing makes many small objects and few cycles, so Python's frequent collections only cost time."""
    gc.set_threshold(200_000)


def usable_cores() -> int:
    """Those that this process may run on, which `taskset`, a scheduler or a container may have cut down."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, _CPU_QUOTA.read_text(encoding="ascii").split())
    except (OSError, ValueError):  # There is no such file, or it says "max".
        return cores
    return min(cores, math.ceil(quota / period))


def report(message: object) -> None:
    """Writes a note or an error. It may quote a user's text or id, so it is made harmless to a terminal."""
    print(f"entpas: {printable(str(message))}", file=sys.stderr)


class _Reporter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        report(record.getMessage())


_REPORTER = _Reporter(logging.WARNING)


def report_warnings() -> None:
    """Shows what the package logs as a warning in the way of its other messages."""
    logging.getLogger("entpas").addHandler(_REPORTER)
