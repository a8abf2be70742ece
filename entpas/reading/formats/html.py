"""HTML, as a browser shows it."""

import html
import re
from collections import Counter
from functools import partial
from html.parser import HTMLParser
from typing import NamedTuple

from entpas.reading.blocks import Kind, Prose, Span, Style
from entpas.reading.formats.building import ProseBuilder
from entpas.reading.wrapping import is_wide

escape = partial(html.escape, quote=False)

_KINDS = {
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "summary", "caption", "legend"], Kind.HEADING),
    **dict.fromkeys(["li", "dt", "dd", "td", "th", "figcaption", "button"], Kind.ITEM),
}
_SECTIONS = {
    *("address", "article", "aside", "blockquote", "body", "details", "dialog", "dl", "fieldset", "figure", "footer"),
    *("form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "main", "nav", "ol", "pre", "section", "table", "ul"),
}
_BLOCKS = {"p", "div", "center", "tr", *_KINDS, *_SECTIONS}
_EMPTY = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_UNREAD = {
    *("annotation", "audio", "canvas", "iframe", "noscript", "object", "pre", "rp", "rt", "rtc", "script", "select"),
    *("style", "svg", "template", "textarea", "title", "video"),
}
_CODE = {"code", "kbd", "samp", "tt", "var", "math"}
_OPENING = {"a", "abbr", "b", "cite", "del", "em", "i", "mark", "q", "ruby", "s", "strong", "u", *_CODE}
# An element whose end tag may be left out ends where one of these starts.
_ENDED_BY = {
    "p": _BLOCKS,
    "li": {"li"},
    **dict.fromkeys(["td", "th"], {"td", "th", "tr"}),
    **dict.fromkeys(["dt", "dd"], {"dt", "dd"}),
    **dict.fromkeys(["rb", "rt", "rp"], {"rb", "rt", "rp"}),
}
_NOTE = re.compile(r"\b(?:noteref|footnotes?|endnotes?|rearnotes?|pagebreak|toc|landmarks)\b")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_PIECE = re.compile(r"(?P<space>[ \t\r\n\f]+)|&#?\w{1,32};?|[^ \t\r\n\f&]+(?: [^ \t\r\n\f&]+)*|&", re.ASCII)


def read(text: str) -> Prose:
    reader = HtmlReader(ProseBuilder())
    reader.read(text, (0, len(text)))
    return reader.builder.of_file(escape)


class _Element(NamedTuple):
    tag: str
    is_unread: bool
    kind: Kind
    """Of the text in it."""


class HtmlReader(HTMLParser):
    """With a `quote_mark`, each line in a block quote starts with it, as in a mail of plain text."""

    def __init__(self, builder: ProseBuilder, quote_mark: str = "") -> None:
        super().__init__()
        self.builder, self._quote_mark = builder, quote_mark
        self._open = [_Element("", False, Kind.PARAGRAPH)]
        self._counts: Counter[str] = Counter()
        self._space = ""
        self._code_start: int | None = None

    def read(self, text: str, span: Span) -> None:
        """Reads a span of a text. Its elements stay open for the next."""
        self._text, source = text, text[slice(*span)]
        self._line_starts = [span[0], *(span[0] + end.end() for end in re.finditer("\n", source))]
        self.reset()
        # The parser would lose the places of character references, and it fails on <![…]>, which is a comment.
        self.feed(source.replace("&", "_").replace("<![", "<!_"))

    @property
    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        is_note = _NOTE.search(f"{values.get('epub:type')} {values.get('role')}")
        is_note_mark = {tag, self._open[-1].tag} == {"a", "sup"}
        is_hidden = "hidden" in values or _HIDDEN.search(values.get("style", ""))
        self.open(tag, self._offset, bool(is_note or is_note_mark or is_hidden))

    def handle_endtag(self, tag: str) -> None:
        while self._counts[tag] and self._close() != tag:
            pass

    def handle_data(self, data: str) -> None:
        for piece in _PIECE.finditer(self._text, self._offset, self._offset + len(data)):
            if piece["space"]:
                self._space = "\n" if "\n" in piece[0] else self._space or " "
            else:
                self.show(html.unescape(piece[0]), piece.span())

    def open(self, tag: str, offset: int | None, is_unread: bool = False) -> None:
        """`offset` is where its mark starts, if a word may be written in before that."""
        while tag in _ENDED_BY.get(self._open[-1].tag, ()):
            self._close()
        outer = self._open[-1]
        element = _Element(tag, is_unread or outer.is_unread or tag in _UNREAD, _KINDS.get(tag, outer.kind))
        if tag not in _EMPTY:
            self._open.append(element)
            self._counts[tag] += 1
        if tag in _BLOCKS and not outer.is_unread:
            self.builder.start_block(element.kind, opens_section=tag in _SECTIONS)
        elif tag == "br" and not element.is_unread:
            is_blank = self.builder.last_character == "\n"
            if is_blank or self.builder.style is Style.FLOWING:
                self.builder.start_block(element.kind, opens_section=is_blank)
            else:
                self.builder.add("\n")
        elif tag in _OPENING and offset is not None and not element.is_unread:
            self.builder.open_mark(offset)

    def _close(self) -> str:
        tag, is_unread, _ = self._open.pop()
        self._counts[tag] -= 1
        if tag in _CODE or tag in _BLOCKS:
            self._code_start = None
        if tag in _BLOCKS and not self._open[-1].is_unread:
            self.builder.start_block(self._open[-1].kind, opens_section=tag in _SECTIONS)
        elif tag in _OPENING and not is_unread:
            self.builder.open_mark(None)
        return tag

    def show(self, read: str, origin: Span) -> None:
        if self._open[-1].is_unread or not read:
            return
        builder, last = self.builder, self.builder.last_character
        if last == "\n":
            builder.add(self._quote_mark * self._counts["blockquote"])
        elif self._space and not (self._space == "\n" and is_wide(last) and is_wide(read[0])):
            builder.add(" ")
        self._space = ""
        builder.add(read, origin)
        if any(self._counts[tag] for tag in _CODE):
            if self._code_start is None:
                self._code_start = builder.length - len(read)
            else:
                builder.literals.pop()
            builder.literals.append((self._code_start, builder.length))
