from collections.abc import Sequence

from rich.cells import cell_len


def align_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Pads cells by their width on a terminal, where a Japanese character takes two columns."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return ["  ".join(cells).rstrip(" ") for cells in padded]
