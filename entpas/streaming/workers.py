"""Runs a Task's batches in this process and in others, and keeps their order.

The batches that have been read wait in one queue. This process takes from it whenever it has nothing to write, and a
thread for each worker takes from it once that worker has loaded its model. So no batch waits for a worker to start.

Workers are plain subprocesses. `multiprocessing` would run the caller's main script again in each of them.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from entpas.errors import EntpasError
from entpas.io.units import Unit
from entpas.runtime.cores import usable_cores
from entpas.streaming.process import report_warnings, tune_process
from entpas.streaming.tasks import Failure, Task

_Results = list[str | Failure]
_BATCHES_AHEAD = 4  # for each process
_CHARACTERS_A_DOCUMENT = 20  # Even an empty document costs about as much as these.
_WORKER = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as workers; workers.serve()"
_logger = logging.getLogger(__name__)


def run_batches(
    task: Task, batches: Iterable[list[Unit]], processes: int = 1, characters_a_worker: int = 0
) -> Generator[tuple[list[Unit], _Results], None, None]:
    """Yields each batch with its results. Closing the generator ends the workers at once.

    `processes` counts this one. A worker starts for every `characters_a_worker` that the input proves to have.
    """
    if processes == 1:
        for batch in batches:
            yield batch, task(batch)
        return
    unread = iter(batches)
    unwritten: deque[_Job] = deque()
    characters = 0
    with _Pool(task, processes) as pool:
        while True:
            while len(unwritten) < _BATCHES_AHEAD * processes and (batch := next(unread, [])):
                characters += sum(unit.size + _CHARACTERS_A_DOCUMENT for unit in batch)
                unwritten.append(_Job(batch))
                pool.waiting.put(unwritten[-1])
            if not unwritten:
                return
            pool.grow_to(min(processes - 1, len(unwritten) - 1, characters // max(characters_a_worker, 1)))

            first = unwritten[0]
            if not first.ended.is_set() and (job := pool.take()):
                job.end(task(job.batch))
                continue
            first.ended.wait()
            unwritten.popleft()
            if first.results is None:
                _logger.warning("a worker ended early, perhaps for want of memory; the main process does its work")
                first.results = task(first.batch)
            yield first.batch, first.results


class _Job:
    """A batch, and in the end its results, or None if its worker died."""

    def __init__(self, batch: list[Unit]) -> None:
        self.batch = batch
        self.results: _Results | None = None
        self.ended = threading.Event()

    def end(self, results: _Results | None) -> None:
        self.results = results
        self.ended.set()


class _Pool(ExitStack):
    """The workers, and the queue of jobs that nobody has taken."""

    def __init__(self, task: Task, processes: int) -> None:
        super().__init__()
        self.waiting: SimpleQueue[_Job | None] = SimpleQueue()
        self._pickled_task = pickle.dumps(task)  # now, while it holds no model
        self._processes = processes
        self._workers = 0

    def take(self) -> _Job | None:
        try:
            return self.waiting.get_nowait()
        except Empty:
            return None

    def grow_to(self, workers: int) -> None:
        while self._workers < workers:
            if not self._workers:
                self._share_the_machine()
            self._workers += 1
            # A session of its own keeps Ctrl-C from a worker, even as it starts. This process answers for it.
            command = [sys.executable, "-c", _WORKER, *map(str, sys.path)]
            worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
            threading.Thread(target=self._feed, args=(worker,), daemon=True).start()
            self.callback(self._stop, worker)

    def _share_the_machine(self) -> None:
        if "OMP_NUM_THREADS" not in os.environ:  # A model reads it as it is loaded, here and in the workers.
            os.environ["OMP_NUM_THREADS"] = str(max(1, usable_cores() // self._processes))
            self.callback(os.environ.pop, "OMP_NUM_THREADS", None)
        # A worker is idle while its thread waits for its turn to run, and that thread waits at every read and write.
        self.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0005)

    def _feed(self, worker: "subprocess.Popen[bytes]") -> None:
        assert worker.stdin is not None
        assert worker.stdout is not None
        with suppress(OSError, EOFError, pickle.UnpicklingError), worker.stdin, worker.stdout:
            _send(self._pickled_task, worker.stdin)
            pickle.load(worker.stdout)  # It has loaded its model.
            while job := self.waiting.get():
                results = None
                try:
                    _send(job.batch, worker.stdin)
                    results = pickle.load(worker.stdout)
                finally:
                    job.end(results)

    def _stop(self, worker: "subprocess.Popen[bytes]") -> None:
        worker.kill()
        self.waiting.put(None)
        worker.wait()


def _send(message: Any, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def serve() -> None:
    """A worker's life: it reads a task and then batches from its parent, and answers each."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints must not mix with the answers.
    tune_process()
    report_warnings()
    messages: SimpleQueue[Any] = SimpleQueue()
    try:
        task: Task = pickle.loads(pickle.load(sys.stdin.buffer))
        threading.Thread(target=_receive, args=(messages,), daemon=True).start()
        task.prepare()
        _send("ready", answers)
        while True:
            _send(task(messages.get()), answers)
    except (EntpasError, EOFError, OSError):
        os._exit(1)  # The parent is gone, or it meets the same fault itself and reports it once.


def _receive(messages: "SimpleQueue[Any]") -> None:
    """Ends the worker as soon as its parent is gone, even in the middle of a long document."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
            while True:
                messages.put(pickle.load(pipe))
    finally:
        os._exit(1)
