"""Arguments that several subcommands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from entpas.commands.progress import with_progress
from entpas.ello.lexicon import choose_pronouns
from entpas.io.sources import USUAL_ENCODINGS, check_encoding
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL

if TYPE_CHECKING:
    from entpas.japanese.knp import KnpDocument

STAGES = ("chunker", "parser")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def path_to_write(text: str) -> str:
    """For what cannot go to standard output."""
    if text == "-":
        raise ArgumentTypeError("this cannot be standard output; give it a name")
    return text


def add_model(parser: ArgumentParser, default: str | None = DEFAULT_MODEL) -> None:
    """With no default, the command chooses by the language."""
    named = default or f"{DEFAULT_MODEL}, or {DEFAULT_ELLO_MODEL} for Spanish"
    description = f"a shipped model, an exported model or an archive (default: {named})"
    parser.add_argument("--model", default=default, metavar="NAME|FILE", help=description)
    add_device(parser)


def add_device(parser: ArgumentParser) -> None:
    parser.add_argument("--device", type=_device, default="cpu", help="cpu (the default), cuda or cuda:N")
    add_packages(parser)


def add_packages(parser: ArgumentParser) -> None:
    description = "a module or a package with parts of your own that an archive needs; it may be given again"
    parser.add_argument("--include-package", action="append", default=[], metavar="NAME", help=description)


def add_min_probability(parser: ArgumentParser) -> None:
    description = "leave out less likely answers"
    parser.add_argument("--min-probability", type=probability, default=0.0, metavar="P", help=description)


def _device(text: str) -> int:
    """As AllenNLP numbers them."""
    if not (match := re.fullmatch(r"cpu|(cuda)(?::(\d+))?", text.lower())):
        raise ArgumentTypeError(f"expected cpu, cuda or cuda:N, not {text!r}")
    return int(match[2] or 0) if match[1] else -1


def add_japanese_models(parser: ArgumentParser) -> None:
    add_model(parser)
    add_stages(parser)
    add_min_probability(parser)


def add_stages(parser: ArgumentParser) -> None:
    for stage in STAGES:
        description = f"your own {stage} for raw text, exported or as an archive"
        parser.add_argument(f"--{stage}", default=stage, metavar="FILE", help=description)


def probability(text: str) -> float:
    if not re.fullmatch(r"0|1(\.0*)?|0?\.[0-9]+", text):
        raise ArgumentTypeError(f"expected a number from 0 to 1, such as 0.8, not {text!r}")
    return float(text)


def japanese_model(args: Namespace) -> dict[str, Any]:
    """The arguments of `load_japanese`."""
    return {
        "model": args.model,
        "cuda_device": args.device,
        "preprocessor": {stage: vars(args)[stage] for stage in STAGES},
        "min_probability": args.min_probability,
    }


def add_ello_model(parser: ArgumentParser) -> None:
    add_model(parser, DEFAULT_ELLO_MODEL)
    add_pronouns(parser)
    add_min_probability(parser)


def add_pronouns(parser: ArgumentParser) -> None:
    parser.add_argument("--demonstratives", action="store_true", help="also resolve esto, eso and aquello")
    parser.add_argument("--relatives", action="store_true", help="also resolve lo cual, and lo que after a comma")


def ello_model(args: Namespace) -> dict[str, Any]:
    """The arguments of `load_ello`."""
    return {
        "model": args.model,
        "cuda_device": args.device,
        "pronouns": choose_pronouns(args.demonstratives, args.relatives),
        "min_probability": args.min_probability,
    }


def add_columns(parser: ArgumentParser) -> None:
    parser.add_argument("--text-column", metavar="NAME", help="the column or JSON key with the text (default: text)")
    parser.add_argument("--id-column", metavar="NAME", help="the one with the id (default: id, if there is one)")


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", type=_encoding, help=f"of the input: utf-8 (the default), {USUAL_ENCODINGS}")


def _encoding(name: str) -> str:
    try:
        return check_encoding(name)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def add_grouping(parser: ArgumentParser) -> None:
    from entpas.japanese.knp.splitting import GROUPINGS  # The Spanish commands start sooner without rhoknp.

    description = "what makes a document of KNP or Juman++ input: sentence ids (the default), a file, or a sentence"
    parser.add_argument("--group", choices=GROUPINGS, type=str.lower, default="id", help=description)


def add_corpus(parser: ArgumentParser, description: str = "a KNP file, or a folder of .knp files") -> None:
    parser.add_argument("corpus", metavar="CORPUS", help=description)
    parser.add_argument("--ids", metavar="FILE", help="read only these documents: one id a line")
    add_encoding(parser)


def add_table_output(parser: ArgumentParser) -> None:
    parser.add_argument("--output", choices=["table", "json"], type=str.lower, default="table", help="default: table")


def corpus_of(args: Namespace) -> Iterable["KnpDocument"]:
    from entpas.japanese.knp import read_corpus

    return with_progress(read_corpus(args.corpus, args.ids, args.encoding))
