"""Where results go: standard output, or a file that a later run can finish."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from entpas.errors import EntpasError
from entpas.io.units import Unit


class StandardOutput:
    """Writes the header with the first record, so that a run that cannot start writes nothing."""

    def __init__(self, header: str) -> None:
        self._header = header
        self.failures = 0

    def remaining(self, units: Iterable[Unit]) -> Iterator[Unit]:
        return iter(units)

    def write(self, units: Sequence[Unit], records: Sequence[str]) -> None:
        """`records` lacks those of the `units` that failed."""
        self.failures += len(units) - len(records)
        if records:
            self._append([self._header, *records])
            self._header = ""

    def finish(self, footer: str) -> None:
        self._append([self._header, footer])

    def _append(self, pieces: Sequence[str]) -> None:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()


@dataclass
class _Progress:
    settings: Mapping[str, Any]
    documents: int = 0
    failures: int = 0
    size: int = 0
    """Of the output, in bytes."""
    digest: str = ""
    """Of the documents so far, to notice input that has changed."""


def progress_file(output: Path) -> Path:
    return output.with_name(output.name + ".progress")


class OutputFile(StandardOutput):
    """Each record is one write, which is undone if it fails. FILE.progress says how far a run got, until it ends."""

    def __init__(self, header: str, path: Path, settings: Mapping[str, Any], resume: bool) -> None:
        self._path, self._progress = path, _Progress(settings)
        if progress_file(path).exists():
            if not resume:
                raise EntpasError(f"{path} is unfinished: add --resume, or delete {progress_file(path)} to start again")
            self._progress = self._read_progress(settings)
        super().__init__("" if self._progress.size else header)
        self.failures = self._progress.failures
        self._opened = False

    def _read_progress(self, settings: Mapping[str, Any]) -> _Progress:
        try:
            progress = _Progress(**json.loads(progress_file(self._path).read_bytes()))
        except (TypeError, ValueError) as error:
            raise self._cannot_resume(f"{progress_file(self._path)} is damaged") from error
        if changed := [name for name in settings if settings[name] != progress.settings.get(name)]:
            raise self._cannot_resume(f"it was started with another value of {changed[0]}")
        if progress.size > (self._path.stat().st_size if self._path.exists() else 0):
            raise self._cannot_resume("it is shorter than its run left it")
        return progress

    def _cannot_resume(self, reason: str) -> EntpasError:
        return EntpasError(f"cannot resume {self._path}: {reason}. To start again, delete {progress_file(self._path)}")

    def remaining(self, units: Iterable[Unit]) -> Iterator[Unit]:
        units = iter(units)
        if _digest("", islice(units, self._progress.documents)) != self._progress.digest:
            raise self._cannot_resume("its input has changed")
        return units

    def write(self, units: Sequence[Unit], records: Sequence[str]) -> None:
        super().write(units, records)
        progress = self._progress
        progress.documents, progress.failures = progress.documents + len(units), self.failures
        progress.digest = _digest(progress.digest, units)
        if self._opened:
            self._save_progress()

    def finish(self, footer: str) -> None:
        super().finish(footer)
        progress_file(self._path).unlink()

    def _append(self, pieces: Sequence[str]) -> None:
        try:
            if not self._opened:
                self._save_progress()
                self._opened = True
            with open(self._path, "ab", buffering=0) as file:
                try:
                    file.truncate(self._progress.size)
                    for piece in pieces:
                        content = memoryview(piece.encode("utf-8", "backslashreplace"))
                        left = content
                        while left:  # a write is short as the disk fills
                            left = left[file.write(left) :]
                        self._progress.size += len(content)
                    os.fsync(file.fileno())
                finally:
                    file.truncate(self._progress.size)
        except OSError as error:
            advice = "; once that is mended, --resume finishes it" * self._opened
            raise EntpasError(f"{self._path}: {error.strerror}{advice}") from error

    def _save_progress(self) -> None:
        file = progress_file(self._path)
        draft = file.with_name(file.name + ".new")
        draft.write_text(json.dumps(asdict(self._progress)), encoding="ascii")
        draft.replace(file)


def _digest(digest: str, units: Iterable[Unit]) -> str:
    for unit in units:
        digest = sha256(ascii((digest, unit.id, unit.size)).encode()).hexdigest()
    return digest
