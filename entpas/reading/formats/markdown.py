"""Markdown, as a CommonMark parser shows it, with GitHub's tables and footnotes, and with front matter unread."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark
from pyromark import Options

from entpas.reading.blocks import Prose, Span, Style
from entpas.reading.formats import html
from entpas.reading.formats.building import ProseBuilder

_OPTIONS = (
    Options.ENABLE_FOOTNOTES
    | Options.ENABLE_GFM
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TABLES
    | Options.ENABLE_TASKLISTS
)
# The parser would take any two rules for front matter, wherever they stand.
_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+ ?[:=]|#).*?\n(?:\1|\.\.\.)[ \t]*\r?$", re.DOTALL | re.MULTILINE
)
_TAGS = {
    "BlockQuote": "blockquote",
    "CodeBlock": "pre",
    "Emphasis": "em",
    "Heading": "h1",
    "Image": "svg",
    "Item": "li",
    "Link": "a",
    "List": "ul",
    "Paragraph": "section",
    "Strikethrough": "s",
    "Strong": "strong",
    "Table": "table",
    "TableCell": "td",
}
# A word before other marks of stress, such as _a_ or **「a」**, would turn them into text.
_MAY_FOLLOW_A_WORD = re.compile(r"\[|[*~]{1,3}\w")


def read(text: str) -> Prose:
    reader = html.HtmlReader(ProseBuilder(Style.FLOWING))
    block_end = 0
    for name, value, (start, end) in _events(text):
        if name in ("Start", "End"):
            element = value if isinstance(value, str) else next(iter(value))
            if element == "HtmlBlock" and name == "Start":
                reader.read(text, (start, block_end := end))
            elif element in _TAGS and name == "Start":
                reader.open(_TAGS[element], start if _MAY_FOLLOW_A_WORD.match(text, start) else None)
            elif element in _TAGS:
                reader.handle_endtag(_TAGS[element])
        elif name == "Text" and start >= block_end:
            # The span of an escaped character leaves out its backslash, and no word may come between the two.
            if text[start - 1 : start] == "\\":
                reader.builder.open_mark(start - 1)
            reader.show(value, (start, end))
        elif name == "Code":
            reader.open("code", None)
            reader.show(value, (start, end))
            reader.handle_endtag("code")
        elif name == "InlineHtml":
            reader.read(text, (start, end))
        elif name == "SoftBreak":
            reader.show("\n", (start, end))
        elif name in ("HardBreak", "Rule"):
            reader.open("br" if name == "HardBreak" else "hr", None)
    return reader.builder.of_file(escape)


def escape(word: str) -> str:
    return re.sub(r"[\\`*_\[\]|~]|^[#+-]", r"\\\g<0>", html.escape(word))


def _events(text: str) -> Iterator[tuple[str, Any, Span]]:
    """The parser's events, with their spans in characters, where it counts bytes."""
    front_matter = _FRONT_MATTER.match(text)
    offset = front_matter.end() if front_matter else 0
    body = text[offset:]
    events = list(pyromark.events_with_range(body, options=_OPTIONS))
    encoded, offsets, done = body.encode("utf-8"), {}, 0
    for byte in sorted({span[edge] for _, span in events for edge in ("start", "end")}):
        offset += len(encoded[done:byte].decode("utf-8"))
        offsets[byte], done = offset, byte
    for event, span in events:
        name, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        yield name, value, (offsets[span["start"]], offsets[span["end"]])
