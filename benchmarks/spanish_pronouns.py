"""Score a model's antecedents on a labelled corpus, for each pronoun apart, as a Markdown table."""

from argparse import ArgumentParser
from collections import defaultdict

from markdown_table import print_row

from entpas.ello.corpus import read_corpus
from entpas.ello.document import Document
from entpas.ello.metrics import TaggingScores
from entpas.ello.pronouns import NEUTER_PRONOUNS
from entpas.ello.windows import Window, cut_windows
from entpas.loading import load_ello
from entpas.pretrained import DEFAULT_ELLO_MODEL

MEASURES = ("antecedent_precision", "antecedent_recall", "antecedent_f1", "first_token", "within_one_token")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="PALinkA XML, or JSON lines with labels")
    parser.add_argument("--model", default=DEFAULT_ELLO_MODEL)
    args = parser.parse_args()
    golds = list(read_corpus(args.corpus))
    predictor = load_ello(args.model, pronouns=NEUTER_PRONOUNS)

    pairs: dict[str, list[tuple[Window, Window]]] = defaultdict(list)
    for gold, found in zip(golds, predictor.resolve(Document(each.id, each.text) for each in golds), strict=True):
        answers = {each.pronoun: each for each in found.occurrences}
        scored = Document(gold.id, gold.text, tuple(answers[each.pronoun] for each in gold.occurrences))
        for true, answer in zip(cut_windows(gold), cut_windows(scored), strict=True):
            pairs[true.words[true.pronoun].text.lower()].append((true, answer))
    pairs["all"] = [pair for each in pairs.values() for pair in each]

    print_row("pronoun", "occurrences", "precision", "recall", "F1", "first token", "within one token", header=True)
    for pronoun in (each for each in (*NEUTER_PRONOUNS, "all") if each in pairs):
        metric = TaggingScores()
        metric([answer.tagging() for _, answer in pairs[pronoun]], [true for true, _ in pairs[pronoun]])
        scores = metric.get_metric(reset=True)
        print_row(pronoun, str(len(pairs[pronoun])), *(f"{scores[measure]:.3f}" for measure in MEASURES))


if __name__ == "__main__":
    main()
