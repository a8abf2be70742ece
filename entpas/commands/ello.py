"""Find the antecedent, connective and discourse relation of each ello in Spanish text."""

import sys
from argparse import ArgumentParser, Namespace

from entpas.commands import options, sources
from entpas.ello.corpus import FORMATS, parse
from entpas.ello.palinka import write_palinka
from entpas.ello.pronouns import ELLO, NEUTER_PRONOUNS
from entpas.json_lines import dump_line
from entpas.loading import load_ello
from entpas.pretrained import DEFAULT_ELLO_MODEL
from entpas.rendering.concordance import write_concordance
from entpas.rendering.html import spanish_section, write_page
from entpas.rendering.marked_text import render_marked_text

EXAMPLE = 'entpas ello --text "La demanda cayó. Por ello, la empresa bajó sus precios."'


def add_arguments(parser: ArgumentParser) -> None:
    sources.add_arguments(parser, FORMATS)
    parser.add_argument(
        "--output", choices=["text", "json", "xml", "csv", "html"], type=str.lower, default="text", help="default: text"
    )
    parser.add_argument("--demonstratives", action="store_true", help="also resolve esto, eso and aquello")
    parser.add_argument(
        "--delimiter", choices=",;", default=",", help="of CSV; spreadsheets set to Spanish expect ; (default: ,)"
    )
    options.add_model(parser, DEFAULT_ELLO_MODEL)


def run(args: Namespace) -> None:
    # All input is checked first, so a faulty file is reported at once and leaves no partial output.
    inputs = [document for source in sources.read(args, FORMATS) for document in parse(*source)]
    predictor = load_ello(args.model, args.device, NEUTER_PRONOUNS if args.demonstratives else ELLO)
    documents = options.with_progress(predictor.resolve(inputs), len(inputs))
    if args.output == "csv":
        write_concordance(documents, sys.stdout, args.delimiter)
    elif args.output == "xml":
        sys.stdout.writelines(write_palinka(documents))
    elif args.output == "html":
        sys.stdout.writelines(write_page(map(spanish_section, documents, (each.occurrences for each in inputs))))
    elif args.output == "json":
        sys.stdout.writelines(dump_line(predictor.to_record(each.to_json(), each.fields)) for each in documents)
    else:
        sys.stdout.writelines(map(render_marked_text, documents))
