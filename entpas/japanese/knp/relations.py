"""Checks a document's `<rel>` tags, which a person may have corrected by hand. rhoknp would only log their faults.

A tag names its phrase twice: by `sid` and `id`, which count, and by `target`, which is a label. Someone who changes
one and not the other has made a correction that cannot be understood.
"""

import logging
import re
import unicodedata
from collections.abc import Sequence

from rhoknp import BasePhrase
from rhoknp.cohesion import ExophoraReferent, RelTag, RelTagList

from entpas.errors import InputError
from entpas.io.sources import Line
from entpas.japanese.document import Document, Phrase
from entpas.japanese.knp.splitting import KnpDocument
from entpas.japanese.knp.validation import phrase_lines

logger = logging.getLogger(__name__)

_KYOTO_CORPUS_ID = re.compile(r"95\d{7}-\d+")
_NO_ARGUMENT = "なし"
_LABEL_MARKS = re.compile(r"[\s”\"]")


def check_relations(knp: KnpDocument, document: Document) -> None:
    """Raises for a tag that cannot be understood. One that points past its sentence's end is left out, with a note."""
    sentences: dict[str, Sequence[Phrase]] = dict.fromkeys(document.sentence_ids, ())
    sentences.update((document.sentence_ids[phrases[0].sentence], phrases) for phrases in document.sentences)
    is_corpus = knp.is_from_corpus
    for sentence in knp.sentences:
        for line in phrase_lines(sentence):
            for tag in _read_tags(line, knp.source):
                sentence_id = tag.sid or sentence.id
                problem = None
                if tag.base_phrase_index is None:
                    problem = None if is_corpus else _check_exophor(tag, document)
                elif sentence_id not in sentences:
                    problem = f"a <rel> tag names sentence {sentence_id}, which document {knp.id} does not have"
                elif tag.base_phrase_index >= len(sentences[sentence_id]):
                    note = "%s:%d: left out a <rel> tag that names phrase %d of sentence %s, which has no such phrase"
                    logger.warning(note, knp.source, line.number, tag.base_phrase_index, sentence_id)
                elif problem := _check_target(tag, sentences[sentence_id][tag.base_phrase_index], document, is_corpus):
                    if _KYOTO_CORPUS_ID.fullmatch(sentence_id):  # it is read as its authors published it
                        logger.warning("%s:%d: %s; went by the id", knp.source, line.number, problem)
                        continue
                    problem += "; make the target, sid and id agree"
                if problem:
                    raise InputError(knp.source, line.number, problem)


def _read_tags(line: Line, file_name: str) -> RelTagList:
    try:
        tags = RelTagList.from_fstring(line.text)
    except ValueError as error:
        raise InputError(file_name, line.number, f"malformed <rel> tag: {error}") from error
    if len(tags) != line.text.count("<rel ") or not BasePhrase.is_base_phrase_line(line.text):
        raise InputError(file_name, line.number, "malformed tag")
    return tags


def _check_exophor(tag: RelTag, document: Document) -> str | None:
    if tag.target == _NO_ARGUMENT or ExophoraReferent.PAT.match(tag.target):
        return None
    place = _find_phrase(_plain(tag.target), document)
    return place and f"a <rel> tag has the target {tag.target!r} but no sid and id; that phrase is {place}"


def _check_target(tag: RelTag, phrase: Phrase, document: Document, is_corpus: bool) -> str | None:
    """A label that is nowhere in the text names no other phrase, and passes."""
    if tag.target in phrase.text:
        return None
    target, text = _plain(tag.target), _plain(phrase.text)
    if _is_spelt_in(target, text) or target in _plain("".join(word.lemma for word in phrase.morphemes)):
        return None
    # The corpora have some labels that were not renewed when a phrase was cut again, such as 硬水 for 水も.
    if is_corpus and set(target) & set(text):
        return None
    mismatch = f"a <rel> tag has the target {tag.target!r}, but its sid and id name {phrase.text!r}"
    if ExophoraReferent.PAT.match(tag.target):
        return f"{mismatch} (an exophor has neither)"
    place = _find_phrase(target, document)
    # A label may be a whole compound, such as 京都大学 for 大学に.
    is_compound = bool(phrase.content) and target.endswith(_plain(phrase.content))
    return f"{mismatch} ({tag.target!r} is {place})" if place and not is_compound else None


def _find_phrase(label: str, document: Document) -> str | None:
    """The `sid` and `id` of the first phrase in which `label` ends."""
    for phrases in document.sentences:
        text = ""
        for position, phrase in enumerate(phrases):
            text += _plain(phrase.text)
            if label in text:
                return f'sid="{document.sentence_ids[phrase.sentence]}" id="{position}"'
    return None


def _is_spelt_in(label: str, text: str) -> bool:
    """Whether the text has the label's characters in order, perhaps with ruby or an aside among them."""
    position = 0
    for character in label:
        position = text.find(character, position) + 1
        if not position:
            return False
    return True


def _plain(text: str) -> str:
    """A label has full-width characters for those that would end its tag."""
    return _LABEL_MARKS.sub("", unicodedata.normalize("NFKC", text))
