"""Finds the pronouns to resolve."""

import re
from collections.abc import Sequence

from entpas.ello.clean_text import CleanText
from entpas.ello.document import Span

ELLO = ("ello",)
NEUTER_PRONOUNS = ("ello", "esto", "eso", "aquello")


def find_pronouns(text: str, pronouns: Sequence[str] = ELLO) -> list[Span]:
    """Whole words only, in any letter case: not ellos, bello or sello."""
    clean = CleanText(text)
    pattern = rf"(?i)(?<![^\W_])(?:{'|'.join(map(re.escape, pronouns))})(?![^\W_])"
    return [clean.original_span(*match.span()) for match in re.finditer(pattern, clean.text)]
