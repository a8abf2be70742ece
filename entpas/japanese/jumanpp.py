"""The output of Juman++: KNP format with morphemes alone."""

import rhoknp
from rhoknp.utils.comment import is_comment_line

from entpas.errors import InputError
from entpas.japanese.document import Morpheme
from entpas.japanese.knp import KnpDocument
from entpas.japanese.knp.parsing import convert_morphemes
from entpas.japanese.raw_text import RawText


def parse_jumanpp(knp: KnpDocument) -> RawText:
    """Of homographs, the first is taken."""
    text = ""
    sentences: list[tuple[Morpheme, ...]] = []
    for sentence in knp.sentences:
        morphemes = []
        for number, line in sentence.lines[:-1]:
            if is_comment_line(line) or rhoknp.Morpheme.is_homograph_line(line):
                continue
            if not rhoknp.Morpheme.is_morpheme_line(line):
                raise InputError(knp.source, number, f"this line is not a Juman++ morpheme: {line[:60]!r}")
            morphemes.append(rhoknp.Morpheme.from_jumanpp(line))
        sentences.append(tuple(convert_morphemes(morphemes, len(text))))
        text += "".join(morpheme.text for morpheme in morphemes)
    return RawText(knp.id, text, tuple(sentences))
