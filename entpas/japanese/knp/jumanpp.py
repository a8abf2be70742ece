"""Input that has its morphemes but no parse: the output of Juman++, and KWJA's with no dependencies."""

from entpas.errors import InputError
from entpas.japanese.document import Document, Morpheme
from entpas.japanese.knp import KnpDocument, parse_document
from entpas.japanese.knp.morphemes import is_homograph, read_morpheme
from entpas.japanese.knp.splitting import is_comment
from entpas.japanese.knp.validation import BARE_LINE, DEPENDENCY_LINE, check_lines
from entpas.japanese.raw_text import RawText


def parse_knp_input(knp: KnpDocument) -> Document | RawText:
    """A document whose `*` and `+` lines have no dependencies keeps its morphemes, and is still to be parsed."""
    has_bare_lines = False
    for sentence in knp.sentences:
        for _, line in sentence.lines:
            if DEPENDENCY_LINE.match(line):
                return parse_document(knp)
            has_bare_lines = has_bare_lines or BARE_LINE.match(line) is not None
    return parse_jumanpp(knp) if has_bare_lines else parse_document(knp)


def parse_jumanpp(knp: KnpDocument) -> RawText:
    """Of homographs, the first is taken."""
    offset = 0
    sentences: list[tuple[Morpheme, ...]] = []
    for sentence in knp.sentences:
        check_lines(sentence, knp.source)
        morphemes = []
        for number, line in sentence.lines[:-1]:
            if is_comment(line) or is_homograph(line) or BARE_LINE.match(line):
                continue
            if (fields := read_morpheme(line)) is None:
                raise InputError(knp.source, number, f"this line is not a Juman++ morpheme: {line[:60]!r}")
            morphemes.append(Morpheme(*fields, offset))
            offset += len(fields[0])
        sentences.append(tuple(morphemes))
    text = "".join(morpheme.text for words in sentences for morpheme in words)
    return RawText(knp.id, text, tuple(sentences))
