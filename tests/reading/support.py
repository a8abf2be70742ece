"""Small files, read as the commands read them."""

from functools import cache
from pathlib import Path

from entpas import load_japanese
from entpas.ello import corpus
from entpas.io.sources import Source
from entpas.japanese import inputs

FIXTURES = Path(__file__).parents[2] / "fixtures/formats"
analyzer = cache(load_japanese)


def load(name, content=None, language=inputs, **options):
    """The documents of a file with that content, or of the fixture of that name."""
    content = (FIXTURES / name).read_bytes() if content is None else content
    source = Source(name, content=content.encode() if isinstance(content, str) else content, **options)
    return [unit.load() for unit in language.split_source(source, language.FORMATS[Path(name).suffix])]


def load_spanish(name, content=None):
    [document] = load(name, content, corpus)
    return document


def analyze(name, content=None, **options):
    [result] = analyzer().analyze(given.document for given in load(name, content, **options))
    return result


def read(name, content=None, **options):
    """The words of each sentence, after its turn's number, speaker and addressee."""
    sentences = []
    for document in analyzer().parse([given.document for given in load(name, content, **options)]):
        for phrases in document.sentences:
            setting = phrases[0].setting
            assert all(document.text[slice(*phrase.span)] == phrase.text for phrase in phrases)
            names = [phrase for phrase in phrases if phrase.head is None][:-1]
            words = "".join(word.text for phrase in phrases[len(names) :] for word in phrase.morphemes)
            voice = "→".join(filter(None, (setting.speaker, setting.addressee)))
            sentences.append(words if setting.turn is None else f"{setting.turn}{voice}|{words}")
    return sentences
