"""Files to units, units to records on the actors, and records to files."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import pyarrow as pa
import ray.data
from ray.data.block import Block, BlockAccessor
from ray.data.datasource import BlockBasedFileDatasink
from ray.exceptions import RayTaskError

from entpas.errors import EntpasError, InputError
from entpas.io.json_lines import escape_surrogates
from entpas.io.sources import Source, ending_of
from entpas.io.units import Unit, to_the_fault
from entpas.streaming._cluster.files import (
    FORMATS,
    StoredSource,
    absolute,
    files_under,
    find_inputs,
    is_file,
    write_records,
)
from entpas.streaming._cluster.instance import connect
from entpas.streaming.locks import sole_writer
from entpas.streaming.process import tune_process
from entpas.streaming.tasks import Failure, Task, in_batches

_RESULTS = pa.schema([(name, pa.large_string()) for name in ("id", "record", "failure")])
_DOCUMENTS_IN_A_FILE = 20_000


def run_on_cluster(
    task: Task,
    split: Callable[[Source, str], Iterable[Unit]],
    inputs: Sequence[str],
    folder: str,
    file_format: str = "jsonl",
    encoding: str | None = None,
    actors: int | None = None,
    use_gpus: bool = False,
    text_column: str | None = None,
    id_column: str | None = None,
) -> list[str]:
    """Returns a message for each document that failed. Ray does again the work of a worker that dies."""
    sources, faults = find_inputs(inputs, StoredSource("", encoding, text_column=text_column, id_column=id_column))
    with _reserve(folder):
        if is_file(absolute(folder)) or files_under(absolute(folder)):
            raise InputError(folder, None, "the output folder must be new or empty")
        failures = _run(task, split, sources, folder, file_format, actors, use_gpus) if sources else []
    return [str(fault) for fault in faults] + failures


def _reserve(folder: str) -> AbstractContextManager:
    """Two runs that start together would both find it empty. An object store has no locks."""
    return nullcontext() if "://" in folder else sole_writer(Path(folder))


def _run(
    task: Task,
    split: Callable[[Source, str], Iterable[Unit]],
    sources: Sequence[StoredSource],
    folder: str,
    file_format: str,
    actors: int | None,
    use_gpus: bool,
) -> list[str]:
    connect()
    _keep_errors_plain()

    def read(row: dict[str, bytes]) -> Iterator[dict[str, bytes]]:
        source = pickle.loads(row["source"])
        units = to_the_fault(split(source, FORMATS[ending_of(source.name)]))
        return ({"units": pickle.dumps(batch)} for batch in in_batches(units))

    # A block is the unit of work, so each holds one batch.
    batches = (
        ray.data.from_items([{"source": pickle.dumps(source)} for source in sources], override_num_blocks=len(sources))
        .flat_map(read)
        .repartition(target_num_rows_per_block=1)
    )
    results = batches.map_batches(
        _Actor,
        fn_constructor_args=(task,),
        batch_size=1,
        batch_format="pyarrow",
        compute=ray.data.ActorPoolStrategy(min_size=1, max_size=actors),
        num_cpus=1,
        num_gpus=int(use_gpus),
    )
    sink = _Sink(absolute(folder), file_format)
    try:
        results.write_datasink(sink)
    except RayTaskError as error:
        raise EntpasError(f"the run stopped, and {folder} is incomplete: {error.cause}") from error
    return sink.failures


def _keep_errors_plain() -> None:
    """Ray would log an actor's error with tracebacks, and raise another that has lost its message."""
    ray.data.DataContext.get_current().raise_original_map_exception = True
    for module in ("exceptions", "_internal.execution.streaming_executor_state"):
        logging.getLogger(f"ray.data.{module}").setLevel(logging.CRITICAL)


class _Actor:
    """Holds one model, and runs the task on each batch that Ray sends it."""

    def __init__(self, task: Task) -> None:
        tune_process()
        self._task = task

    def __call__(self, batches: pa.Table) -> pa.Table:
        units = [unit for batch in batches["units"].to_pylist() for unit in pickle.loads(batch)]
        rows = []
        for unit, result in zip(units, self._task(units), strict=True):
            if isinstance(result, Failure):
                rows.append({"failure": escape_surrogates(str(result))})
            else:
                rows.append({"id": escape_surrogates(str(unit.id)), "record": result})
        return pa.Table.from_pylist(rows, _RESULTS)


class _Sink(BlockBasedFileDatasink):
    """Writes the records, and brings the failures back to the driver."""

    def __init__(self, folder: str, file_format: str) -> None:
        super().__init__(folder, file_format=file_format, min_rows_per_file=_DOCUMENTS_IN_A_FILE)
        self.failures: list[str] = []

    def write(self, blocks: Iterable[Block], ctx: Any) -> Any:
        results = pa.concat_tables(BlockAccessor.for_block(block).to_arrow() for block in blocks)
        super().write([results.filter(results["record"].is_valid())], ctx)
        return results["failure"].drop_null().to_pylist()

    def write_block_to_file(self, block: BlockAccessor, file: pa.NativeFile) -> None:
        results = block.to_arrow()
        write_records(file, str(self.file_format), results["id"].to_pylist(), results["record"].to_pylist())

    def on_write_complete(self, write_result: Any) -> None:
        self.failures = [failure for failures in write_result.write_returns for failure in failures]
