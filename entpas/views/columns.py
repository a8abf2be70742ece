"""Tables for a terminal."""

from collections.abc import Sequence

from rich.cells import cell_len

from entpas.views.terminal import printable


def align_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Pads cells by their width on a terminal, where a Japanese character takes two columns."""
    shown = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*shown, strict=True)]
    lines = []
    for row in shown:
        padded = [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join(padded).rstrip(" "))
    return lines
