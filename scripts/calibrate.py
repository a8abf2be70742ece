"""Print the settings under which a Japanese model's probabilities are truest on some dev corpora.

They are those with the least log loss over the answers that the model gives, since only those are shown, and since the
margin loss of the paper's models says nothing of the others. `ship.py` takes them, and so do `model.temperatures` and
`model.speaker_calibration`.
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from entpas.japanese.analysis import Analysis
from entpas.japanese.analyzer import Analyzer
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.corpora.reading import read_annotated
from entpas.japanese.document import Document
from entpas.japanese.inference.decoding import build_analysis
from entpas.japanese.inference.excerpts import annotate, cut
from entpas.japanese.inference.settling import calibrate
from entpas.japanese.scoring.calibration import expected_calibration_error, judge_answers
from entpas.loading import load_japanese


def read_excerpts(analyzer: Analyzer, corpus: str) -> list[tuple[Document, Annotation]]:
    return [
        (excerpt.document, annotate(excerpt, annotation))
        for document, annotation in read_annotated(corpus, analyzer.cases, analyzer.parse)
        for excerpt in cut(document, analyzer.bounds)
        if document.phrases
    ]


def judge_speakers(analysis: Analysis, annotation: Annotation) -> Iterator[tuple[float, bool]]:
    entities = {
        phrase: entity.exophor or entity.phrases[0] for entity in annotation.entities for phrase in entity.phrases
    }
    speakers = {quote.phrases: entities.get(quote.speaker, quote.speaker) for quote in annotation.quotes or ()}
    for utterance in analysis.utterances:
        if utterance.speaker and analysis.document.phrases[utterance.phrases.start].setting.turn is None:
            referent, probability = utterance.speaker
            yield probability, entities.get(referent, referent) == speakers.get(utterance.phrases)


def log_loss(answers: Sequence[tuple[float, bool]]) -> float:
    probabilities, right = np.array(answers).T
    return float(-np.log(np.where(right, probabilities, 1 - probabilities).clip(min=1e-3)).mean())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="KNP files, FOLDER::IDS, or labelled JSON lines")
    args = parser.parse_args()
    analyzer = load_japanese(args.model)
    documents, annotations = zip(
        *(pair for corpus in args.corpora for pair in read_excerpts(analyzer, corpus)), strict=True
    )
    scored = list(zip(documents, analyzer.score(documents), strict=True))

    def answers_at(temperature: float, task: str) -> list[tuple[float, bool]]:
        decoding = analyzer.decoding._replace(temperatures=(temperature, temperature))
        analyses = (build_analysis(document, scores, analyzer.cases, decoding) for document, scores in scored)
        return judge_answers(analyses, annotations)[task]

    for task in ("coreference", "arguments"):
        fit = minimize_scalar(
            lambda temperature, task=task: log_loss(answers_at(temperature, task)),
            bounds=(0.1, 3),
            options={"xatol": 0.02},
        )
        error = expected_calibration_error(answers_at(fit.x, task))
        print(f"{task}: {fit.x:.2f}, with a calibration error of {error:.3f}")

    speakers = []
    for (document, scores), annotation in zip(scored, annotations, strict=True):
        if annotation.quotes and analyzer.knows_speakers:
            decoding = analyzer.decoding._replace(speaker_calibration=(1.0, 0.0))
            speakers += judge_speakers(build_analysis(document, scores, analyzer.cases, decoding), annotation)

    def speakers_with(calibration: Sequence[float]) -> list[tuple[float, bool]]:
        return [(calibrate(probability, *calibration), is_right) for probability, is_right in speakers]

    if speakers:
        fit = minimize(lambda calibration: log_loss(speakers_with(calibration)), (0.5, 0), bounds=[(0.05, 2), (-3, 3)])
        error = expected_calibration_error(speakers_with(fit.x))
        print(f"speakers: [{fit.x[0]:.2f}, {fit.x[1]:.2f}], with a calibration error of {error:.3f}")


if __name__ == "__main__":
    main()
