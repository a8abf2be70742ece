"""Score a Japanese model on a corpus's longest documents, read whole and in excerpts."""

from argparse import ArgumentParser

from markdown_table import print_row

from entpas.japanese.excerpts import Bounds
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.loading import load_japanese
from entpas.pretrained import DEFAULT_MODEL
from entpas.zoo.japanese.dataset_readers.document_reader import MAX_PHRASES

MEASURES = ("coreference", "case", "zar", "zar_inter")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a folder of annotated KNP files")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    args = parser.parse_args()
    predictor = load_japanese(args.model)
    pairs = [(knp, parse_document(knp)) for knp in read_corpus(args.corpus)]
    long = [(knp, document) for knp, document in pairs if len(document.phrases) > Bounds.whole]
    longest = max(len(document.phrases) for _, document in pairs)
    print(f"{len(long)} of {len(pairs):,} documents have over {Bounds.whole} phrases; the longest has {longest}.\n")

    annotations = [parse_annotated(knp, predictor.cases)[1] for knp, _ in long]
    print_row("read", "coreference", "case analysis", "zero anaphora", "inter-sentential", header=True)
    for label, bounds in (("whole", Bounds(whole=MAX_PHRASES)), ("in excerpts", Bounds())):
        predictor.bounds, scores = bounds, AnalysisScores(predictor.cases, clusters=False)
        scores(predictor.analyze(document for _, document in long), annotations)
        print_row(label, *(f"{scores.tallies()[measure].f1:.3f}" for measure in MEASURES))


if __name__ == "__main__":
    main()
