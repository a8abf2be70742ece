"""KNP lines to a Document."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import rhoknp
from rhoknp.cohesion import RelTag

from entpas.errors import InputError
from entpas.japanese.analysis import CASES
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.document import Document, Morpheme, Phrase, Setting
from entpas.japanese.knp.answers import extract_annotation
from entpas.japanese.knp.morphemes import is_homograph, read_morpheme
from entpas.japanese.knp.relations import check_relations
from entpas.japanese.knp.splitting import KnpDocument, KnpSentence
from entpas.japanese.knp.validation import DEPENDENCY_LINE, NO_HEAD, check_structure, is_phrase_line
from entpas.japanese.layout.quotes import Quotes

# It warns of every rare case and exophor in the corpora. The faults that matter are errors here.
logging.getLogger("rhoknp").setLevel(logging.ERROR)


def parse_document(knp: KnpDocument) -> Document:
    """Reads words and dependencies. No answer on a phrase line is looked at."""
    check_structure(knp)
    phrases: list[Phrase] = []
    for number, sentence in enumerate(knp.sentences):
        phrases += _read_phrases(sentence, number, len(phrases), phrases[-1].span[1] if phrases else 0)
    text = "".join(phrase.text for phrase in phrases)
    quotes = Quotes(text)
    for index, phrase in enumerate(phrases):
        depth, quote = quotes.at(phrase.start)
        if depth:
            phrases[index] = replace(phrase, setting=Setting(quote_depth=depth, quote=quote))
    return Document(knp.id, text, tuple(sentence.id for sentence in knp.sentences), tuple(phrases))


def parse_annotated(knp: KnpDocument, cases: Sequence[str] = CASES) -> tuple[Document, Annotation]:
    """Reads the document, and its <rel> tags as the right answers."""
    document = parse_document(knp)
    check_relations(knp, document)
    try:
        parsed = rhoknp.Document.from_knp("\n".join(_answer_lines(knp)))
        return document, extract_annotation(parsed, document, cases, allow_later=not knp.is_from_corpus)
    except (ValueError, AssertionError, LookupError) as error:
        raise InputError(knp.source, knp.line, f"cannot read the document that starts here: {error}") from error


def _answer_lines(knp: KnpDocument) -> Iterator[str]:
    """With no tags but <rel>, since rhoknp would take KNP's own guesses for answers. It fails on an empty sentence."""
    for sentence in knp.sentences:
        if any(is_phrase_line(line.text) for line in sentence.lines):
            for _, line in sentence.lines:
                if match := DEPENDENCY_LINE.match(line):
                    tags = "".join(tag[0] for tag in RelTag.PAT.finditer(line))
                    line = f"{match['bare']} {tags}".rstrip()
                yield line


def _read_phrases(sentence: KnpSentence, number: int, first: int, offset: int) -> list[Phrase]:
    """`first` is the index of its first phrase in the document, and `offset` that of its first character."""
    opened: list[tuple[re.Match[str], bool, list[Morpheme]]] = []
    opens_bunsetsu = False
    for _, line in sentence.lines[:-1]:
        if dependency := DEPENDENCY_LINE.match(line):
            if dependency["mark"] == "+":
                opened.append((dependency, opens_bunsetsu, []))
            opens_bunsetsu = dependency["mark"] == "*"
        elif opened and not is_homograph(line) and (fields := read_morpheme(line)):
            opened[-1][2].append(Morpheme(*fields, offset))
            offset += len(fields[0])
    return [
        Phrase(
            morphemes=tuple(morphemes),
            text="".join([morpheme.text for morpheme in morphemes]),
            start=morphemes[0].start,
            sentence=number,
            opens_bunsetsu=opens,
            head=None if dependency["head"] == "-1" or NO_HEAD in dependency[0] else first + int(dependency["head"]),
            dependency=dependency["type"],
        )
        for dependency, opens, morphemes in opened
    ]
