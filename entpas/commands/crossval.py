"""Cross-validate systems for ello, and test their differences. Run it again to resume."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from entpas.commands import options
from entpas.ello.corpus import read_corpus
from entpas.errors import EntpasError
from entpas.io.corpora import IDS_SEPARATOR
from entpas.loading import import_zoo
from entpas.views.columns import align_columns

if TYPE_CHECKING:
    from entpas.zoo.ello.crossval.comparison import Summary, TTest
    from entpas.zoo.ello.crossval.folds import Folds

_ALPHA = 0.05


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("configs", nargs="+", type=Path, metavar="CONFIG", help="a Jsonnet file for each system")
    parser.add_argument(
        "-s", "--serialization-dir", type=Path, default="runs/crossval", metavar="DIR", help="default: %(default)s"
    )
    parser.add_argument("--folds", type=Path, metavar="FILE", help="default: folds.tsv in or beside the corpus")
    parser.add_argument(
        "--num-folds", type=options.positive_integer, default=10, help="with no such file, grouped by document (10)"
    )
    parser.add_argument("--only", nargs="+", type=int, metavar="FOLD", help="test on these folds alone")
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    import_zoo("ello.crossval.system")
    from allennlp.common.checks import ConfigurationError

    from entpas.zoo.ello.crossval.comparison import compare, summarise
    from entpas.zoo.ello.crossval.system import System

    systems = [System(config, args.serialization_dir) for config in args.configs]
    if len({system.name for system in systems}) < len(systems) or len({system.corpus for system in systems}) > 1:
        raise EntpasError("the configs must have different file names, and the same train_data_path")
    folds = _make_folds(systems[0].corpus, args)
    chosen = sorted(set(args.only or folds))
    if unknown := [fold for fold in chosen if fold not in folds]:
        raise EntpasError(f"there is no fold {unknown[0]}; the folds are {', '.join(map(str, folds))}")

    results: dict[str, list[dict[str, float]]] = {system.name: [] for system in systems}
    for system in systems:
        for position, fold in enumerate(chosen, start=1):
            print(f"{system.name}: fold {fold} ({position} of {len(chosen)})", file=sys.stderr)
            try:
                results[system.name].append(system.run(folds, fold))
            except ConfigurationError as error:
                raise EntpasError(f"{system.name}: {error}") from error

    summaries, differences = summarise(results), list(compare(results))
    if args.output == "json":
        means = {name: {key: summary._asdict() for key, summary in summaries[name].items()} for name in summaries}
        tests = [difference._asdict() for difference in differences]
        print(json.dumps({"folds": chosen, "scores": results, "summaries": means, "t_tests": tests}))
    else:
        print(f"Mean ± σ over folds {', '.join(map(str, chosen))}")
        _print_summaries(summaries)
        _print_differences([difference for difference in differences if difference.measure.endswith(("_f1", "_token"))])


def _make_folds(corpus: str, args: Namespace) -> "Folds":
    from entpas.zoo.ello.crossval.folds import find_folds_file, group_folds, read_folds

    documents = list(read_corpus(corpus))
    file = args.folds or find_folds_file(Path(corpus.partition(IDS_SEPARATOR)[0]))
    print(f"Folds from {file}" if file else "Folds grouped by document", file=sys.stderr)
    return read_folds(file, documents) if file else group_folds(documents, args.num_folds)


def _print_summaries(summaries: dict[str, dict[str, "Summary"]]) -> None:
    def cell(summary: "Summary | None") -> str:
        if summary is None:
            return ""
        return f"{summary.mean:.3f}" + ("" if summary.sigma is None else f" ± {summary.sigma:.3f}")

    measures = sorted({measure for system in summaries.values() for measure in system})
    rows = [[measure, *(cell(system.get(measure)) for system in summaries.values())] for measure in measures]
    print(*align_columns([["measure", *summaries], *rows]), sep="\n")


def _print_differences(differences: list["TTest"]) -> None:
    rows = [
        [
            difference.measure,
            difference.better,
            difference.worse,
            f"{difference.gap:.3f}",
            f"{difference.corrected_p:.2g}",
        ]
        + ["*" if difference.corrected_p < _ALPHA else ""]
        for difference in sorted(differences, key=lambda difference: difference.measure)
    ]
    if rows:
        print(f"\nIndependent t-tests, with Bonferroni's correction; * marks p < {_ALPHA}")
        print(*align_columns([["measure", "better", "worse", "by", "p", ""], *rows]), sep="\n")
