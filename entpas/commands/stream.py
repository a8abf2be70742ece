"""What `analyze` and `ello` share: their input goes through a Task, in one process or several, to their output."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from entpas import __version__
from entpas.commands import options, reading
from entpas.commands.progress import Progress
from entpas.commands.reading import Inputs, Splitter
from entpas.errors import EntpasError, FaultyInputsError, InputError
from entpas.io.units import Unit
from entpas.loading import is_light
from entpas.pretrained import find_model
from entpas.runtime.cores import usable_cores
from entpas.runtime.model_file import is_exported
from entpas.streaming.locks import sole_writer
from entpas.streaming.outputs import Output, OutputFile, StandardOutput
from entpas.streaming.process import report
from entpas.streaming.tasks import ONE_AT_A_TIME, SMALL_BATCHES, BatchSize, Failure, Task, in_batches
from entpas.streaming.workers import run_batches

_FREE_TO_CHANGE = ("run", "resume", "jobs", "device", "output_file")
_TERMINAL_VIEWS = ("tree", "text")
_MODEL_OPTIONS = ("model", *options.STAGES)
_OTHER_COMPRESSIONS = (".bz2", ".xz", ".zst", ".zip", ".7z", ".tgz")
_MOST_PROCESSES_UNASKED = 4
_CHARACTERS_A_WORKER = 36_000  # These take a light model a few seconds, and a worker takes about one to start.


def add_arguments(parser: ArgumentParser, formats: Mapping[str, str]) -> None:
    """`formats` has the format of each file ending."""
    description = "files or folders (default: standard input, where each line typed at a terminal is answered at once)"
    parser.add_argument("paths", nargs="*", metavar="PATH", help=description)
    parser.add_argument("--text", help="the text itself")
    choices = dict.fromkeys(formats.values())
    parser.add_argument("--input", choices=choices, type=str.lower, help="default: by the file's ending, or text")
    options.add_columns(parser)
    reading.add_arguments(parser)
    options.add_encoding(parser)
    description = "gzipped if it ends in .gz (default: -, which is standard output)"
    parser.add_argument("-o", "--output-file", type=_file_or_none, metavar="FILE", help=description)
    parser.add_argument("--resume", action="store_true", help="finish the output file of a run that was cut off")
    description = f"processes, each with a model (default: 1, or up to {_MOST_PROCESSES_UNASKED} where that pays)"
    parser.add_argument("--jobs", type=options.positive_integer, metavar="N", help=description)


def _file_or_none(text: str) -> Path | None:
    return None if text == "-" else Path(text)


def run(args: Namespace, formats: Mapping[str, str], split: Splitter, task: Task) -> None:
    inputs = Inputs(args, formats)
    task.packages = args.include_package
    units = inputs.units(split) if inputs.is_typed else task.preview(inputs.units(split))
    with _open_output(args, task.header) as output:
        output.separator = "" if inputs.is_typed else task.separator
        _convert(args, units, inputs.is_typed, task, output)


def _convert(args: Namespace, units: Iterator[Unit], is_typed: bool, task: Task, output: Output) -> None:
    if is_typed:
        task.prepare()
        report("type a text and press Enter; Ctrl-D ends")
    units = output.remaining(units)
    first_units = [] if is_typed else list(islice(units, 2))
    plan = _share_work(args) if len(first_units) == 2 else _Plan(ONE_AT_A_TIME)
    batches = in_batches(chain(first_units, units), plan.batch_size)
    done = run_batches(task, batches, plan.processes, plan.characters_a_worker)
    with closing(done), closing(Progress(is_wanted=not is_typed)) as progress, progress.watching():
        for batch, results in done:
            for result in results:
                if isinstance(result, Failure):
                    progress.report(result)
            if not args.output_file and sys.stdout.isatty():
                progress.clear()
            output.write(batch, [result for result in results if isinstance(result, str)])
            progress.advance(len(batch))
    output.finish(task.footer)
    if output.failures:
        raise FaultyInputsError(output.failures)


class _Plan(NamedTuple):
    batch_size: BatchSize
    """It does not depend on --jobs, so that the results cannot either."""
    processes: int = 1
    characters_a_worker: int = 0


def _share_work(args: Namespace) -> _Plan:
    """This opens the model's file, which a run of one document is spared."""
    if args.jobs or args.device >= 0 or not is_light(args.model):
        return _Plan(SMALL_BATCHES, args.jobs or 1)
    return _Plan(SMALL_BATCHES, min(usable_cores(), _MOST_PROCESSES_UNASKED), _CHARACTERS_A_WORKER)


@contextmanager
def _open_output(args: Namespace, header: str) -> Iterator[Output]:
    _protect_models(args)
    if (path := args.output_file) is None:
        if args.resume:
            raise EntpasError("--resume needs --output-file")
        yield StandardOutput(header, is_for_terminal=args.output in _TERMINAL_VIEWS)
        return
    _check_output_file(path)
    with sole_writer(path):
        yield OutputFile(header, path, _settings(args), args.resume)


def _protect_models(args: Namespace) -> None:
    try:
        written = os.stat(args.output_file or sys.stdout.fileno())
    except OSError:  # The file is new, or standard output is no file at all.
        return
    for option in _MODEL_OPTIONS:
        if option in args and os.path.samestat(written, (model := _model_file(vars(args)[option])).stat()):
            raise InputError(str(model), None, f"this is both the {option} and the output; write to another file")


def _check_output_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(str(path), None, "--output-file must be a regular file")
    if not path.parent.is_dir():
        raise InputError(str(path), None, "its folder does not exist")
    if is_exported(path) or path.name.lower().endswith(".tar.gz"):
        raise InputError(str(path), None, "this is a model, or is named as one; write to another file")
    if path.suffix.lower() in _OTHER_COMPRESSIONS:
        raise InputError(str(path), None, f"entpas cannot write {path.suffix} files; for gzip, end the name in .gz")


def _settings(args: Namespace) -> dict[str, Any]:
    """All but the input that decides what is written, and so must be the same when a run is resumed."""
    settings = {name: value for name, value in vars(args).items() if name not in _FREE_TO_CHANGE}
    for option in _MODEL_OPTIONS:
        if option in settings:
            settings[f"the file that --{option} names"] = _digest_of(_model_file(settings[option]))
    return settings | {"entpas's version": __version__}


def _model_file(model: str) -> Path:
    path = find_model(model)
    return path / "model.tar.gz" if path.is_dir() else path


def _digest_of(model: Path) -> str:
    digest = sha256()
    with open(model, "rb") as file:
        while block := file.read(2**20):
            digest.update(block)
    return digest.hexdigest()
