"""Print the accuracy and calibration of Japanese models, on the test splits of both corpora."""

from argparse import ArgumentParser

from markdown_table import print_row
from scoring import score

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
    for test, ((corpus, ids), flags) in tests.items():
        for model in args.models:
            found = scores[test, model] = score(corpus, model, "--ids", ids, *flags)
            print_row(test, f"`{model}`", *(f"{found[name]['f1']:.3f}" if name in found else "" for name in MEASURES))

    print()
    print_row("model", "calibration error, coreference", "calibration error, arguments", header=True)
    for model in args.models:
        errors = (f"{error:.3f}" for error in scores["KWDLC", model]["calibration_error"].values())
        print_row(f"`{model}`", *errors)


if __name__ == "__main__":
    main()
