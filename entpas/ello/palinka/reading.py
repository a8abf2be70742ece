"""Follows the links between markables, to make occurrences."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import TypeVar

from entpas.ello.clean_text import clean_words
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.lexicon import NEUTER_PRONOUNS
from entpas.ello.palinka.markup import Element, Markup, read_markup
from entpas.ello.pronouns import find_pronouns
from entpas.errors import InputError
from entpas.io.sources import Source

_logger = logging.getLogger(__name__)
_Label = TypeVar("_Label", bound=Enum)

# Each link stands in one kind of markable, and its SRC names another.
_LINK_ENDS = {"LINK_ANTECEDENT": ("ELLO", "ANTECEDENT"), "LINK_CONNECTIVE_PHRASE": ("CONNECTIVE_PHRASE", "ELLO")}


def parse_palinka(content: bytes, file_name: str = "<xml>") -> Iterator[Document]:
    return read_palinka(Source(file_name, content=content))


def read_palinka(source: Source) -> Iterator[Document]:
    """A labelled corpus. Unlabelled text outside its documents, such as a header, costs it no example."""
    for markup in read_markup(source):
        if markup.is_stray and not markup.markables:
            _logger.warning("%s", markup.fault)
        else:
            yield document_of_markup(markup, source.name)


def document_of_markup(markup: Markup, file_name: str) -> Document:
    if markup.fault:
        raise markup.fault
    text = "".join(markup.pieces)
    occurrences = tuple(sorted(_occurrences(markup, text, file_name), key=lambda occurrence: occurrence.pronoun))
    return Document(markup.id, text, occurrences, frozenset(markup.separators), file_name, markup.line)


def _occurrences(markup: Markup, text: str, file_name: str) -> Iterator[Occurrence]:
    by_id = _index(markup.markables, file_name)
    linked: defaultdict[tuple[int, str], list[Element]] = defaultdict(list)
    for markable in markup.markables:
        for link in markable.links:
            owner, target_name = _LINK_ENDS[link.name]
            if markable.name != owner:
                raise InputError(file_name, link.line, f"a {link.name} must be in {owner}, not in {markable.name}")
            target = by_id.get((target_name, _key(link, "SRC")))
            if target is None:
                problem = (
                    f"this {link.name} has SRC={link.attributes.get('SRC', '')!r}, but no {target_name} has that ID"
                )
                raise InputError(file_name, link.line, problem)
            pronoun, other = (markable, target) if owner == "ELLO" else (target, markable)
            linked[id(pronoun), other.name].append(other)

    for element in markup.markables:
        if element.name == "ELLO":
            yield Occurrence(
                _pronoun_span(element, text, file_name),
                _covering_span(linked[id(element), "ANTECEDENT"], text, file_name),
                _covering_span(linked[id(element), "CONNECTIVE_PHRASE"], text, file_name),
                _label(element, "SEMANTIC_RELATION", Relation, file_name),
                _label(element, "TYPE_REF_EXTENT", AntecedentType, file_name),
            )


def _key(element: Element, attribute: str) -> str:
    return element.attributes.get(attribute, "").strip().upper()


def _index(markables: Iterable[Element], file_name: str) -> dict[tuple[str, str], Element]:
    """Also extends each markable over its later parts, which the writer makes where two markables cross."""
    by_id: dict[tuple[str, str], Element] = {}
    for element in markables:
        if whole := _key(element, "PART_OF"):
            if (element.name, whole) not in by_id:
                raise InputError(file_name, element.line, f"no earlier {element.name} has the ID {whole!r}")
            by_id[element.name, whole].end = element.end
        elif (key := _key(element, "ID")) and (first := by_id.setdefault((element.name, key), element)) is not element:
            raise InputError(file_name, element.line, f"the {element.name} on line {first.line} has the same ID")
    return by_id


def _covering_span(elements: list[Element], text: str, file_name: str) -> Span | None:
    if not elements:
        return None
    start, end = min(element.start for element in elements), max(element.end for element in elements)
    content = text[start:end]
    if not clean_words(content):
        raise InputError(file_name, elements[0].line, f"this {elements[0].name} holds no text")
    return Span(end - len(content.lstrip()), start + len(content.rstrip()))


def _pronoun_span(element: Element, text: str, file_name: str) -> Span:
    """The pronoun itself, without the punctuation that an ELLO sometimes catches."""
    span = _covering_span([element], text, file_name)
    assert span is not None
    inside = find_pronouns(span.of(text), NEUTER_PRONOUNS)
    return Span(span.start + inside[-1].start, span.start + inside[-1].end) if inside else span


def _label(element: Element, attribute: str, labels: type[_Label], file_name: str) -> _Label | None:
    name = re.sub(r"[ -]", "_", _key(element, attribute))
    if name in ("", "NA"):
        return None
    if name not in labels.__members__:
        problem = f"{attribute} is {element.attributes[attribute]!r}, and not one of {', '.join(labels.__members__)}"
        raise InputError(file_name, element.line, problem)
    return labels[name]
