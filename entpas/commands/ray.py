"""Run analyze or ello over a Ray cluster, from JSON, CSV or Parquet to JSON lines or Parquet."""

import os
from argparse import ArgumentParser, Namespace

from entpas.commands import options
from entpas.ello import corpus
from entpas.errors import EntpasError, FaultyInputsError
from entpas.japanese import inputs
from entpas.pretrained import find_model
from entpas.streaming._cluster.instance import import_ray, start_head
from entpas.streaming.ello import ElloTask
from entpas.streaming.japanese import JapaneseTask
from entpas.streaming.process import report
from entpas.streaming.tasks import Task

EXAMPLE = "entpas ray analyze s3://bucket/texts --output-folder s3://bucket/results --output parquet"


def add_arguments(parser: ArgumentParser) -> None:
    tasks = parser.add_subparsers(dest="task", required=True)
    for name, language, add_models in (
        ("analyze", "Japanese", options.add_japanese_models),
        ("ello", "Spanish", options.add_ello_model),
    ):
        task = tasks.add_parser(name, help=f"{language} documents")
        task.add_argument("paths", nargs="+", metavar="PATH", help="JSON, CSV, TSV or Parquet files, folders or URIs")
        task.add_argument(
            "--output-folder", required=True, type=options.path_to_write, metavar="PATH", help="a new or empty folder"
        )
        task.add_argument("--output", choices=["jsonl", "parquet"], type=str.lower, default="jsonl")
        task.add_argument(
            "--actors", type=options.positive_integer, metavar="N", help="the most models (default: all that fit)"
        )
        options.add_columns(task)
        options.add_encoding(task)
        add_models(task)
    head = tasks.add_parser("head", help="start a cluster's first node, with none of Ray's reporting")
    head.add_argument("--port", type=options.positive_integer, default=6379, metavar="N", help="default: %(default)s")


def run(args: Namespace) -> None:
    if args.task == "head":
        start_head(args.port)
    else:
        _run_task(args)


def _run_task(args: Namespace) -> None:
    import_ray()
    from entpas.streaming._cluster.pipeline import run_on_cluster

    if args.device > 0:
        raise EntpasError("Ray gives each actor a GPU of its own; use --device cuda")
    if args.task == "analyze":
        settings = options.japanese_model(args)
        stages = {stage: _for_workers(name) for stage, name in settings["preprocessor"].items()}
        task: Task = JapaneseTask(settings | {"model": _for_workers(args.model), "preprocessor": stages})
    else:
        task = ElloTask(options.ello_model(args) | {"model": _for_workers(args.model)})
    task.packages = args.include_package
    split = inputs.split_source if args.task == "analyze" else corpus.split_source
    failures = run_on_cluster(
        task,
        split,
        args.paths,
        args.output_folder,
        args.output,
        encoding=args.encoding,
        actors=args.actors,
        use_gpus=args.device == 0,
        text_column=args.text_column,
        id_column=args.id_column,
    )
    for failure in failures:
        report(failure)
    if failures:
        raise FaultyInputsError(len(failures))


def _for_workers(model: str) -> str:
    """They have a working folder of their own, and their own copy of each shipped model."""
    find_model(model)
    return os.path.abspath(model) if os.path.exists(model) else model
