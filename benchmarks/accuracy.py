"""Print the accuracy, calibration and size of Japanese models, on the test splits of both corpora."""

from argparse import ArgumentParser

from markdown_table import print_row
from scoring import score

from entpas.pretrained import find_archive

MEASURES = {
    "coreference": "coreference",
    "case": "case analysis",
    "zar": "zero anaphora",
    "zar_inter": "inter-sentential",
    "nominal_pas": "nominal predicates",
    "bridging": "bridging",
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kwdlc", help="a checkout of KWDLC")
    parser.add_argument("wac", help="a checkout of the Wikipedia Annotated Corpus")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    args = parser.parse_args()
    web = f"{args.kwdlc}/knp", f"{args.kwdlc}/id/split_for_pas/test.id"
    tests = {
        "KWDLC": (web, ()),
        "KWDLC, raw text": (web, ("--raw",)),
        "Wikipedia": ((f"{args.wac}/knp", f"{args.wac}/id/test.id"), ()),
    }
    scores = {}
    print_row("test", "model", *MEASURES.values(), header=True)
    for test, (split, flags) in tests.items():
        for model in args.models:
            found = scores[test, model] = score(*split, model, *flags)
            print_row(test, f"`{model}`", *(f"{found[each]['f1']:.3f}" if each in found else "" for each in MEASURES))

    print()
    print_row("model", "archive MB", "calibration error, coreference", "calibration error, arguments", header=True)
    for model in args.models:
        errors = (f"{error:.3f}" for error in scores["KWDLC", model]["calibration_error"].values())
        print_row(f"`{model}`", f"{find_archive(model).stat().st_size / 1e6:.1f}", *errors)


if __name__ == "__main__":
    main()
