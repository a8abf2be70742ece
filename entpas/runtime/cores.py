"""How many cores a process has to work with."""

import math
import os
from pathlib import Path

_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> int:
    """Those that this process may run on, which `taskset`, a scheduler or a container may have cut down."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, _CPU_QUOTA.read_text(encoding="ascii").split())
    except (OSError, ValueError):  # There is no such file, or it says "max".
        return cores
    return min(cores, math.ceil(quota / period))


def count_threads() -> int:
    """OMP_NUM_THREADS, which is how a worker is told its share, or else every usable core."""
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    return (wanted.isdecimal() and int(wanted)) or usable_cores()
