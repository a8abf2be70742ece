"""Print whether the paper's entities help in whole documents: zero anaphora by distance, with a paired bootstrap.

It trains each model that the folder lacks, and goes on with an interrupted one. Run it in the checkout.
"""

from argparse import ArgumentParser
from pathlib import Path

from markdown_table import print_row
from scoring import mean_and_sigma
from training import train

from entpas import load_japanese
from entpas.japanese.corpora.labelled import LabelledText, read_labelled
from entpas.japanese.scoring.bootstrap import compare_tallies
from entpas.japanese.scoring.distances import GROUPS, judge_by_distance
from entpas.tally import Tally

MODELS = ("base", "entity_cr", "joint")
CORPORA = ("mixed", "knbc")

Run = list[dict[str, Tally]]
"""The tallies of one trained model, by document and group."""


def judge(archive: str, texts: list[LabelledText]) -> Run:
    analyses = load_japanese(archive)(labelled.text for labelled in texts)
    return list(map(judge_by_distance, analyses, texts))


def total(run: Run, group: str) -> Tally:
    return Tally.total(*(document[group] for document in run))


def pool_seeds(runs: list[Run], group: str) -> list[Tally]:
    """A tally for each document, so that the bootstrap draws it with all its seeds."""
    return [Tally.total(*(seed[group] for seed in document)) for document in zip(*runs, strict=True)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kwdlc", help="a checkout of KWDLC")
    parser.add_argument("genres", help="the folder of labelled JSON lines")
    parser.add_argument("folder", type=Path, help="for the training runs")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2], metavar="SEED")
    args = parser.parse_args()
    variables = {"KWDLC": args.kwdlc, "GENRES": args.genres}
    archives: dict[str, list[str]] = {model: [] for model in MODELS}
    for seed in args.seeds:
        for model in MODELS:
            config = f"training_config/genres/{model}.jsonnet"
            archives[model].append(train(config, args.folder / f"{model}-{seed}", variables, seed))

    names = (f"`{model}`" for model in MODELS)
    print_row("dev", "sentences away", "arguments", *names, "`joint` − `base`", "95% interval", "p", header=True)
    for corpus in CORPORA:
        texts = list(read_labelled(f"{args.genres}/{corpus}-dev.jsonl.gz"))
        runs = {model: [judge(archive, texts) for archive in archives[model]] for model in MODELS}
        for group in GROUPS:
            # Which right argument counts may depend on the answer, so the models' counts differ a little.
            count = total(runs["base"][0], group).gold
            figures = (mean_and_sigma(total(run, group).f1 for run in runs[model]) for model in MODELS)
            gap = compare_tallies(pool_seeds(runs["joint"], group), pool_seeds(runs["base"], group))
            interval = f"{gap.low:+.3f} to {gap.high:+.3f}"
            print_row(corpus, group, f"{count:,.0f}", *figures, f"{gap.difference:+.3f}", interval, f"{gap.p:.3f}")


if __name__ == "__main__":
    main()
