"""How deep in quotes a place in a text stands. A quote may hold several sentences and line breaks."""

import re
from bisect import bisect_right

_OPENER_OF = {"」": "「｢", "｣": "「｢", "』": "『", "”": "“", "〟": "〝"}
_MARK = re.compile(r"[「｢『“〝」｣』”〟]|\n[^\S\n]*\n")
_DEEPEST = 8


class Quotes:
    """A mark that is not closed before the next blank line opens no quote."""

    def __init__(self, text: str) -> None:
        edges: list[tuple[int, int]] = []
        opened: list[int] = []
        for mark in _MARK.finditer(text):
            if mark[0][0] == "\n":
                opened.clear()
            elif mark[0] not in _OPENER_OF:
                opened = [*opened[1 - _DEEPEST :], mark.start()]
            elif matching := [depth for depth, start in enumerate(opened) if text[start] in _OPENER_OF[mark[0]]]:
                edges += [(opened[matching[-1]], 1), (mark.end(), -1)]
                del opened[matching[-1] :]

        self._offsets: list[int] = [0]
        self._states: list[tuple[int, int | None]] = [(0, None)]
        depth = outermost = 0
        for offset, step in sorted(edges):
            if depth == 0:
                outermost += 1
            depth += step
            self._offsets.append(offset)
            self._states.append((depth, outermost if depth else None))

    def at(self, offset: int) -> tuple[int, int | None]:
        """The depth, and the number of the outermost quote or None."""
        return self._states[bisect_right(self._offsets, offset) - 1]
