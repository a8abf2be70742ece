"""KNP format in and out, through rhoknp."""

from entpas.japanese.knp.corpus import load_annotated, read_corpus
from entpas.japanese.knp.parsing import parse_annotated, parse_document
from entpas.japanese.knp.splitting import KnpDocument, split_documents, split_text
from entpas.japanese.knp.writing import write_knp

__all__ = [
    "KnpDocument",
    "load_annotated",
    "parse_annotated",
    "parse_document",
    "read_corpus",
    "split_documents",
    "split_text",
    "write_knp",
]
