"""Tells a line that was cut at a margin from one that its writer ended."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_NARROWEST, _NARROW = 20, 30  # columns; a Japanese character takes two
_ENDS_SENTENCE = re.compile(r"[。｡．.!?！？…♪」』）)]$")
# No sentence ends with the first, and none starts with the second.
_GOES_ON = re.compile(r"[^\sぁ-ん][をがのはや]$|[「『（っ]$")
_CANNOT_START = re.compile(
    r"[ぁぃぅぇぉっゃゅょんをァィゥェォッャュョンー、。，」』）]|[たるすてだ][。、]|[がはにのもで][^\sぁ-ん]"
)


def find_wrapped(blocks: Sequence[Sequence[str]]) -> list[list[bool]]:
    """Whether each line goes on in the next. A block is a run of lines with no blank one between them.

    A margin shows where several lines stop in the middle of a sentence at about the same width. It then holds for the
    whole text, since a paragraph of two lines shows none by itself.
    """
    widths = [[_width(line) for line in block] if len(block) > 1 else [0] for block in blocks]
    cut_widths: Counter[int] = Counter()
    all_widths: Counter[int] = Counter()
    for block, block_widths in zip(blocks, widths, strict=True):
        if any("。" in line or "．" in line for line in block):  # verse and lists have no stops
            all_widths.update(block_widths)
            for line, width in zip(block[:-1], block_widths, strict=False):
                if width >= _NARROWEST and not _ENDS_SENTENCE.search(line):
                    cut_widths[width] += 1
    margin = _find_margin(cut_widths, all_widths)

    wrapped = []
    for block, block_widths in zip(blocks, widths, strict=True):
        flags = []
        for line, following, width in zip(block, block[1:], block_widths, strict=False):
            is_full = margin is not None and _is_near(width, margin)
            if _ENDS_SENTENCE.search(line):
                flags.append(is_full)
            else:
                is_cut = _GOES_ON.search(line) or _CANNOT_START.match(following)
                flags.append(is_full or (width >= _NARROW and bool(is_cut)))
        wrapped.append([*flags, False])
    return wrapped


def _find_margin(cut_widths: Counter[int], all_widths: Counter[int]) -> int | None:
    def count_near(margin: int) -> int:
        return sum(count for width, count in cut_widths.items() if _is_near(width, margin))

    margin = max((width for width, _ in cut_widths.most_common(20)), key=count_near, default=None)
    if margin is None:
        return None
    full = count_near(margin)
    longer = sum(count for width, count in all_widths.items() if width > margin and not _is_near(width, margin))
    is_margin = full >= (2 if margin >= _NARROW else 3) and 2 * full >= cut_widths.total() and 3 * longer < full
    return margin if is_margin else None


def _is_near(width: int, margin: int) -> bool:
    """Punctuation may hang past a margin, and half-width letters shorten a line that was cut by its characters."""
    return abs(width - margin) <= max(3, margin // 10)


def _width(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WFA" else 1 for character in line)
