"""Fixtures' paths, and a short way to write a labelled Spanish text."""

import re

from entpas.ello.corpus import split_source
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.windows import cut_windows
from entpas.io.sources import Source
from tests.support import ROOT, config

TRAIN = ROOT / "fixtures/ello/sample/train.xml"
RARE = ROOT / "fixtures/ello/rare_kinds.jsonl"
DEV = ROOT / "fixtures/ello/sample/dev.xml"


def labelled(marked, relation="CAUSAL", antecedent_type="CLAUSE", document_id="text"):
    """A Document from `[antecedent] {connective} |pronoun|`."""
    text = re.sub(r"[][{}|]", "", marked)

    def span(pattern):
        match = re.search(pattern, marked)
        start = match and len(re.sub(r"[][{}|]", "", marked[: match.start()]))
        return match and Span(start, start + len(match[1]))

    spans = map(span, (r"\|([^|]*)\|", r"\[([^]]*)\]", r"\{([^}]*)\}"))
    return Document(document_id, text, (Occurrence(*spans, Relation(relation), AntecedentType(antecedent_type)),))


def window(marked, *labels, **sizes):
    return next(cut_windows(labelled(marked, *labels), **sizes))


def texts_of(document):
    """The pronoun, antecedent and connective of each occurrence."""
    return [
        tuple(span and span.of(document.text) for span in (each.pronoun, each.antecedent, each.connective))
        for each in document.occurrences
    ]


def parse(text, name, file_format):
    return [unit.load() for unit in split_source(Source(name, content=text.encode()), file_format)]


def tiny_config(model, encoder, settings="{}"):
    narrow = (
        "{ model+: { hidden_dim: 64, encoder+: { input_size: 64, hidden_size: 32 } } }" if model == "span" else "{}"
    )
    return config(model, f"{{ encoder:: '{encoder}' }} + {narrow} + {settings}")
