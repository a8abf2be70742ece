"""Limits on input, well above real use. A book has about two million characters."""

from entpas.errors import InputError

MAX_CHARACTERS = 5_000_000
"""Of one document's text."""
MAX_LINE = 32_000_000
"""Characters of one line of JSON or of a table. JSON may escape each character of a text as six."""
MAX_JSON_FILE = 256_000_000
"""Characters of a .json file, which is held in memory whole."""
MAX_PACKED_FILE = 256_000_000
"""Bytes of a PDF file or a mail, and of all that a Word, Excel or EPUB file unpacks to."""
MAX_KNP_LINE = 20_000
MAX_KNP_DOCUMENT = 64_000_000
"""Characters of one document's lines."""
MAX_XML_DOCUMENT = 256_000_000
"""Bytes."""
MAX_XML_DEPTH = 1_000


def check_size(characters: int, file_name: str, line: int | None = None) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(file_name, line, f"this document is past the limit of {MAX_CHARACTERS:,} characters; split it")


def check_line(text: str, file_name: str, line: int) -> None:
    if len(text) > MAX_LINE:
        raise InputError(file_name, line, f"this line is past the limit of {MAX_LINE:,} characters")
