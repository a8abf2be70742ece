"""KNP lines to a Document."""

import logging
from collections.abc import Iterable, Iterator, Sequence

import rhoknp

from entpas.errors import InputError
from entpas.japanese.analysis import CASES
from entpas.japanese.annotation import Annotation
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.knp.answers import extract_annotation
from entpas.japanese.knp.splitting import KnpDocument
from entpas.japanese.knp.validation import DEPENDENCY_LINE, check_relations, check_structure

# It warns of every rare case and exophor in the corpora. The faults that matter are errors here.
logging.getLogger("rhoknp").setLevel(logging.ERROR)


def parse_document(knp: KnpDocument) -> Document:
    """Reads words and dependencies. Every tag on a phrase line, and so every answer, is cut off first."""
    check_structure(knp)
    lines = [line.text for sentence in knp.sentences for line in sentence.lines]
    bare_lines = [match["bare"] if (match := DEPENDENCY_LINE.match(line)) else line for line in lines]
    return _convert(_parse(bare_lines, knp), knp)


def parse_annotated(knp: KnpDocument, cases: Sequence[str] = CASES) -> tuple[Document, Annotation]:
    check_structure(knp)
    check_relations(knp)
    parsed = _parse([line.text for sentence in knp.sentences for line in sentence.lines], knp)
    document = _convert(parsed, knp)
    return document, extract_annotation(parsed, document, cases)


def _parse(lines: list[str], knp: KnpDocument) -> rhoknp.Document:
    try:
        return rhoknp.Document.from_knp("\n".join(lines))
    except (ValueError, AssertionError, IndexError) as error:
        first_line = knp.sentences[0].lines[0].number
        raise InputError(knp.source, first_line, f"cannot read the document that starts here: {error}") from error


def _convert(parsed: rhoknp.Document, knp: KnpDocument) -> Document:
    phrases: list[Phrase] = []
    offset = 0
    for sentence_index, sentence in enumerate(parsed.sentences):
        first = len(phrases)
        for source in sentence.base_phrases:
            assert source.parent_index is not None  # check_structure saw to both
            assert source.dep_type is not None
            phrase = Phrase(
                morphemes=tuple(convert_morphemes(source.morphemes, offset)),
                text=source.text,
                start=offset,
                sentence=sentence_index,
                opens_clause=source is source.phrase.base_phrases[0],
                head=None if source.parent_index < 0 else first + source.parent_index,
                dependency=source.dep_type.value,
            )
            phrases.append(phrase)
            offset += len(phrase.text)
    text = "".join(phrase.text for phrase in phrases)
    return Document(knp.id, text, tuple(sentence.id for sentence in knp.sentences), tuple(phrases))


def convert_morphemes(sources: Iterable[rhoknp.Morpheme], start: int) -> Iterator[Morpheme]:
    for m in sources:
        semantics = m.semantics.to_sstring() or "NIL"
        yield Morpheme(m.text, m.lemma, m.pos, m.subpos, m.conjform, m.conjtype, m.reading, semantics, start)
        start += len(m.text)
