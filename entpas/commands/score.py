"""Strip a labelled corpus of its answers, analyse it, and score the result."""

import json
import logging
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from entpas.commands import options
from entpas.commands.progress import with_progress
from entpas.ello import corpus as spanish
from entpas.ello.lexicon import choose_pronouns
from entpas.ello.scoring import judge_occurrences
from entpas.errors import EntpasError, InputError, MissingPackageError
from entpas.japanese.analysis import Analysis
from entpas.japanese.analyzer import Analyzer
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.corpora.labelled import LabelledText, project
from entpas.japanese.corpora.reading import is_labelled_text, read_texts
from entpas.japanese.document import Document
from entpas.japanese.knp import KnpDocument, parse_annotated, parse_document, read_corpus
from entpas.japanese.raw_text import RawText
from entpas.japanese.scoring.alignment import align
from entpas.japanese.scoring.bootstrap import compare_tallies, tally_documents
from entpas.japanese.scoring.calibration import calibration_errors
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.japanese.scoring.parses import judge_parses
from entpas.japanese.scoring.spans import judge_spans
from entpas.loading import import_zoo, load_ello, load_japanese
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL
from entpas.tally import Tally
from entpas.views.columns import align_columns
from entpas.views.terminal import printable

_Tallies = dict[str, Tally]
_Rows = dict[str, dict[str, float]]
_BY_GENRE = ("zar", "zar_inter", "case", "coreference", "pronoun", "antecedent", "none", "relation")
_logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser, "a file or a folder of KNP, labelled JSON lines, corrected restored text or PALinkA XML")
    parser.add_argument("--raw", action="store_true", help="start from the bare text of KNP, not its gold parse")
    parser.add_argument("--against", metavar="NAME|FILE", help="test the difference from this model")
    options.add_grouping(parser)
    options.add_model(parser, default=None)
    options.add_stages(parser)
    options.add_min_probability(parser)
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    if spanish.is_spanish(args.corpus, args.encoding):
        score, args.model = _score_spanish, args.model or DEFAULT_ELLO_MODEL
    else:
        score, args.model = _score_texts if is_labelled_text(args.corpus) else _score_knp, args.model or DEFAULT_MODEL
    rows, extras = score(args)
    if args.output == "json":
        print(json.dumps(rows | extras, ensure_ascii=False))
        return
    keys = list(rows.get("zar") or rows["antecedent"])
    cells = [[name, *(_cell(row, key) for key in keys)] for name, row in rows.items()]
    print(*align_columns([["measure", "F1", *keys[1:]], *cells]), sep="\n")
    calibration = extras.get("calibration_error", {})
    if errors := [f"{error:.3f} for {name}" for name, error in calibration.items() if error is not None]:
        print("Calibration error:", ", ".join(errors))
    if genres := extras.get("genres"):
        measures = [measure for measure in _BY_GENRE if measure in rows]
        cells = [[genre, *(_cell(found[measure], "f1") for measure in measures)] for genre, found in genres.items()]
        print("", *map(printable, align_columns([["F1 by genre", *measures], *cells])), sep="\n")


def _cell(row: dict[str, float], key: str) -> str:
    """A measure with no labels has a dash for each figure."""
    if key not in row:
        return ""
    if key == "gold":
        return f"{row[key]:.0f}"
    return f"{row[key]:.3f}" if row["gold"] else "-"


def _score_knp(args: Namespace) -> tuple[_Rows, dict[str, Any]]:
    corpus: list[KnpDocument] = list(read_corpus(args.corpus, args.ids, args.encoding, args.group))
    golds = [parse_document(knp) for knp in with_progress(corpus)]

    @cache
    def answers_for(cases: tuple[str, ...]) -> list[Annotation]:
        annotations = [parse_annotated(knp, cases)[1] for knp in with_progress(corpus)]
        if not any(annotation.is_tagged for annotation in annotations):
            raise InputError(args.corpus, None, "there is no <rel> tag to score against")
        return annotations

    def analyse(analyzer: Analyzer) -> tuple[list[Document], list[Analysis], list[Annotation]]:
        """The parses that were analysed, the analyses on the gold phrases, and the answers."""
        annotations = answers_for(analyzer.cases)
        inputs = (RawText(gold.id, gold.text) if args.raw else gold for gold in with_progress(golds))
        results: list[Analysis] = list(analyzer.analyze(inputs))
        return (
            [result.document for result in results],
            list(map(align, results, golds)) if args.raw else results,
            annotations,
        )

    analyzer = _load(args, args.model)
    parses, analyses, annotations = analyse(analyzer)
    scores = AnalysisScores(analyzer.cases, _cluster_judge())
    scores(analyses, annotations)
    rows = _rows((judge_parses(parses, golds, analyzer.preprocessor.attach) if args.raw else {}) | scores.tallies())
    if args.against:
        rival = _load(args, args.against)
        theirs = tally_documents(*analyse(rival)[1:], rival.cases)
        _add_differences(rows, tally_documents(analyses, annotations, analyzer.cases), theirs)
    return rows, {"calibration_error": calibration_errors(analyses, annotations)}


def _score_texts(args: Namespace) -> tuple[_Rows, dict[str, Any]]:
    if args.ids:
        raise EntpasError("--ids picks documents of a KNP corpus; this one is labelled text")
    analyzer = _load(args, args.model)
    texts: list[LabelledText] = list(read_texts(args.corpus, analyzer.parse, args.encoding))
    if not any(labelled.spans for labelled in texts):
        raise InputError(args.corpus, None, "there are no labels to score against")
    texts = [labelled for labelled in texts if labelled.spans]

    def analyse(model: Analyzer) -> list[Analysis]:
        return list(model.analyze(RawText(labelled.id, labelled.text) for labelled in with_progress(texts)))

    analyses = analyse(analyzer)
    tallies = list(map(judge_spans, analyses, texts))
    rows = _rows(_total(tallies))
    if args.against:
        _add_differences(rows, tallies, list(map(judge_spans, analyse(_load(args, args.against)), texts)))
    annotations = (project(text, found.document, analyzer.cases) for text, found in zip(texts, analyses, strict=True))
    return rows, {
        "calibration_error": calibration_errors(analyses, annotations),
        "genres": _by_genre([labelled.genre for labelled in texts], tallies),
    }


def _score_spanish(args: Namespace) -> tuple[_Rows, dict[str, Any]]:
    golds = [gold for gold in spanish.read_corpus(args.corpus, args.ids, args.encoding) if gold.occurrences]
    if not golds:
        raise InputError(args.corpus, None, "there are no labels to score against")

    def judge(model: str) -> list[_Tallies]:
        resolver = load_ello(model, args.device, choose_pronouns(True, True), args.min_probability)
        return list(map(judge_occurrences, resolver.resolve(with_progress(golds)), golds))

    tallies = judge(args.model)
    rows = _rows(_total(tallies))
    if args.against:
        _add_differences(rows, tallies, judge(args.against))
    return rows, {"genres": _by_genre([gold.fields.get("genre") for gold in golds], tallies)}


def _by_genre(genres: Sequence[object], tallies: Sequence[_Tallies]) -> dict[str, _Rows]:
    grouped = defaultdict(list)
    for genre, tally in zip(genres, tallies, strict=True):
        if genre:
            grouped[str(genre)].append(tally)
    return {genre: _rows(_total(grouped[genre])) for genre in sorted(grouped)}


def _load(args: Namespace, model: str) -> Analyzer:
    arguments: dict[str, Any] = options.japanese_model(args) | {"model": model}
    return load_japanese(**arguments)


def _cluster_judge() -> Callable | None:
    try:
        return import_zoo("japanese.metrics").judge_clusters
    except MissingPackageError as error:
        _logger.warning("MUC, B³ and CEAF are left out: %s", error)
        return None


def _total(by_document: Sequence[_Tallies]) -> _Tallies:
    return {name: Tally.total(*(tallies[name] for tallies in by_document)) for name in by_document[0]}


def _rows(tallies: _Tallies) -> _Rows:
    return {
        name: {"f1": tally.f1, "precision": tally.precision, "recall": tally.recall, "gold": tally.gold}
        for name, tally in tallies.items()
    }


def _add_differences(rows: _Rows, ours: Sequence[_Tallies], theirs: Sequence[_Tallies]) -> None:
    for name in ours[0].keys() & theirs[0].keys():
        columns = ([tallies[name] for tallies in run] for run in (ours, theirs))
        rows[name] |= compare_tallies(*columns)._asdict()
