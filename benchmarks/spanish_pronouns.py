"""Score a model's antecedents on a labelled corpus, for each pronoun apart, as a Markdown table."""

from argparse import ArgumentParser
from collections import defaultdict

from markdown_table import print_row

from entpas.ello.pronouns import NEUTER_PRONOUNS
from entpas.ello.windows import Tagging, Window
from entpas.loading import open_archive
from entpas.pretrained import DEFAULT_ELLO_MODEL
from entpas.zoo.ello.metrics import TaggingScores

MEASURES = ("antecedent_precision", "antecedent_recall", "antecedent_f1", "first_token", "within_one_token")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="PALinkA XML, or JSON lines with labels")
    parser.add_argument("--model", default=DEFAULT_ELLO_MODEL)
    args = parser.parse_args()
    archive = open_archive(args.model)
    reader = archive.validation_dataset_reader
    golds = sorted(reader.read_windows(args.corpus), key=lambda window: len(window.words))

    pairs: dict[str, list[tuple[Window, Tagging]]] = defaultdict(list)
    for start in range(0, len(golds), 4):
        batch = golds[start : start + 4]
        instances = [reader.text_to_instance(gold.without_answers()) for gold in batch]
        for instance in instances:
            reader.apply_token_indexers(instance)
        for gold, output in zip(batch, archive.model.eval().forward_on_instances(instances), strict=True):
            pairs[gold.words[gold.pronoun].text.lower()].append((gold, output["tagging"]))
    pairs["all"] = [pair for each in pairs.values() for pair in each]

    print_row("pronoun", "occurrences", "precision", "recall", "F1", "first token", "within one token", header=True)
    for pronoun in (each for each in (*NEUTER_PRONOUNS, "all") if each in pairs):
        metric = TaggingScores()
        metric([answer for _, answer in pairs[pronoun]], [true for true, _ in pairs[pronoun]])
        scores = metric.get_metric(reset=True)
        print_row(pronoun, str(len(pairs[pronoun])), *(f"{scores[measure]:.3f}" for measure in MEASURES))


if __name__ == "__main__":
    main()
