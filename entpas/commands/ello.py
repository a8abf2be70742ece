"""Find the antecedent, connective and discourse relation of each ello in Spanish text."""

from argparse import ArgumentParser, Namespace

from entpas.commands import options, stream
from entpas.ello.corpus import FORMATS, split_source
from entpas.streaming.ello import OUTPUTS, ElloTask

EXAMPLE = 'entpas ello --text "La demanda cayó. Por ello, la empresa bajó sus precios."'


def add_arguments(parser: ArgumentParser) -> None:
    stream.add_arguments(parser, FORMATS)
    parser.add_argument("--output", choices=OUTPUTS, type=str.lower, default="text", help="default: text")
    parser.add_argument(
        "--delimiter",
        choices=",;",
        default=",",
        help="of CSV output; spreadsheets set to Spanish expect ; (default: ,)",
    )
    options.add_ello_model(parser)


def run(args: Namespace) -> None:
    stream.run(args, FORMATS, split_source, ElloTask(options.ello_model(args), args.output, args.delimiter))
