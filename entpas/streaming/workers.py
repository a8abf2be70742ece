"""Runs a Task in several processes, and keeps the order of its batches."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from entpas.errors import EntpasError
from entpas.io.units import Unit
from entpas.streaming.tasks import Failure, Task

_Done = tuple[list[Unit], list[str | Failure]]
_task: Task  # a worker's own


def tune_process() -> None:
    # Importing AllenNLP makes a million objects, and each full collection walks them all.
    gc.set_threshold(200_000)
    # torch keeps an LSTM kernel for each shape of input, and by default hundreds of megabytes of them.
    for cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(cache, "16")


def run_batches(task: Task, batches: Iterable[list[Unit]], jobs: int = 1) -> Iterator[_Done]:
    if jobs == 1:
        yield from ((batch, task(batch)) for batch in batches)
        return
    threads = max(1, (os.cpu_count() or 1) // jobs)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (task, threads))
    waiting: deque[tuple[list[Unit], Future]] = deque()  # Executor.map would read all the input first
    try:
        for batch in batches:
            waiting.append((batch, pool.submit(_run, batch)))
            if len(waiting) > 2 * jobs:
                yield _finish(*waiting.popleft())
        while waiting:
            yield _finish(*waiting.popleft())
    except BrokenProcessPool as error:
        raise EntpasError("a worker was killed, perhaps for want of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _finish(batch: list[Unit], future: Future) -> _Done:
    return batch, future.result()


def _start(task: Task, threads: int) -> None:
    global _task
    _task = task
    tune_process()
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))  # torch is not imported yet
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batch: list[Unit]) -> list[str | Failure]:
    return _task(batch)
