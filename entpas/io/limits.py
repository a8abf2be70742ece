"""Limits on input, well above real use. A book has about two million characters."""

from entpas.errors import InputError

MAX_CHARACTERS = 5_000_000
"""Of one document's text."""
MAX_LINE = 32_000_000
"""Characters of one JSON line, which may escape each as six."""
MAX_KNP_LINE = 20_000
MAX_KNP_DOCUMENT = 64_000_000
"""Characters of one document's lines."""
MAX_XML_DOCUMENT = 256_000_000
"""Bytes."""
MAX_XML_DEPTH = 1_000


def check_size(characters: int, source: str, line: int | None = None) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(source, line, f"this document is past the limit of {MAX_CHARACTERS:,} characters; split it")
