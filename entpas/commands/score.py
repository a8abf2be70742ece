"""Strip a gold corpus of its answers, analyse it, and score the result."""

import json
from argparse import ArgumentParser, Namespace

from entpas.commands import options
from entpas.errors import InputError
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus
from entpas.loading import load_predictor
from entpas.rendering.columns import align_columns


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    options.add_model(parser)
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    sources = list(read_corpus(args.corpus, args.ids))
    documents = [parse_document(source) for source in options.with_progress(sources)]
    if not any(parse_annotated(source)[1].is_tagged for source in sources):
        raise InputError(args.corpus, None, "there is no <rel> tag to score against")
    predictor = load_predictor(args.model)
    from entpas.japanese.metrics import AnalysisScores  # imports torch

    scores = AnalysisScores(predictor.cases)
    annotations = (parse_annotated(source, predictor.cases)[1] for source in options.with_progress(sources))
    scores(predictor.analyze(documents), annotations)
    rows = {
        name: {"f1": tally.f1, "precision": tally.precision, "recall": tally.recall, "gold": tally.gold}
        for name, tally in scores.tallies().items()
    }
    if args.output == "json":
        print(json.dumps(rows, ensure_ascii=False))
    else:
        cells = [
            [name, *(f"{row[key]:.3f}" for key in ("f1", "precision", "recall")), f"{row['gold']:.0f}"]
            for name, row in rows.items()
        ]
        print(*align_columns([["measure", "F1", "precision", "recall", "gold"], *cells]), sep="\n")
