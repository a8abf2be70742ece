"""A Document as KNP lines, for one that was not read from any."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, count

from entpas.io.sources import Line
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.knp.features import clause_features, head_morpheme, phrase_form
from entpas.japanese.knp.morphemes import WAS_HALF_WIDTH, format_tags, widen_reserved
from entpas.japanese.knp.splitting import KnpDocument, KnpSentence
from entpas.japanese.knp.validation import NO_HEAD

_UNSAFE_IN_ID = re.compile(r"[^A-Za-z0-9_-]")
# Some characters are safe only as words of their own. In a longer one, \ is an escape and " a quote. At its start,
# @ marks a homograph, ! a synonym and ; a complaint. The bound keeps a line within the limit of the reader.
_PIECE = re.compile(r'[@\\"!;]|[^@\\"]{1,2000}')
_LONGEST_FORM = 16
"""Phrases of a bunsetsu, from its end, that its representative form lists."""


def sentence_ids(document_id: str, number: int) -> tuple[str, ...]:
    """Ids are ASCII, so any other character of the document's is written as its code."""
    name = _UNSAFE_IN_ID.sub(lambda match: f"_{ord(match[0]):x}", document_id)
    return tuple(f"{name}-{position}" for position in range(1, number + 1))


def format_document(document: Document) -> KnpDocument:
    """Every character but white space is in a morpheme. What no model reads, such as an aside or ruby, is a symbol."""
    numbers = count(1)
    sentences = []
    first = 0
    clause_ends = list(clause_features(document))
    for phrases in document.sentences:
        sentence_id = document.sentence_ids[phrases[0].sentence]
        lines = [f"# S-ID:{sentence_id}", *_sentence_lines(phrases, first, clause_ends), "EOS"]
        sentences.append(KnpSentence(sentence_id, document.id, tuple(Line(next(numbers), line) for line in lines)))
        first += len(phrases)
    return KnpDocument(document.id, document.id, tuple(sentences))


def _sentence_lines(phrases: Sequence[Phrase], first: int, clause_ends: Sequence[str]) -> Iterator[str]:
    """`first` is the index of the sentence's first phrase in the document, and so in `clause_ends`."""
    # A sentence of KNP is one tree, so a phrase with no head, such as a speaker's label, hangs from the root.
    root = max((index for index, phrase in enumerate(phrases) if phrase.head is None), default=-1)
    heads = [root if phrase.head is None else phrase.head - first for phrase in phrases]
    bunsetsus = [number - 1 for number in accumulate(int(phrase.opens_bunsetsu) for phrase in phrases)]
    last_phrases = {bunsetsu: index for index, bunsetsu in enumerate(bunsetsus)}
    for index, phrase in enumerate(phrases):
        if phrase.opens_bunsetsu:
            last = last_phrases[bunsetsus[index]]
            head = -1 if last == root else bunsetsus[heads[last]]
            forms = [phrase_form(member) for member in phrases[index : last + 1][-_LONGEST_FORM:]]
            yield f"* {head}{phrases[last].dependency} <正規化代表表記:{'+'.join(forms)}><主辞代表表記:{forms[-1]}>"
        features = NO_HEAD if phrase.head is None and index != root else ""
        features += clause_ends[first + index]
        yield f"+ {-1 if index == root else heads[index]}{phrase.dependency} {features}".rstrip()
        yield from _phrase_words(phrase)


def _phrase_words(phrase: Phrase) -> Iterator[str]:
    head = head_morpheme(phrase)
    done = 0
    for morpheme in phrase.morphemes:
        start, end = max(done, morpheme.start - phrase.start), morpheme.end - phrase.start
        if done < start:
            yield from _symbol_lines(phrase.text[done:start])
        yield from _morpheme_lines(phrase.text[start:end], morpheme, is_head=morpheme is head)
        done = end
    yield from _symbol_lines(phrase.text[done:])


def _symbol_lines(text: str) -> Iterator[str]:
    for word in text.split():
        yield from _morpheme_lines(word, Morpheme(word, word, "特殊", "記号", "*", reading=word), is_head=False)


def _morpheme_lines(written: str, morpheme: Morpheme, is_head: bool) -> Iterator[str]:
    """`written` is the morpheme as the user wrote it, perhaps with ruby or a line break inside."""
    tags = format_tags(morpheme.pos, morpheme.subpos, morpheme.conjugation_type, morpheme.conjugation)
    pieces = _PIECE.findall("".join(written.split()))
    for position, piece in enumerate(pieces):
        # pyknp reads the word ! only where its reading and its lemma are the same.
        if len(pieces) == 1 and piece != "!":
            names = " ".join("".join(name.split()) or piece for name in (morpheme.reading, morpheme.lemma))
        else:
            names = f"{piece} {piece}"
        surface, semantics = widen_reserved(piece), morpheme.semantics
        if surface != piece:
            semantics = f'"{WAS_HALF_WIDTH}"' if semantics == "NIL" else f'{semantics[:-1]} {WAS_HALF_WIDTH}"'
        features = " <基本句-主辞>" if is_head and position == 0 else ""
        yield f"{surface} {names} {tags} {semantics}{features}"
