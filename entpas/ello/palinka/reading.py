"""Follows the links between markables, to make occurrences."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import TypeVar

from entpas.ello.clean_text import CleanText
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.palinka.markup import Element, Markup, read_markup
from entpas.ello.pronouns import NEUTER_PRONOUNS, find_pronouns
from entpas.errors import InputError
from entpas.io.sources import Source

_Label = TypeVar("_Label", bound=Enum)

# Each link stands in one kind of markable, and its SRC names another.
_LINK_ENDS = {"LINK_ANTECEDENT": ("ELLO", "ANTECEDENT"), "LINK_CONNECTIVE_PHRASE": ("CONNECTIVE_PHRASE", "ELLO")}


def parse_palinka(content: bytes, source: str = "<xml>") -> Iterator[Document]:
    return (document_of_markup(markup, source) for markup in read_markup(Source(source, content=content)))


def document_of_markup(markup: Markup, source: str) -> Document:
    text = "".join(markup.pieces)
    occurrences = tuple(sorted(_occurrences(markup, text, source), key=lambda each: each.pronoun))
    return Document(markup.id, text, occurrences, frozenset(markup.separators), source, markup.line)


def _occurrences(markup: Markup, text: str, source: str) -> Iterator[Occurrence]:
    by_id = _index(markup.markables, source)
    linked: defaultdict[tuple[int, str], list[Element]] = defaultdict(list)
    for markable in markup.markables:
        for link in markable.links:
            owner, target_name = _LINK_ENDS[link.name]
            if markable.name != owner:
                raise InputError(source, link.line, f"a {link.name} must be in {owner}, not in {markable.name}")
            target = by_id.get((target_name, _key(link, "SRC")))
            if target is None:
                problem = (
                    f"this {link.name} has SRC={link.attributes.get('SRC', '')!r}, but no {target_name} has that ID"
                )
                raise InputError(source, link.line, problem)
            pronoun, other = (markable, target) if owner == "ELLO" else (target, markable)
            linked[id(pronoun), other.name].append(other)

    for element in markup.markables:
        if element.name == "ELLO":
            yield Occurrence(
                _pronoun_span(element, text, source),
                _covering_span(linked[id(element), "ANTECEDENT"], text, source),
                _covering_span(linked[id(element), "CONNECTIVE_PHRASE"], text, source),
                _label(element, "SEMANTIC_RELATION", Relation, source),
                _label(element, "TYPE_REF_EXTENT", AntecedentType, source),
            )


def _key(element: Element, attribute: str) -> str:
    return element.attributes.get(attribute, "").strip().upper()


def _index(markables: Iterable[Element], source: str) -> dict[tuple[str, str], Element]:
    """Also extends each markable over its later parts, which the writer makes where two markables cross."""
    by_id: dict[tuple[str, str], Element] = {}
    for element in markables:
        if whole := _key(element, "PART_OF"):
            if (element.name, whole) not in by_id:
                raise InputError(source, element.line, f"no earlier {element.name} has the ID {whole!r}")
            by_id[element.name, whole].end = element.end
        elif (key := _key(element, "ID")) and (first := by_id.setdefault((element.name, key), element)) is not element:
            raise InputError(source, element.line, f"the {element.name} on line {first.line} has the same ID")
    return by_id


def _covering_span(elements: list[Element], text: str, source: str) -> Span | None:
    if not elements:
        return None
    start, end = min(each.start for each in elements), max(each.end for each in elements)
    content = text[start:end]
    if not CleanText(content).text.strip():
        raise InputError(source, elements[0].line, f"this {elements[0].name} holds no text")
    return Span(end - len(content.lstrip()), start + len(content.rstrip()))


def _pronoun_span(element: Element, text: str, source: str) -> Span:
    """The pronoun itself, without the punctuation that an ELLO sometimes catches."""
    span = _covering_span([element], text, source)
    assert span is not None
    inside = find_pronouns(span.of(text), NEUTER_PRONOUNS)
    return Span(span.start + inside[-1].start, span.start + inside[-1].end) if inside else span


def _label(element: Element, attribute: str, labels: type[_Label], source: str) -> _Label | None:
    name = re.sub(r"[ -]", "_", _key(element, attribute))
    if name in ("", "NA"):
        return None
    if name not in labels.__members__:
        problem = f"{attribute} is {element.attributes[attribute]!r}, and not one of {', '.join(labels.__members__)}"
        raise InputError(source, element.line, problem)
    return labels[name]
