"""Arguments that several subcommands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

from tqdm import tqdm

from entpas.japanese.knp import KnpDocument, read_corpus
from entpas.loading import load_japanese
from entpas.pretrained import DEFAULT_MODEL

if TYPE_CHECKING:
    from entpas.japanese.predictors import JapanesePredictor

_STAGES = ("chunker", "parser")
_Item = TypeVar("_Item")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def add_model(parser: ArgumentParser, default: str = DEFAULT_MODEL) -> None:
    description = "a shipped model or a model.tar.gz (default: %(default)s)"
    parser.add_argument("--model", default=default, metavar="NAME|ARCHIVE", help=description)
    parser.add_argument("--device", type=_device, default="cpu", help="cpu (the default), cuda or cuda:N")


def _device(text: str) -> int:
    """As AllenNLP numbers them."""
    if not (match := re.fullmatch(r"cpu|(cuda)(?::(\d+))?", text.lower())):
        raise ArgumentTypeError(f"expected cpu, cuda or cuda:N, not {text!r}")
    return int(match[2] or 0) if match[1] else -1


def add_japanese_models(parser: ArgumentParser) -> None:
    add_model(parser)
    for stage in _STAGES:
        parser.add_argument(f"--{stage}", default=stage, metavar="ARCHIVE", help=f"your own {stage}, for raw text")


def japanese_predictor(args: Namespace) -> "JapanesePredictor":
    return load_japanese(args.model, args.device, {stage: vars(args)[stage] for stage in _STAGES})


def add_corpus(parser: ArgumentParser, description: str = "a KNP file, or a folder of .knp files") -> None:
    parser.add_argument("corpus", metavar="CORPUS", help=description)
    parser.add_argument("--ids", metavar="FILE", help="read only these documents: one id a line")


def add_table_output(parser: ArgumentParser) -> None:
    parser.add_argument("--output", choices=["table", "json"], type=str.lower, default="table", help="default: table")


def corpus_of(args: Namespace) -> Iterable[KnpDocument]:
    return with_progress(read_corpus(args.corpus, args.ids))


def with_progress(documents: Iterable[_Item], total: int | None = None) -> Iterable[_Item]:
    """Shows on a terminal only, and only when the work takes a while."""
    return tqdm(documents, total=total, unit=" documents", delay=2, disable=None, leave=False)
