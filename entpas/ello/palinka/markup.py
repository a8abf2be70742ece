"""Parts an XML file into text and the elements that stand in it, with their offsets and line numbers."""

import codecs
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from xml.parsers import expat

from entpas.errors import InputError
from entpas.io.limits import MAX_XML_DEPTH, MAX_XML_DOCUMENT, check_size
from entpas.io.sources import Source, without_gz

MARKABLES = ("ELLO", "ANTECEDENT", "CONNECTIVE_PHRASE")
LINKS = ("LINK_ANTECEDENT", "LINK_CONNECTIVE_PHRASE")

# What the edge of a wrapper stands for, where the file has no white space there.
_SEPARATORS = {"W": " ", "PUNCT": " ", "S": " ", "P": "\n", "DESC": "\n", "TIME": "\n"}
_CHUNK = 2**18
_NO_SPACE_AFTER, _NO_SPACE_BEFORE = "¿¡([«“", ".,;:?!)]»”%"


@dataclass
class Element:
    """Its name and the names of its attributes are in capitals."""

    name: str
    attributes: dict[str, str]
    line: int
    start: int
    end: int = -1
    links: list["Element"] = field(default_factory=list)


@dataclass
class Markup:
    id: str
    line: int
    markables: list[Element] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    separators: set[int] = field(default_factory=set)
    length: int = 0

    def append(self, text: str, separator: str) -> None:
        last = self.pieces[-1][-1] if self.pieces else " "
        is_tight = separator == " " and (last in _NO_SPACE_AFTER or text[0] in _NO_SPACE_BEFORE)
        if separator and not (is_tight or last.isspace() or text[0].isspace()):
            self.separators.add(self.length)
            text = separator + text
        self.pieces.append(text)
        self.length += len(text)


def read_markup(source: Source) -> Iterator[Markup]:
    """One for each DOCUMENT element, as soon as it ends, or for the whole file if it has none."""
    return _MarkupReader(source.name, source.encoding and "utf-8").read(_chunks(source))


def _chunks(source: Source) -> Iterator[bytes]:
    if source.encoding:  # expat itself reads no encoding with several bytes to a character, but for Unicode's
        with source.open_text() as text:
            yield from (each.encode("utf-8", "surrogateescape") for each in iter(partial(text.read, _CHUNK), ""))
    else:
        with source.open() as file:
            yield from iter(partial(file.read, _CHUNK), b"")


class _MarkupReader:
    """Uses expat itself, since ElementTree keeps no line numbers."""

    def __init__(self, source: str, encoding: str | None) -> None:
        self._source, self._skipped_lines = source, 0
        self._whole = self._current = Markup(without_gz(source).stem, 1)
        self._finished: list[Markup] = []
        self._num_documents = self._num_bytes = 0
        self._open: list[Element] = []
        self._open_markables: list[Element] = []
        self._separator = ""
        self._parser = expat.ParserCreate(encoding)
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.ExternalEntityRefHandler = self._parser.SkippedEntityHandler = self._refuse_entity

    def read(self, chunks: Iterator[bytes]) -> Iterator[Markup]:
        # XML allows nothing before its declaration, but files are saved with blank lines there.
        start = next(chunks, b"").removeprefix(codecs.BOM_UTF8)
        self._skipped_lines = start.count(b"\n", 0, len(start) - len(start.lstrip()))
        for chunk in chain([start.lstrip()], chunks, [b""]):
            try:
                self._parse(chunk)
            except InputError:
                yield from self._finished
                raise
            yield from self._finished
            self._finished.clear()
        if not self._num_documents:
            yield self._whole
        elif self._whole.markables:
            raise InputError(self._source, self._whole.markables[0].line, "this markable is outside every DOCUMENT")

    def _parse(self, chunk: bytes) -> None:
        """An empty one is the last."""
        self._num_bytes += len(chunk)
        if self._num_bytes > MAX_XML_DOCUMENT:
            raise self._error(f"this document is past the limit of {MAX_XML_DOCUMENT:,} bytes of XML; split it")
        try:
            self._parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            problem = f"malformed XML: {expat.ErrorString(error.code)}"
            if error.code == expat.errors.codes[expat.errors.XML_ERROR_INVALID_TOKEN]:
                problem += "; look for a bare & or <, or give the file's encoding with --encoding"
            raise self._error(problem) from error
        except (LookupError, ValueError) as error:
            raise self._error(f"cannot read the declared encoding ({error}); give it with --encoding") from error

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._skipped_lines

    def _error(self, problem: str) -> InputError:
        return InputError(self._source, self._line, problem)

    def _refuse_entity(self, *_: object) -> int:
        raise self._error("this entity is defined outside the file, and entpas reads no other; write the text in")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        attributes = {key.upper(): value for key, value in attributes.items()}
        element = Element(name.upper(), attributes, self._line, self._current.length)
        self._open.append(element)
        if len(self._open) > MAX_XML_DEPTH:
            raise self._error(f"elements are nested past the limit of {MAX_XML_DEPTH:,} levels")
        if element.name == "DOCUMENT":
            if self._current is not self._whole:
                raise self._error("a DOCUMENT is inside another")
            self._num_documents += 1
            default_id = self._whole.id + (f"-{self._num_documents}" if self._num_documents > 1 else "")
            self._current = Markup(attributes.get("ID", default_id), element.line)
        elif element.name in MARKABLES:
            self._current.markables.append(element)
            self._open_markables.append(element)
        elif element.name in LINKS:
            if not self._open_markables:
                raise self._error(f"this {element.name} is in no markable")
            self._open_markables[-1].links.append(element)
        elif element.name == "CHAR":
            code = attributes.get("CODE", "")
            if not (code.isdecimal() and len(code) < 8 and int(code) <= sys.maxunicode):
                raise self._error("a CHAR needs CODE, the number of a character")
            self._text(chr(int(code)))
        self._note_edge(element)

    def _end(self, _: str) -> None:
        element = self._open.pop()
        element.end = self._current.length
        if element.name == "DOCUMENT":
            self._finished.append(self._current)
            self._current, self._num_bytes = self._whole, 0
        elif element.name in MARKABLES:
            self._open_markables.pop()
        self._note_edge(element)

    def _note_edge(self, element: Element) -> None:
        if self._separator != "\n":
            self._separator = _SEPARATORS.get(element.name, self._separator)

    def _text(self, text: str) -> None:
        if self._current is not self._whole or not self._num_documents:  # text between documents is in none
            self._current.append(text, self._separator)
            check_size(self._current.length, self._source, self._current.line)
        self._separator = ""
