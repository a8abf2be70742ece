"""Strip a gold corpus of its answers, analyse it, and score the result."""

import json
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from entpas.commands import options
from entpas.errors import InputError
from entpas.japanese.alignment import align
from entpas.japanese.document import Document
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus
from entpas.japanese.raw_text import RawText
from entpas.rendering.columns import align_columns

if TYPE_CHECKING:  # they import torch
    from entpas.japanese.metrics.tally import Tally
    from entpas.japanese.preprocessing.pipeline import Preprocessor


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("--raw", action="store_true", help="start from each document's bare text, not its gold parse")
    options.add_japanese_models(parser)
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    sources = list(read_corpus(args.corpus, args.ids))
    documents = [parse_document(source) for source in options.with_progress(sources)]
    if not any(parse_annotated(source)[1].is_tagged for source in sources):
        raise InputError(args.corpus, None, "there is no <rel> tag to score against")
    predictor = options.japanese_predictor(args)
    from entpas.japanese.metrics import AnalysisScores

    inputs = (RawText(each.id, each.text) if args.raw else each for each in options.with_progress(documents))
    analyses = list(predictor.analyze(inputs))
    tallies = _score_parses([each.document for each in analyses], documents, predictor.preprocessor) if args.raw else {}
    scores = AnalysisScores(predictor.cases)
    annotations = (parse_annotated(source, predictor.cases)[1] for source in options.with_progress(sources))
    scores(map(align, analyses, documents) if args.raw else analyses, annotations)
    _print(tallies | scores.tallies(), args.output)


def _score_parses(found: list[Document], golds: list[Document], preprocessor: "Preprocessor") -> dict[str, "Tally"]:
    from entpas.japanese.metrics.parses import judge_heads, judge_parse
    from entpas.japanese.metrics.tally import Tally
    from entpas.japanese.preprocessing.gold_sentences import gold_sentences

    judged = list(map(judge_parse, found, golds))
    sentences = [sentence for gold in golds for sentence in gold_sentences(gold)]
    heads = ([head for head, _ in arcs] for arcs in preprocessor.attach([each.chunks for each in sentences]))
    return {name: Tally.total(*(each[name] for each in judged)) for name in judged[0]} | {
        "attachment_on_gold_phrases": Tally.total(*map(judge_heads, heads, (each.heads for each in sentences)))
    }


def _print(tallies: dict[str, "Tally"], output: str) -> None:
    rows = {
        name: {"f1": tally.f1, "precision": tally.precision, "recall": tally.recall, "gold": tally.gold}
        for name, tally in tallies.items()
    }
    if output == "json":
        print(json.dumps(rows, ensure_ascii=False))
    else:
        cells = [
            [name, *(f"{row[key]:.3f}" for key in ("f1", "precision", "recall")), f"{row['gold']:.0f}"]
            for name, row in rows.items()
        ]
        print(*align_columns([["measure", "F1", "precision", "recall", "gold"], *cells]), sep="\n")
