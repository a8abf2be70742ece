"""Score a model's antecedents on a labelled corpus, for each pronoun apart, as a Markdown table."""

from argparse import ArgumentParser
from collections import defaultdict

from markdown_table import print_row

from entpas.ello.corpus import read_corpus
from entpas.ello.lexicon import NEUTER_PRONOUNS, RELATIVES
from entpas.ello.windows import Tagging, Window
from entpas.loading import load_ello
from entpas.pretrained import DEFAULT_ELLO_MODEL
from entpas.zoo.ello.metrics import TaggingScores

MEASURES = ("antecedent_precision", "antecedent_recall", "antecedent_f1", "first_token", "within_one_token")
LABEL_MEASURES = {"connective_phrase_f1": "connective F1", "relation_f1": "relation", "type_f1": "type"}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="PALinkA XML, or JSON lines with labels")
    parser.add_argument("--model", default=DEFAULT_ELLO_MODEL)
    args = parser.parse_args()
    resolver = load_ello(args.model)
    golds = [window for document in read_corpus(args.corpus) for window in resolver.windows_of(document)]
    pairs: dict[str, list[tuple[Window, Tagging]]] = defaultdict(list)
    for gold, answer in zip(golds, resolver.answer([gold.without_answers() for gold in golds]), strict=True):
        for group in (" ".join(gold.words[index].text.lower() for index in gold.pronoun_words), "all"):
            pairs[group].append((gold, answer.tagging))

    labels = LABEL_MEASURES if any(gold.relation for gold in golds) else {}
    columns = ["precision", "recall", "F1", "first token", "within one token", *labels.values()]
    print_row("pronoun", "occurrences", *columns, header=True)
    for pronoun in filter(pairs.__contains__, (*NEUTER_PRONOUNS, *RELATIVES, "all")):
        metric = TaggingScores()
        metric([answer for _, answer in pairs[pronoun]], [true for true, _ in pairs[pronoun]])
        scores = metric.get_metric(reset=True)
        print_row(pronoun, str(len(pairs[pronoun])), *(f"{scores[measure]:.3f}" for measure in (*MEASURES, *labels)))


if __name__ == "__main__":
    main()
