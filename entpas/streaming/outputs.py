"""Where results go: standard output, or a file that a later run can finish."""

import gzip
import json
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from entpas.errors import EntpasError
from entpas.io.drafts import draft_of
from entpas.io.json_lines import escape_surrogates
from entpas.io.units import Unit
from entpas.streaming.process import report
from entpas.views.terminal import printable


class Output(ABC):
    """Writes the header with the first record, so that a run in which nothing succeeds writes nothing."""

    def __init__(self, header: str) -> None:
        self._header = header
        self.separator = ""
        self._has_records = False
        self.failures = 0

    def remaining(self, units: Iterable[Unit]) -> Iterator[Unit]:
        """The units that an earlier run has not written."""
        return iter(units)

    def write(self, units: Sequence[Unit], records: Sequence[str]) -> None:
        """`records` lacks those of the `units` that failed."""
        self.failures += len(units) - len(records)
        if records:
            self._append_after_header(self.separator * self._has_records + self.separator.join(records))

    def finish(self, footer: str) -> None:
        if self._has_records or not self.failures:
            self._append_after_header(footer)

    def _append_after_header(self, text: str) -> None:
        self._append(text if self._has_records else self._header + text)
        self._has_records = True

    @abstractmethod
    def _append(self, text: str) -> None: ...


class StandardOutput(Output):
    """`is_for_terminal` says that the view has made its text printable itself, and may have added colours."""

    def __init__(self, header: str, is_for_terminal: bool = False) -> None:
        super().__init__(header)
        self._needs_escaping = sys.stdout.isatty() and not is_for_terminal

    def _append(self, text: str) -> None:
        sys.stdout.write(printable(text) if self._needs_escaping else text)
        sys.stdout.flush()


@dataclass
class _Progress:
    settings: Mapping[str, Any]
    documents: int = 0
    failures: int = 0
    size: int = 0
    """Of the output, in bytes."""
    digest: str = sha256().hexdigest()
    """Of the content of the documents so far, to notice input that has changed."""


def progress_file(output: Path) -> Path:
    return output.with_name(output.name + ".progress")


class OutputFile(Output):
    """Each batch is one write, which is undone if it fails. FILE.progress says how far a run got, until it ends.

    A file with no FILE.progress may be finished, cut short, or not ours at all. So to resume one is to run from the
    start and compare, writing only what follows its end.
    """

    def __init__(self, header: str, path: Path, settings: Mapping[str, Any], resume: bool) -> None:
        super().__init__(header)
        self._path, self._progress = path, _Progress(settings)
        self._digest = sha256()
        self._is_opened = self._is_comparing = False
        if progress_file(path).exists():
            if not resume:
                raise EntpasError(f"{path} is unfinished: add --resume, or delete {progress_file(path)} to start again")
            self._progress = self._read_progress(settings)
            self.failures, self._has_records = self._progress.failures, self._progress.size > 0
        elif resume and self._size_on_disk():
            report(f"{path} has no .progress file, so it is checked against a run from the start")
            self._is_comparing = True

    def _size_on_disk(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0

    def _read_progress(self, settings: Mapping[str, Any]) -> _Progress:
        try:
            progress = _Progress(**json.loads(progress_file(self._path).read_bytes()))
        except (TypeError, ValueError) as error:
            raise self._cannot_resume(f"{progress_file(self._path)} is damaged") from error
        if changed := [name for name in settings if settings[name] != progress.settings.get(name)]:
            raise self._cannot_resume(f"it was started with another value of {changed[0]}")
        if progress.size > self._size_on_disk():
            raise self._cannot_resume("it is shorter than its run left it")
        return progress

    def _cannot_resume(self, reason: str) -> EntpasError:
        advice = "leave out --resume" if self._is_comparing else f"delete {progress_file(self._path)}"
        return EntpasError(f"cannot resume {self._path}: {reason}. To start again, {advice}")

    def remaining(self, units: Iterable[Unit]) -> Iterator[Unit]:
        units = iter(units)
        if self._add_to_digest(islice(units, self._progress.documents)) != self._progress.digest:
            raise self._cannot_resume("its input has changed")
        return units

    def _add_to_digest(self, units: Iterable[Unit]) -> str:
        for unit in units:
            self._digest.update(unit.content())
        return self._digest.hexdigest()

    def write(self, units: Sequence[Unit], records: Sequence[str]) -> None:
        super().write(units, records)
        self._progress.documents += len(units)
        self._progress.failures = self.failures
        self._progress.digest = self._add_to_digest(units)
        if self._is_opened:
            try:
                self._save_progress()
            except OSError as error:
                raise self._cannot_write(error) from error

    def finish(self, footer: str) -> None:
        super().finish(footer)
        if self._is_comparing and self._size_on_disk() > self._progress.size:
            raise self._cannot_resume("it holds more than this run writes")
        progress_file(self._path).unlink(missing_ok=True)

    def _append(self, text: str) -> None:
        content = self._encode(text)
        try:
            if self._is_comparing and self._is_on_disk(content):
                self._progress.size += len(content)
                return
            self._is_comparing = False
            if not self._is_opened:
                self._save_progress()
                self._is_opened = True
            self._write_or_undo(content)
        except OSError as error:
            raise self._cannot_write(error) from error

    def _encode(self, text: str) -> bytes:
        """A gzip file may be a series of members, so each write is one. With no time in it, a run repeats its bytes."""
        content = escape_surrogates(text).encode("utf-8")
        if self._path.suffix.lower() == ".gz" and (content or not self._progress.size):
            return gzip.compress(content, compresslevel=6, mtime=0)
        return content

    def _is_on_disk(self, content: bytes) -> bool:
        """Whether the file goes on with all of `content`, and does not end inside it."""
        with open(self._path, "rb") as file:
            file.seek(self._progress.size)
            found = file.read(len(content))
        if not content.startswith(found):
            raise self._cannot_resume("it is not the output of this input, model and settings")
        return len(found) == len(content)

    def _write_or_undo(self, content: bytes) -> None:
        with open(self._path, "ab", buffering=0) as file:
            try:
                file.truncate(self._progress.size)
                left = memoryview(content)
                while left:  # A write is short as the disk fills.
                    left = left[file.write(left) :]
                os.fsync(file.fileno())
                self._progress.size += len(content)
            finally:
                file.truncate(self._progress.size)

    def _cannot_write(self, error: OSError) -> EntpasError:
        advice = "; once that is mended, --resume finishes it" if self._is_opened else ""
        return EntpasError(f"{self._path}: {error.strerror}{advice}")

    def _save_progress(self) -> None:
        with draft_of(progress_file(self._path)) as draft:
            draft.write_text(json.dumps(asdict(self._progress)), encoding="ascii")
