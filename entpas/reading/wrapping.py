"""Tells a line that reaches a margin from one that its writer ended."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

NARROWEST, NARROW = 20, 30  # columns; a Japanese character takes two
ENDS_SENTENCE = re.compile(r"""[。｡．.!?！？…♪」』）)]$|(?<=[.!?…])[\]»”"]$""")
BROKEN_WORD = re.compile(r"[^\W\d_]-[a-záéíóúüñ]")
"""The end of one line and the start of the next."""
_STOP = re.compile(r"[。．]|[a-zà-ÿ]\.(?: |$)")


def find_full(runs: Sequence[Sequence[str]]) -> list[bool]:
    """Whether each line reaches the margin. A run is the lines between two blank ones.

    A margin shows where several lines stop in the middle of a sentence at about the same width. It then holds for the
    whole text, since a paragraph of two lines shows none by itself.
    """
    widths = [[width(line) for line in run] if len(run) > 1 else [0] for run in runs]
    cut_widths: Counter[int] = Counter()
    all_widths: Counter[int] = Counter()
    for run, run_widths in zip(runs, widths, strict=True):
        if any(_STOP.search(line) for line in run):  # verse and lists have no stops
            all_widths.update(run_widths)
            for line, columns in zip(run[:-1], run_widths, strict=False):
                if columns >= NARROWEST and not ENDS_SENTENCE.search(line):
                    cut_widths[columns] += 1
    margin = _find_margin(cut_widths, all_widths)
    return [margin is not None and _is_near(columns, margin) for run_widths in widths for columns in run_widths]


def _find_margin(cut_widths: Counter[int], all_widths: Counter[int]) -> int | None:
    def count_near(margin: int) -> int:
        return sum(count for columns, count in cut_widths.items() if _is_near(columns, margin))

    margin = max((columns for columns, _ in cut_widths.most_common(20)), key=count_near, default=None)
    if margin is None:
        return None
    full = count_near(margin)
    longer = sum(count for columns, count in all_widths.items() if columns > margin and not _is_near(columns, margin))
    is_margin = full >= (2 if margin >= NARROW else 3) and 2 * full >= cut_widths.total() and 3 * longer < full
    return margin if is_margin else None


def _is_near(columns: int, margin: int) -> bool:
    """Punctuation may hang past a margin, and half-width letters shorten a line that was cut by its characters."""
    return abs(columns - margin) <= max(3, margin // 10)


def is_wide(character: str) -> bool:
    return character > "ɏ" and unicodedata.east_asian_width(character) in "WFA"


def width(line: str) -> int:
    return len(line) + sum(map(is_wide, line))
