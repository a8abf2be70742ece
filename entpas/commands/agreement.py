"""Measure Cohen's kappa between PALinkA annotations of the same text."""

import json
from argparse import ArgumentParser, Namespace
from itertools import combinations

from entpas.commands import options
from entpas.ello.corpus import read_corpus
from entpas.errors import EntpasError
from entpas.streaming.process import report
from entpas.views.columns import align_columns


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("annotations", nargs="+", metavar="ANNOTATION", help="a file or folder for each annotator")
    parser.add_argument("--arbitrator", metavar="ANNOTATION", help="also compare each with this one")
    options.add_table_output(parser)


def run(args: Namespace) -> None:
    if len(args.annotations) < 2 and not args.arbitrator:
        raise EntpasError("give two annotations or more, or one and an --arbitrator")
    from entpas.ello.agreement import MEASURES, Labelling, mean_kappas, measure_agreement  # imports scikit-learn

    annotations = [Labelling(path, read_corpus(path)) for path in args.annotations]
    groups = {"pairs": list(combinations(annotations, 2))}
    if args.arbitrator:
        arbitrator = Labelling(args.arbitrator, read_corpus(args.arbitrator))
        groups["arbitrator"] = [(annotation, arbitrator) for annotation in annotations]

    means, details = {}, []
    for group, pairs in groups.items():
        agreements = [measure_agreement(*pair) for pair in pairs]
        if agreements:
            means[group] = mean_kappas(agreements)
        for (first, second), agreement in zip(pairs, agreements, strict=True):
            details.append({"first": first.name, "second": second.name, **agreement._asdict()})
            if agreement.unshared:
                report(f"left out {agreement.unshared} ello that only one of {first.name} and {second.name} tags")

    if args.output == "json":
        print(json.dumps({"means": means, "comparisons": details}, ensure_ascii=False))
        return
    labelled = [(f"{pair['first']} / {pair['second']}", pair["kappas"]) for pair in details]
    labelled += [
        (f"mean, {'between pairs' if group == 'pairs' else 'with the arbitrator'}", means[group]) for group in means
    ]
    rows = []
    for label, kappas in labelled:
        rows.append([label, *("-" if kappas[name] is None else f"{kappas[name]:.4f}" for name in MEASURES)])
    print(*align_columns([["", *MEASURES], *rows]), sep="\n")
