"""Find the coreference chains and the arguments, omitted ones included, in Japanese text."""

import sys
from argparse import ArgumentParser, Namespace

from entpas.commands import options, sources
from entpas.japanese.inputs import FORMATS, parse_inputs
from entpas.japanese.knp import parse_annotated, write_knp
from entpas.japanese.knp.formatting import format_document
from entpas.json_lines import dump_line
from entpas.rendering.html import japanese_section, write_page
from entpas.rendering.restored import render_restored
from entpas.rendering.tree import render_tree, wants_colour

EXAMPLE = 'entpas analyze --text "太郎はパンを買って食べた。" --output restored'


def add_arguments(parser: ArgumentParser) -> None:
    sources.add_arguments(parser, FORMATS)
    parser.add_argument(
        "--output",
        choices=["tree", "restored", "json", "knp", "html"],
        type=str.lower,
        default="tree",
        help="tree lists each predicate's arguments (the default), and restored writes the omitted ones into the text",
    )
    options.add_japanese_models(parser)


def run(args: Namespace) -> None:
    # All input is checked first, so a faulty file is reported at once and leaves no partial output.
    inputs = list(options.with_progress(each for one in sources.read(args, FORMATS) for each in parse_inputs(*one)))
    predictor = options.japanese_predictor(args)
    results = zip(options.with_progress(inputs), predictor.analyze(each.document for each in inputs), strict=True)
    if args.output == "html":
        golds = [parse_annotated(each.knp, predictor.cases)[1] if each.knp else None for each in inputs]
        pieces = write_page(map(japanese_section, (analysis for _, analysis in results), golds))
    elif args.output == "json":
        pieces = (dump_line(predictor.to_record(analysis.to_json(), each.fields)) for each, analysis in results)
    elif args.output == "knp":
        pieces = (write_knp(each.knp or format_document(analysis.document), analysis) for each, analysis in results)
    elif args.output == "restored":
        pieces = (render_restored(analysis).removesuffix("\n") + "\n" for _, analysis in results)
    else:
        colour = wants_colour(sys.stdout)
        pieces = (render_tree(analysis, colour) for _, analysis in results)
    sys.stdout.writelines(pieces)
