"""List the shipped models, or print one's card."""

import json
from argparse import ArgumentParser, Namespace

from entpas.pretrained import find_archive, model_cards
from entpas.views.columns import align_columns


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", choices=model_cards(), type=str.lower, help="the model whose card to print")


def run(args: Namespace) -> None:
    cards = model_cards()
    if args.name:
        print(json.dumps(cards[args.name], ensure_ascii=False, indent=2))
    else:
        rows = [
            [name, card["model_details"]["short_description"], str(find_archive(name))] for name, card in cards.items()
        ]
        print(*align_columns(rows), sep="\n")
