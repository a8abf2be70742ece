"""Files of records, Parquet among them, on a disk or in any store that pyarrow reaches, such as s3://."""

import base64
import datetime
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import PurePath, PurePosixPath
from typing import IO, Any

import pyarrow as pa
import pyarrow.fs
import pyarrow.parquet

from entpas.errors import InputError
from entpas.io.folders import Listing, unique_names
from entpas.io.sources import Line, Source, ending_of
from entpas.reading.documents import RECORD_FORMATS
from entpas.streaming.process import report

FORMATS = {**RECORD_FORMATS, ".parquet": "jsonl"}


def absolute(location: str) -> str:
    """Workers have a working folder of their own."""
    return location if "://" in location else os.path.abspath(location)


def _resolve(location: str) -> tuple[pyarrow.fs.FileSystem, str]:
    if "://" not in location:
        return pyarrow.fs.LocalFileSystem(), location
    try:
        return pyarrow.fs.FileSystem.from_uri(location)
    except pa.ArrowInvalid as error:
        raise InputError(location, None, str(error)) from error


def is_file(location: str) -> bool:
    store, path = _resolve(location)
    return store.get_file_info(path).is_file


def files_under(location: str) -> list[PurePosixPath]:
    """Their paths inside that folder."""
    store, path = _resolve(location)
    found = store.get_file_info(pyarrow.fs.FileSelector(path, allow_not_found=True, recursive=True))
    return sorted(PurePosixPath(entry.path).relative_to(path) for entry in found if entry.is_file)


class StoredSource(Source):
    """Each row of a Parquet file counts as a JSON line."""

    def _open_stored_bytes(self) -> AbstractContextManager[IO[bytes]]:
        store, path = _resolve(self.name)
        return store.open_input_stream(path, compression=None)

    def lines(self) -> Iterator[Line]:
        return self._rows() if ending_of(self.name) == ".parquet" else super().lines()

    def _rows(self) -> Iterator[Line]:
        store, path = _resolve(self.name)
        try:
            with pyarrow.parquet.ParquetFile(path, filesystem=store) as file:
                rows = (row for batch in file.iter_batches(1024) for row in batch.to_pylist())
                for number, row in enumerate(rows, start=1):
                    yield Line(number, json.dumps(self._decode(row), ensure_ascii=False, default=_as_json))
        except (OSError, ValueError, pa.ArrowException) as error:
            raise InputError(self.name, None, str(error)) from error

    def _decode(self, row: dict[str, Any]) -> dict[str, Any]:
        """Some writers store strings as binary. A text that does not decode is a fault, but an id may be any bytes."""
        encoding, id_column = self.encoding or "utf-8", self.id_column or "id"
        for column in (self.text_column or "text", "knp"):
            if isinstance(row.get(column), bytes):
                row[column] = row[column].decode(encoding, "surrogateescape")
        if isinstance(row.get(id_column), bytes):
            with suppress(UnicodeDecodeError):
                row[id_column] = row[id_column].decode(encoding)
        return row


def _as_json(value: Any) -> str:
    """A value of a type that JSON lacks."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode("ascii")
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return str(value)


def find_inputs(locations: Sequence[str], like: StoredSource) -> tuple[list[StoredSource], list[InputError]]:
    """Each file, to be read as `like` is, and a fault for each folder that could not be read."""
    files: list[tuple[str, PurePath]] = []
    faults = []
    for location in map(absolute, locations):
        is_one_file = is_file(location)
        if is_one_file and ending_of(location) in FORMATS:
            files.append((location, PurePath(os.path.basename(location))))
            continue
        if is_one_file or not ("://" in location or os.path.isdir(location)):
            raise InputError(location, None, f"there is no {' or '.join(FORMATS)} file here")
        listing = _list_folder(location)
        listing.check_not_empty()
        if note := listing.note():
            report(note)
        faults += listing.faults
        files += [(f"{location.rstrip('/')}/{file.as_posix()}", file) for file in listing.files]
    names = unique_names(files)
    return [replace(like, name=path, unique_name=name) for (path, _), name in zip(files, names, strict=True)], faults


def _list_folder(location: str) -> Listing:
    if "://" not in location:
        return Listing.of_folder(location, FORMATS)
    listing = Listing(location, FORMATS)
    for file in files_under(location):
        listing.add(file)
    return listing


def write_records(file: IO[bytes], file_format: str, ids: Sequence[str], records: Sequence[str]) -> None:
    """`records` are JSON lines."""
    if file_format == "parquet":
        results = [record.rstrip("\n") for record in records]
        pyarrow.parquet.write_table(pa.table({"id": ids, "result": results}), file)
    else:
        file.write("".join(records).encode("utf-8"))
