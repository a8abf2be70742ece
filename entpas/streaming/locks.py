"""Keeps two runs from writing to the same place at once."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from entpas.errors import EntpasError


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Holds a lock on a hidden file beside `path`. The system frees it even if the process is killed."""
    from filelock import FileLock, Timeout  # A run that writes to standard output starts sooner without it.

    target = path.resolve()
    file = target.with_name(f".{target.name}.lock")
    lock = FileLock(file)
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise EntpasError(f"another run is writing {path}; wait for it, or write somewhere else") from error
    except OSError as error:
        raise EntpasError(f"{path}: {error.strerror}") from error
    try:
        yield
    finally:
        # This comes before the release, so a run that opened the old file finds it deleted, and does not get it.
        with suppress(OSError):
            file.unlink()
        lock.release()
