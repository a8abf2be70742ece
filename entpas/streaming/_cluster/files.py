"""JSON lines and Parquet files, on a disk or in any store that pyarrow reaches, such as s3://."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import IO, Any

import pyarrow as pa
import pyarrow.fs
import pyarrow.parquet

from entpas.errors import InputError
from entpas.io.corpora import ending_of
from entpas.io.sources import Line, Source

_ENDINGS = (".jsonl", ".parquet")


def absolute(location: str) -> str:
    """Workers have a working folder of their own."""
    return location if "://" in location else os.path.abspath(location)


def _resolve(location: str) -> tuple[pyarrow.fs.FileSystem, str]:
    try:
        return pyarrow.fs.FileSystem.from_uri(location)
    except pa.ArrowInvalid as error:
        raise InputError(location, None, str(error)) from error


def files_under(location: str) -> list[str]:
    store, path = _resolve(location)
    if store.get_file_info(path).is_file:
        return [location]
    found = store.get_file_info(pyarrow.fs.FileSelector(path, allow_not_found=True, recursive=True))
    return sorted(location.rstrip("/") + each.path.removeprefix(path.rstrip("/")) for each in found if each.is_file)


def find_inputs(location: str) -> list[str]:
    if not (files := [each for each in files_under(absolute(location)) if ending_of(each) in _ENDINGS]):
        raise InputError(location, None, "there is no .jsonl or .parquet file here")
    return files


class StoredSource(Source):
    """Each row of a Parquet file counts as a JSON line."""

    def _opener(self) -> Any:
        store, path = _resolve(self.name)
        return store.open_input_stream(path, "gzip" if path.lower().endswith(".gz") else None)

    def lines(self) -> Iterator[Line]:
        return self._rows() if ending_of(self.name) == ".parquet" else super().lines()

    def _rows(self) -> Iterator[Line]:
        store, path = _resolve(self.name)
        try:
            with pyarrow.parquet.ParquetFile(path, filesystem=store) as file:
                rows = (row for batch in file.iter_batches(1024) for row in batch.to_pylist())
                for number, row in enumerate(rows, start=1):
                    yield Line(number, json.dumps(row, ensure_ascii=False, default=str))
        except (OSError, pa.ArrowException) as error:
            raise InputError(self.name, None, str(error)) from error


def write_records(file: IO[bytes], file_format: str, ids: Sequence[str], records: Sequence[str]) -> None:
    """`records` are JSON lines."""
    if file_format == "parquet":
        pyarrow.parquet.write_table(pa.table({"id": ids, "result": [each.rstrip("\n") for each in records]}), file)
    else:
        file.write("".join(records).encode("utf-8"))
