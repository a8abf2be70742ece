"""Find the coreference chains and the arguments, omitted ones included, in Japanese text."""

import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from entpas.commands import options, stream
from entpas.japanese.inputs import FORMATS, split_source
from entpas.japanese.views.chunks import DEFAULT_SIZE
from entpas.japanese.views.tree import wants_colour
from entpas.streaming.japanese import OUTPUTS, JapaneseTask

EXAMPLE = 'entpas analyze --text "太郎はパンを買って食べた。" --output restored'


def add_arguments(parser: ArgumentParser) -> None:
    stream.add_arguments(parser, FORMATS)
    parser.add_argument(
        "--output",
        choices=OUTPUTS,
        type=str.lower,
        default="tree",
        help="tree lists each predicate's arguments (the default); restored writes the omitted ones into the text, in "
        "brackets; resolved makes each sentence stand alone; translatable also writes I and you; script has a row for "
        "each utterance, with its speaker; chunks are for a search index; csv has one row a predicate",
    )
    parser.add_argument("--delimiter", choices=",;", default=",", help="of CSV output (default: ,)")
    description = "how sure a change to the text must be (default: the model's own)"
    parser.add_argument("--threshold", type=options.probability, metavar="P", help=description)
    description = "the most characters of a chunk (default: %(default)s)"
    parser.add_argument(
        "--chunk-size", type=options.positive_integer, default=DEFAULT_SIZE, metavar="N", help=description
    )
    options.add_grouping(parser)
    options.add_japanese_models(parser)


def run(args: Namespace) -> None:
    colour = args.output == "tree" and not args.output_file and wants_colour(sys.stdout)
    task = JapaneseTask(
        options.japanese_model(args), args.output, colour, args.delimiter, args.threshold, args.chunk_size
    )
    stream.run(args, FORMATS, partial(split_source, group=args.group), task)
