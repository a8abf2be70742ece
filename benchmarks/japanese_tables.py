"""Print Tables 1 and 2 of Shibata and Kurohashi (2018) as Markdown, with the paper's Web figures in brackets."""

from argparse import ArgumentParser
from statistics import mean

from markdown_table import print_row
from scoring import Measures, mean_and_sigma, score

METHODS = {"base": "base", "entity_cr": "+entity (CR)", "joint": "+entity (CR,PA)"}
MEASURES = ("case", "zar", "zar_intra", "zar_inter", "zar_exophora")
CLUSTER_MEASURES = ("muc", "b_cubed", "ceaf")

# One entry for each of METHODS.
PAPER_COREFERENCE = (0.661, 0.666, 0.685)
# For each case, one row of MEASURES for each of METHODS.
PAPER_ARGUMENTS = {
    "ガ": ("0.942 0.575 0.466 0.083 0.695", "0.945 0.579 0.475 0.117 0.693", "0.945 0.646 0.508 0.502 0.721"),
    "ヲ": ("0.853 0.268 0.368 0.119 0.000", "0.855 0.254 0.357 0.108 0.000", "0.857 0.343 0.413 0.282 0.000"),
    "ニ": ("0.498 0.432 0.115 0.016 0.581", "0.445 0.422 0.119 0.016 0.574", "0.411 0.465 0.133 0.126 0.600"),
    "ガ２": ("0.478 0.216 0.259 0.000 0.245", "0.501 0.212 0.226 0.000 0.257", "0.526 0.283 0.240 0.112 0.341"),
    "all": ("0.887 0.516 0.400 0.074 0.654", "0.890 0.518 0.405 0.093 0.654", "0.892 0.581 0.439 0.399 0.681"),
}
PAPER_COUNTS = {
    "ガ": (1461, 2009, 338, 393, 1278),
    "ヲ": (299, 224, 106, 105, 13),
    "ニ": (101, 576, 86, 149, 341),
    "ガ２": (110, 140, 29, 28, 83),
    "all": (1971, 2949, 559, 675, 1715),
}


def print_tables(runs: dict[str, list[Measures]]) -> None:
    def f1(method: str, *measures: str) -> str:
        return mean_and_sigma(mean(run[measure]["f1"] for measure in measures) for run in runs[method])

    print_row("model", "coreference", "case analysis", "zero anaphora", "MUC", "B³", "CEAF", "CoNLL", header=True)
    for (method, label), coreference, row in zip(
        METHODS.items(), PAPER_COREFERENCE, PAPER_ARGUMENTS["all"], strict=True
    ):
        paper = zip(("coreference", "case", "zar"), (coreference, *row.split()), strict=False)
        clusters = [*(f1(method, measure) for measure in CLUSTER_MEASURES), f1(method, *CLUSTER_MEASURES)]
        print_row(label, *(f"{f1(method, measure)} ({figure})" for measure, figure in paper), *clusters)

    print()
    print_row("case", "model", "case analysis", "zero anaphora", "intra", "inter", "exophora", header=True)
    for case, rows in PAPER_ARGUMENTS.items():
        measures = [measure if case == "all" else f"{measure}_{case}" for measure in MEASURES]
        for (method, label), row in zip(METHODS.items(), rows, strict=True):
            paper = zip(measures, row.split(), strict=True)
            print_row(case, label, *(f"{f1(method, measure)} ({figure})" for measure, figure in paper))
        counts = zip((runs["joint"][0][measure]["gold"] for measure in measures), PAPER_COUNTS[case], strict=True)
        print_row(case, "arguments", *(f"{ours:,.0f} ({theirs:,})" for ours, theirs in counts))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="KWDLC's knp folder")
    parser.add_argument("ids", help="the list of the split's documents")
    for method in METHODS:
        parser.add_argument(f"--{method}", nargs="+", required=True, metavar="MODEL", help="several give a mean and σ")
    args = parser.parse_args()
    scores = {method: [score(args.corpus, run, "--ids", args.ids) for run in vars(args)[method]] for method in METHODS}
    print_tables(scores)


if __name__ == "__main__":
    main()
