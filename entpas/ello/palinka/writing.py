"""Documents as PALinkA XML, with their text unchanged."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, pairwise
from xml.sax.saxutils import escape, quoteattr

from entpas.ello.document import Document, Span

CORPUS_START, CORPUS_END = '<?xml version="1.0" encoding="UTF-8"?>\n<CORPUS>\n', "</CORPUS>\n"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class _Markable:
    name: str
    id: int
    span: Span
    attributes: str = ""
    links: list[str] = field(default_factory=list)


def write_palinka(documents: Iterable[Document]) -> Iterator[str]:
    """Yields the pieces of one UTF-8 file: a CORPUS with a DOCUMENT for each."""
    return chain([CORPUS_START], map(document_element, documents), [CORPUS_END])


def document_element(document: Document) -> str:
    document_id = quoteattr(_NOT_IN_XML.sub("\ufffd", document.id))
    return f"<DOCUMENT ID={document_id}>{''.join(_tagged_text(document))}</DOCUMENT>\n"


def _markables(document: Document) -> list[_Markable]:
    ids = count(1)
    pronouns = []
    shared: dict[tuple[str, Span], _Markable] = {}

    def markable(name: str, span: Span) -> _Markable:
        if (name, span) not in shared:
            shared[name, span] = _Markable(name, next(ids), span)
        return shared[name, span]

    for occurrence in document.occurrences:
        labels = {"SEMANTIC_RELATION": occurrence.relation, "TYPE_REF_EXTENT": occurrence.antecedent_type}
        attributes = "".join(f' {name}="{label.value}"' for name, label in labels.items() if label)
        pronouns.append(pronoun := _Markable("ELLO", next(ids), occurrence.pronoun, attributes))
        if occurrence.antecedent:
            antecedent = markable("ANTECEDENT", occurrence.antecedent)
            pronoun.links.append(f'<LINK_ANTECEDENT ID="{next(ids)}" SRC="{antecedent.id}"/>')
        if occurrence.connective:
            connective = markable("CONNECTIVE_PHRASE", occurrence.connective)
            connective.links.append(f'<LINK_CONNECTIVE_PHRASE ID="{next(ids)}" SRC="{pronoun.id}"/>')
    return [*shared.values(), *pronouns]


def _tagged_text(document: Document) -> Iterator[str]:
    """XML cannot hold two elements that cross. So the later one is closed, and goes on as a PART_OF itself."""
    markables = _markables(document)
    starting = defaultdict(list)
    for markable in sorted(markables, key=lambda markable: -markable.span.end):
        starting[markable.span.start].append(markable)
    edges = {0, len(document.text), *(edge for markable in markables for edge in markable.span)}
    edges.update(edge for offset in document.separators for edge in (offset, offset + 1))

    stack: list[_Markable] = []
    for start, end in pairwise(sorted(edges)):
        for markable in starting[start]:
            stack.append(markable)
            yield f'<{markable.name} ID="{markable.id}"{markable.attributes}>' + "".join(markable.links)
        text = document.text[start:end]
        yield ("<W/>" if text == " " else "<P/>") if start in document.separators else _escape(text)

        depth = next((depth for depth, markable in enumerate(stack) if markable.span.end == end), len(stack))
        closed, stack = stack[depth:], stack[:depth]
        yield from (f"</{markable.name}>" for markable in reversed(closed))
        for markable in closed:
            if markable.span.end > end:
                stack.append(markable)
                yield f'<{markable.name} PART_OF="{markable.id}">'


def _escape(text: str) -> str:
    return _NOT_IN_XML.sub(lambda match: f'<CHAR CODE="{ord(match[0])}"/>', escape(text, {"\r": "&#13;"}))
