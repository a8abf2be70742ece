"""Compare exported models with their archive in float32: the share of answers that are the same, and each F-measure."""

from argparse import ArgumentParser
from collections.abc import Hashable
from unittest.mock import patch

from markdown_table import print_row

from entpas.ello.corpus import read_corpus as read_spanish
from entpas.japanese.analysis import takes_arguments
from entpas.japanese.corpora.reading import read_annotated
from entpas.japanese.scoring.measures import AnalysisScores
from entpas.loading import load_ello, load_japanese
from entpas.zoo.ello.metrics import TaggingScores

Outcome = tuple[list[Hashable], dict[str, float]]
"""The answer to each question, and the measures."""


def try_japanese(model: str, corpus: str) -> Outcome:
    analyzer = load_japanese(model)
    documents, annotations = zip(*read_annotated(corpus, analyzer.cases, analyzer.parse), strict=True)
    analyses = list(analyzer.analyze(documents))
    answers: list[Hashable] = []
    for analysis in analyses:
        antecedents = {link.mention: link.antecedent for link in analysis.links}
        arguments = {(found.phrase, one.case): one.referent for found in analysis.structures for one in found.arguments}
        for index, phrase in enumerate(analysis.document.phrases):
            if phrase.is_mention:
                answers.append(antecedents.get(index))
            if takes_arguments(phrase, analyzer.cases):
                answers.extend(arguments.get((index, case)) for case in analyzer.cases)
    scores = AnalysisScores(analyzer.cases)
    scores(analyses, annotations)
    measures = ("coreference", "case", "zar", "zar_inter", "nominal_pas", "bridging")
    return answers, {name: tally.f1 for name, tally in scores.tallies().items() if name in measures}


def try_spanish(model: str, corpus: str) -> Outcome:
    resolver = load_ello(model)
    golds = [window for document in read_spanish(corpus) for window in resolver.windows_of(document)]
    found = resolver.answer([gold.without_answers() for gold in golds])
    answers: list[Hashable] = []
    for _, occurrence in found:
        answers += [occurrence.antecedent, occurrence.connective, occurrence.relation, occurrence.antecedent_type]
    metric = TaggingScores()
    metric([answer.tagging for answer in found], golds)
    scores = metric.get_metric(reset=True)
    measures = ("antecedent_f1", "first_token", "connective_phrase_f1", "relation_f1", "type_f1")
    return answers, {name: scores[name] for name in measures}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="labelled documents: a file, or FOLDER::IDS")
    parser.add_argument("models", nargs="+", metavar="MODEL", help="an archive, and then its exports")
    parser.add_argument("--spanish", action="store_true")
    args = parser.parse_args()
    patch("torch.cpu._is_avx512_bf16_supported", return_value=False).start()  # An archive then keeps to float32.
    first: list[Hashable] = []
    for model in args.models:
        answers, scores = (try_spanish if args.spanish else try_japanese)(model, args.corpus)
        if not first:
            first = answers
            print_row("model", f"the same, of {len(first):,}", *scores, header=True)
        same = sum(ours == theirs for ours, theirs in zip(answers, first, strict=True)) / len(first)
        print_row(model, f"{same:.2%}", *(f"{figure:.4f}" for figure in scores.values()))


if __name__ == "__main__":
    main()
