"""Print Table 3 of Shibata and Kurohashi (2018): `joint` on KWDLC's dev split, with one clue left out at a time.

It trains each model that the folder lacks, and goes on with an interrupted one. Run it in the checkout.
"""

from argparse import ArgumentParser
from pathlib import Path

from markdown_table import print_row
from scoring import score
from training import train

CONFIG = "training_config/kwdlc/ablation.jsonnet"
MEASURES = ("coreference", "zar")
# The paper's Web figures, one for each of MEASURES.
PAPER = {
    "nothing": (0.633, 0.512),
    "coreference.string_match": (0.212, 0.474),
    "coreference.sentence_distance": (0.643, 0.505),
    "coreference.synonym": (0.643, 0.510),
    "argument.path": (0.643, 0.459),
    "argument.preference": (0.638, 0.507),
    "argument.sentence_distance": (0.647, 0.516),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("kwdlc", help="a checkout of KWDLC")
    parser.add_argument("folder", type=Path, help="for the training runs")
    parser.add_argument("--only", nargs="+", choices=PAPER, default=PAPER, metavar="CLUE", help=", ".join(PAPER))
    args = parser.parse_args()
    dev = f"{args.kwdlc}/knp", f"{args.kwdlc}/id/split_for_pas/dev.id"
    print_row("left out", "coreference", "zero anaphora", header=True)
    for clue in args.only:
        trained = train(CONFIG, args.folder / clue, {"KWDLC": args.kwdlc, "WITHOUT": clue})
        found = score(dev[0], trained, "--ids", dev[1])
        cells = (f"{found[name]['f1']:.3f} ({theirs:.3f})" for name, theirs in zip(MEASURES, PAPER[clue], strict=True))
        print_row(f"`{clue}`", *cells)


if __name__ == "__main__":
    main()
