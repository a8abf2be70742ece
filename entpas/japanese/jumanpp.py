"""The output of Juman++: KNP format with morphemes alone."""

from entpas.errors import InputError
from entpas.japanese.document import Morpheme
from entpas.japanese.knp import KnpDocument
from entpas.japanese.knp.morphemes import is_homograph, read_morpheme
from entpas.japanese.knp.splitting import is_comment
from entpas.japanese.knp.validation import check_lines
from entpas.japanese.raw_text import RawText


def parse_jumanpp(knp: KnpDocument) -> RawText:
    """Of homographs, the first is taken."""
    offset = 0
    sentences: list[tuple[Morpheme, ...]] = []
    for sentence in knp.sentences:
        check_lines(sentence, knp.source)
        morphemes = []
        for number, line in sentence.lines[:-1]:
            if is_comment(line) or is_homograph(line):
                continue
            if (fields := read_morpheme(line)) is None:
                raise InputError(knp.source, number, f"this line is not a Juman++ morpheme: {line[:60]!r}")
            morphemes.append(Morpheme(*fields, offset))
            offset += len(fields[0])
        sentences.append(tuple(morphemes))
    text = "".join(morpheme.text for each in sentences for morpheme in each)
    return RawText(knp.id, text, tuple(sentences))
