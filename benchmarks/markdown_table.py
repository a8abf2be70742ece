"""Prints the rows of a Markdown table."""


def print_row(*cells: str, header: bool = False) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
    if header:
        print("|" + "---|" * len(cells))
