"""The chapters of an EPUB book, in the order of its spine. The usual library's licence, AGPL, does not suit."""

import posixpath
import zipfile
from typing import Any
from urllib.parse import unquote

from lxml import etree

from entpas.errors import InputError
from entpas.io.limits import check_size
from entpas.io.sources import Source
from entpas.reading.blocks import Prose
from entpas.reading.formats.building import ProseBuilder
from entpas.reading.formats.html import HtmlReader
from entpas.reading.formats.packed import checked_archive

_ENCRYPTION = "META-INF/encryption.xml"


def read(source: Source) -> Prose:
    book = zipfile.ZipFile(checked_archive(source))

    def parse(name: str) -> Any:
        return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False, no_network=True))

    package_name = parse("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = parse(package_name)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    # Fonts are often listed too, in a book that anyone may read.
    references = parse(_ENCRYPTION).iterfind(".//{*}CipherReference") if _ENCRYPTION in book.namelist() else ()
    encrypted = {unquote(reference.get("URI")) for reference in references}
    builder = ProseBuilder()
    for entry in package.iterfind("{*}spine/{*}itemref"):
        item = items.pop(entry.get("idref"), None) if entry.get("linear") != "no" else None
        if item is None or "html" not in item.get("media-type") or "nav" in item.get("properties", "").split():
            continue
        name = posixpath.normpath(posixpath.join(posixpath.dirname(package_name), unquote(item.get("href"))))
        if name in encrypted:
            raise InputError(source.name, None, "this book is encrypted (DRM), and so cannot be read")
        chapter = book.read(name).decode("utf-8-sig")
        builder.start_block(opens_section=True)
        HtmlReader(builder).read(chapter, (0, len(chapter)))
        check_size(builder.length, source.name)
    if not builder.length:
        raise InputError(source.name, None, "this book has no text; if its pages are pictures, run OCR on them first")
    return builder.extracted()
