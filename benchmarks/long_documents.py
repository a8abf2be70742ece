"""Score each labelled text alone, and again where it follows pages of unrelated text."""

import random
from argparse import ArgumentParser
from dataclasses import replace
from statistics import mean

from markdown_table import print_row

from entpas.japanese.analysis import Analysis
from entpas.japanese.corpora.labelled import LabelledText, read_labelled
from entpas.japanese.raw_text import RawText
from entpas.japanese.scoring.spans import judge_spans
from entpas.loading import load_japanese
from entpas.pretrained import DEFAULT_MODEL
from entpas.tally import Tally

MEASURES = {
    "coreference": "coreference",
    "case": "case analysis",
    "zar": "zero anaphora",
    "zar_inter": "inter-sentential",
}


def answers_from(analysis: Analysis, offset: int) -> Analysis:
    """Only the answers for the phrases from `offset` on. One that points further back stays, and is wrong."""
    first = sum(phrase.span[1] <= offset for phrase in analysis.document.phrases)
    entities = []
    for entity in analysis.entities:
        earlier = [] if entity.exophor else [phrase for phrase in entity.phrases if phrase < first]
        if own := [phrase for phrase in entity.phrases if phrase >= first]:
            entities.append(replace(entity, phrases=(*earlier[-1:], *own)))
    structures = tuple(predicate for predicate in analysis.structures if predicate.phrase >= first)
    return Analysis(analysis.document, structures, tuple(entities))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="labelled JSON lines")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--before", type=int, default=3, metavar="N", help="how many other texts stand before each")
    args = parser.parse_args()
    analyzer, passages, chance = load_japanese(args.model), list(read_labelled(args.corpus)), random.Random(0)
    padded = []
    for passage in passages:
        others = chance.sample([other.text for other in passages if other is not passage], args.before)
        padded.append(LabelledText("pages", "\n\n".join(others)).followed_by(passage))

    print_row("characters before it", *MEASURES.values(), header=True)
    for texts in (passages, padded):
        offsets = [len(text.text) - len(passage.text) for text, passage in zip(texts, passages, strict=True)]
        analyses = analyzer.analyze(RawText(text.id, text.text) for text in texts)
        tallies = list(map(judge_spans, map(answers_from, analyses, offsets), texts))
        totals = [Tally.total(*(document[measure] for document in tallies)) for measure in MEASURES]
        print_row(f"{mean(offsets):,.0f}", *(f"{total.f1:.3f}" for total in totals))


if __name__ == "__main__":
    main()
