"""Strip a gold corpus of its answers, analyse it, and score the result."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from entpas.commands import options
from entpas.errors import InputError
from entpas.japanese.analysis import Analysis
from entpas.japanese.annotation import Annotation
from entpas.japanese.document import Document
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus
from entpas.japanese.raw_text import RawText
from entpas.japanese.scoring.alignment import align
from entpas.loading import load_japanese
from entpas.views.columns import align_columns

if TYPE_CHECKING:  # they import torch
    from entpas.japanese.parsing.pipeline import Preprocessor
    from entpas.japanese.scoring.tally import Tally
    from entpas.zoo.japanese.predictor import JapanesePredictor

_Rows = dict[str, dict[str, float]]


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    parser.add_argument("--raw", action="store_true", help="start from each document's bare text, not its gold parse")
    parser.add_argument("--against", metavar="NAME|ARCHIVE", help="test the difference from this model, by a bootstrap")
    options.add_grouping(parser)
    options.add_japanese_models(parser)
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    sources = list(read_corpus(args.corpus, args.ids, args.encoding, args.group))
    documents = [parse_document(source) for source in options.with_progress(sources)]
    if not any(parse_annotated(source)[1].is_tagged for source in sources):
        raise InputError(args.corpus, None, "there is no <rel> tag to score against")
    predictor = load_japanese(**options.japanese_model(args))
    from entpas.japanese.scoring.calibration import calibration_errors
    from entpas.zoo.japanese.metrics import AnalysisScores

    parses, analyses = _analyse(predictor, documents, args.raw)
    annotations = [parse_annotated(source, predictor.cases)[1] for source in options.with_progress(sources)]
    scores = AnalysisScores(predictor.cases)
    scores(analyses, annotations)
    tallies = (_score_parses(parses, documents, predictor.preprocessor) if args.raw else {}) | scores.tallies()
    rows = {
        name: {"f1": tally.f1, "precision": tally.precision, "recall": tally.recall, "gold": tally.gold}
        for name, tally in tallies.items()
    }
    if args.against:
        rival = load_japanese(**options.japanese_model(args) | {"model": args.against})
        rival_annotations = [parse_annotated(source, rival.cases)[1] for source in options.with_progress(sources)]
        theirs = _analyse(rival, documents, args.raw)[1], rival_annotations, rival.cases
        _add_differences(rows, (analyses, annotations, predictor.cases), theirs)
    _print(rows, calibration_errors(analyses, annotations), args.output)


def _analyse(predictor: "JapanesePredictor", golds: list[Document], raw: bool) -> tuple[list[Document], list[Analysis]]:
    """The parses that were analysed, and the analyses, on the gold phrases."""
    inputs = (RawText(each.id, each.text) if raw else each for each in options.with_progress(golds))
    analyses = list(predictor.analyze(inputs))
    return [each.document for each in analyses], list(map(align, analyses, golds)) if raw else analyses


def _add_differences(rows: _Rows, *runs: tuple[list[Analysis], list[Annotation], Sequence[str]]) -> None:
    from entpas.japanese.scoring.bootstrap import compare_tallies, tally_documents

    ours, theirs = (tally_documents(*each) for each in runs)
    for name in ours[0].keys() & theirs[0].keys():
        rows[name] |= compare_tallies([each[name] for each in ours], [each[name] for each in theirs])._asdict()


def _score_parses(found: list[Document], golds: list[Document], preprocessor: "Preprocessor") -> dict[str, "Tally"]:
    from entpas.japanese.parsing.gold_sentences import gold_sentences
    from entpas.japanese.scoring.parses import judge_heads, judge_parse
    from entpas.japanese.scoring.tally import Tally

    judged = list(map(judge_parse, found, golds))
    sentences = [sentence for gold in golds for sentence in gold_sentences(gold)]
    heads = ([head for head, _ in arcs] for arcs in preprocessor.attach([each.chunks for each in sentences]))
    return {name: Tally.total(*(each[name] for each in judged)) for name in judged[0]} | {
        "attachment_on_gold_phrases": Tally.total(*map(judge_heads, heads, (each.heads for each in sentences)))
    }


def _print(rows: _Rows, calibration: dict[str, float], output: str) -> None:
    if output == "json":
        print(json.dumps({**rows, "calibration_error": calibration}, ensure_ascii=False))
        return
    keys = list(rows["coreference"])
    cells = [
        [name, *(f"{row[key]:.{0 if key == 'gold' else 3}f}" if key in row else "" for key in keys)]
        for name, row in rows.items()
    ]
    print(*align_columns([["measure", "F1", *keys[1:]], *cells]), sep="\n")
    print("Calibration error:", ", ".join(f"{error:.3f} for {name}" for name, error in calibration.items()))
