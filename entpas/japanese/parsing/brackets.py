"""Pairs of brackets and quotes."""

import re

_KINDS = [
    ("（(", "）)"),
    ("「｢", "」｣"),
    ("『", "』"),
    ("【", "】"),
    ("［[", "］]"),
    ("〈", "〉"),
    ("《", "》"),
    ("〔", "〕"),
    ("“〝", "”〟"),
    ('"', '"'),
]
PARENTHESES = _KINDS[0][0]
OPENERS, CLOSERS = ("".join(side) for side in zip(*_KINDS, strict=True))

_CLOSERS_OF = {opener: closers for openers, closers in _KINDS for opener in openers}
# Half of a face, such as (^^; or :), and an open (笑, pair with nothing.
_FACE = r"[(（](?:[\^＾;；´｀>＞_＿ﾟ゜・･*＊T-]{2}|[笑汗泣爆](?!\w))(?![^()（）\n]{0,12}[)）])|(?<![\^＾;_])[:;]-?[()]"
_MARK = re.compile(rf"{_FACE}|[{re.escape(OPENERS + CLOSERS)}]|\n[^\S\n]*\n")
_LONGEST_PAIR = 300


def find_pairs(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The span of each pair, by its start. A bracket that is not closed soon, and in its paragraph, is in none."""
    pairs = []
    opened: list[int] = []
    for mark in _MARK.finditer(text, start, end):
        opened = [opening for opening in opened if mark.start() - opening < _LONGEST_PAIR and mark[0][0] != "\n"]
        closed = [depth for depth, opening in enumerate(opened) if mark[0] in _CLOSERS_OF[text[opening]]]
        if closed:
            pairs.append((opened[closed[-1]], mark.end()))
            del opened[closed[-1] :]
        elif mark[0] in _CLOSERS_OF:
            opened.append(mark.start())
    return sorted(pairs)
