"""Parts an XML file into text and the elements that stand in it, with their offsets and line numbers."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from xml.parsers import expat

from entpas.errors import InputError
from entpas.io.limits import MAX_XML_DEPTH, MAX_XML_DOCUMENT, check_size
from entpas.io.sources import BYTE_ORDER_MARK, USUAL_ENCODINGS, Line, Source

MARKABLES = ("ELLO", "ANTECEDENT", "CONNECTIVE_PHRASE")
LINKS = ("LINK_ANTECEDENT", "LINK_CONNECTIVE_PHRASE")

# What the edge of an element stands for, where the file has no white space there. That of any other is a space.
_BLOCKS = (
    "P DESC TIME DIV BR HR H1 H2 H3 H4 H5 H6 LI UL OL DL DT DD TABLE TR TD TH CAPTION BLOCKQUOTE PRE SECTION ARTICLE"
    " ASIDE HEADER FOOTER NAV MAIN FIGURE FIGCAPTION TITLE HEAD BODY LB L LG AB ITEM ROW CELL SP SPEAKER PARA NOTE"
)
_INSIDE_WORDS = "CHAR A ABBR B BIG CODE DEL EM EMPH FONT HI I INS MARK SMALL SPAN STRIKE STRONG SUB TT U WBR"
_SEPARATORS = dict.fromkeys(_BLOCKS.split(), "\n") | dict.fromkeys([*MARKABLES, *LINKS, *_INSIDE_WORDS.split()], "")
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
    """A document's text, in pieces, and the markables in it."""

    id: str
    line: int
    markables: list[Element] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    separators: set[int] = field(default_factory=set)
    length: int = 0
    fault: InputError | None = None
    """The first that spoils this document alone."""
    is_stray: bool = False
    """Whether it is only what the file has outside its DOCUMENT elements."""

    def append(self, text: str, separator: str) -> None:
        last = self.pieces[-1][-1] if self.pieces else " "
        is_tight = separator == " " and (last in _NO_SPACE_AFTER or text[0] in _NO_SPACE_BEFORE)
        if separator and not (is_tight or last.isspace() or text[0].isspace()):
            self.separators.add(self.length)
            text = separator + text
        self.pieces.append(text)
        self.length += len(text)


def read_markup(source: Source) -> Iterator[Markup]:
    """One for each DOCUMENT element, as soon as it ends, or for the whole file if it has none.

    Anything outside a file's DOCUMENT elements comes last, with a fault that says so.
    """
    return _MarkupReader(source).read(_chunks(source))


def _chunks(source: Source) -> Iterator[bytes]:
    if source.encoding:  # expat itself reads no encoding with several bytes to a character, but for Unicode's
        with source.open_text() as text:
            yield from (chunk.encode("utf-8", "surrogateescape") for chunk in iter(partial(text.read, _CHUNK), ""))
    else:
        with source.open() as file:
            yield from iter(partial(file.read, _CHUNK), b"")


class _MarkupReader:
    """Uses expat itself, since ElementTree keeps no line numbers."""

    def __init__(self, source: Source) -> None:
        self._file_name, self._skipped_lines = source.name, 0
        self._whole = self._current = Markup(source.default_id, 1)
        self._first_words: Line | None = None  # outside every DOCUMENT
        self._finished: list[Markup] = []
        self._num_documents = self._num_bytes = 0
        self._open: list[Element] = []
        self._open_markables: list[Element] = []
        self._separator = ""
        self._notes: list[Callable[[], None]] = []  # what they hold is read at the end of their document
        self._depth_in_note = 0
        self._parser = expat.ParserCreate("utf-8" if source.encoding else None)
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start_or_keep
        self._parser.EndElementHandler = self._end_or_keep
        self._parser.CharacterDataHandler = lambda text: self._do_or_keep(partial(self._text, text))
        self._parser.ExternalEntityRefHandler = self._parser.SkippedEntityHandler = self._refuse_entity

    def read(self, chunks: Iterator[bytes]) -> Iterator[Markup]:
        # XML allows nothing before its declaration, but files are saved with blank lines there.
        start = next(chunks, b"").removeprefix(BYTE_ORDER_MARK.encode("utf-8"))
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
        elif fault := self._stray_fault():
            yield Markup(self._whole.id, 1, self._whole.markables, fault=fault, is_stray=True)

    def _stray_fault(self) -> InputError | None:
        if self._whole.markables:
            return InputError(self._file_name, self._whole.markables[0].line, "this markable is outside every DOCUMENT")
        if self._first_words:
            problem = f"text outside every DOCUMENT is not read, starting with {self._first_words.text!r}"
            return InputError(self._file_name, self._first_words.number, problem)
        return self._whole.fault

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
                problem += f"; look for a bare & or <, or give the encoding with --encoding, such as {USUAL_ENCODINGS}"
            raise self._error(problem) from error
        except (LookupError, ValueError) as error:
            problem = f"cannot read the declared encoding ({error}); give it with --encoding, such as {USUAL_ENCODINGS}"
            raise self._error(problem) from error

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._skipped_lines

    def _error(self, problem: str) -> InputError:
        return InputError(self._file_name, self._line, problem)

    def _spoil_document(self, fault: InputError) -> None:
        """The documents after it are still read."""
        if not self._num_documents:
            raise fault
        self._current.fault = self._current.fault or fault

    def _refuse_entity(self, *_: object) -> int:
        raise self._error("this entity is defined outside the file, and entpas reads no other; write the text in")

    def _do_or_keep(self, step: Callable[[], None]) -> None:
        if self._depth_in_note:
            self._notes.append(step)
        else:
            step()

    def _start_or_keep(self, name: str, attributes: dict[str, str]) -> None:
        """TEI has a footnote where its mark is, which may be in the middle of a sentence."""
        if name.upper() == "DOCUMENT" and not self._depth_in_note:
            self._read_notes()
        if self._depth_in_note or (name.upper() == "NOTE" and self._open):
            self._depth_in_note += 1
        self._do_or_keep(partial(self._start, name, attributes, self._line))

    def _end_or_keep(self, name: str) -> None:
        if not self._depth_in_note and (name.upper() == "DOCUMENT" or len(self._open) == 1):
            self._read_notes()
        self._do_or_keep(self._end)
        self._depth_in_note = max(self._depth_in_note - 1, 0)

    def _read_notes(self) -> None:
        notes, self._notes = self._notes, []
        for step in notes:
            step()

    def _start(self, name: str, attributes: dict[str, str], line: int) -> None:
        attributes = {key.upper(): value for key, value in attributes.items()}
        element = Element(name.upper(), attributes, line, self._current.length)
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
            if self._open_markables:
                self._open_markables[-1].links.append(element)
            else:
                self._spoil_document(self._error(f"this {element.name} is in no markable"))
        elif element.name == "CHAR":
            code = attributes.get("CODE", "")
            if code.isdecimal() and len(code) < 8 and int(code) <= sys.maxunicode:
                self._text(chr(int(code)))
            else:
                self._spoil_document(self._error("a CHAR needs CODE, the number of a character"))
        self._note_edge(element)

    def _end(self) -> None:
        element = self._open.pop()
        element.end = self._current.length
        if element.name == "DOCUMENT":
            self._finished.append(self._current)
            self._current, self._num_bytes = self._whole, 0
        elif element.name in MARKABLES:
            self._open_markables.pop()
        self._note_edge(element)

    def _note_edge(self, element: Element) -> None:
        is_inside_word = element.attributes.get("BREAK") == "no"  # TEI's mark for a word that goes on in the next line
        if self._separator != "\n" and not is_inside_word:
            self._separator = _SEPARATORS.get(element.name, " ") or self._separator

    def _text(self, text: str) -> None:
        is_outside = self._current is self._whole
        if is_outside and not self._first_words and (words := text.strip()):
            # expat hands a text over at its end.
            line = self._line - text.lstrip().count("\n")
            self._first_words = Line(max(line, 1), words[:30])
        if not self._current.fault and not (is_outside and self._num_documents):
            self._current.append(text, self._separator)
            try:
                check_size(self._current.length, self._file_name, self._current.line)
            except InputError as fault:
                self._spoil_document(fault)
        self._separator = ""
