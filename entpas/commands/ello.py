"""Find the antecedent, connective and discourse relation of each ello in Spanish text."""

from argparse import ArgumentParser, Namespace

from entpas.commands import options, stream
from entpas.ello.corpus import FORMATS, split_source
from entpas.ello.pronouns import ELLO, NEUTER_PRONOUNS
from entpas.ello.task import OUTPUTS, ElloTask
from entpas.pretrained import DEFAULT_ELLO_MODEL

EXAMPLE = 'entpas ello --text "La demanda cayó. Por ello, la empresa bajó sus precios."'


def add_arguments(parser: ArgumentParser) -> None:
    stream.add_arguments(parser, FORMATS)
    parser.add_argument("--output", choices=OUTPUTS, type=str.lower, default="text", help="default: text")
    parser.add_argument("--demonstratives", action="store_true", help="also resolve esto, eso and aquello")
    parser.add_argument(
        "--delimiter", choices=",;", default=",", help="of CSV; spreadsheets set to Spanish expect ; (default: ,)"
    )
    options.add_model(parser, DEFAULT_ELLO_MODEL)


def run(args: Namespace) -> None:
    model = {
        "model": args.model,
        "cuda_device": args.device,
        "pronouns": NEUTER_PRONOUNS if args.demonstratives else ELLO,
    }
    stream.run(args, FORMATS, split_source, ElloTask(model, args.output, args.delimiter))
