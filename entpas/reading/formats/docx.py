"""The body of a Word file, with its tracked changes accepted. Heads, footnotes and comments are in other parts."""

from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from entpas.io.sources import Source
from entpas.reading.blocks import Kind, Prose
from entpas.reading.formats.building import ProseBuilder
from entpas.reading.formats.packed import checked_archive

# A text box holds paragraphs of its own, which are read after the one that it stands in.
_UNREAD = {qn(f"w:{name}") for name in ("rt", "del", "moveFrom", "pPr", "txbxContent")}
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a copy, for old programs
_HIDDEN = f"{qn('w:rPr')}/{qn('w:vanish')}"


def read(source: Source) -> Prose:
    document = docx.Document(checked_archive(source))
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    builder = ProseBuilder()
    for paragraph in document.element.body.iter(qn("w:p")):
        if next(paragraph.iterancestors(_FALLBACK), None) is not None:
            continue
        text, kind = "".join(_texts(paragraph)).rstrip(), Kind.PARAGRAPH
        if styles.get(paragraph.style, "").startswith(("heading", "title", "subtitle")):
            kind = Kind.HEADING
        elif paragraph.getparent().tag == qn("w:tc") or paragraph.find(f"{qn('w:pPr')}/{qn('w:numPr')}") is not None:
            kind = Kind.ITEM
        builder.start_block(kind, opens_section=not text or kind is Kind.HEADING)
        builder.add(text)
    return builder.extracted()


def _texts(element: Any) -> Iterator[str]:
    """python-docx's own text of a paragraph leaves out words that have ruby, and those of tracked changes."""
    for child in element:
        hidden = child.find(_HIDDEN)
        if child.tag in _UNREAD or (hidden is not None and hidden.get(qn("w:val")) not in ("0", "false", "off")):
            continue
        if child.tag == qn("w:t"):
            yield child.text or ""
        elif child.tag in _CHARACTERS and child.get(qn("w:type")) not in ("page", "column"):
            yield _CHARACTERS[child.tag]
        else:
            yield from _texts(child)
