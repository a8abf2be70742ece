"""Builds a Result from a text and answers written by hand, so that no test depends on what a model finds."""

from functools import cache

from entpas import load_japanese
from entpas.japanese.analysis import Argument, Exophor, Link, Predicate, chain, classify_argument
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result


@cache
def _analyzer():
    return load_japanese()


def parse_all(texts):
    return _analyzer().parse(texts)


@cache
def parse(text):
    return parse_all([RawText("text", text)])[0]


def find(document, words):
    """The phrase that has the last character of these words, where they first stand. 彼#2 is the second 彼."""
    if words in {exophor.value for exophor in Exophor}:
        return Exophor(words)
    words, _, number = words.partition("#")
    offset = -1
    for _ in range(int(number or 1)):
        offset = document.text.index(words, offset + 1)
    offset += len(words) - 1
    return next(index for index, phrase in enumerate(document.phrases) if offset < phrase.span[1])


def answered(text, *answers):
    """An answer is "食べた ガ 太郎" or "彼 = 太郎", perhaps with a probability after it."""
    document = parse(text)
    arguments = {index: [] for index, phrase in enumerate(document.phrases) if phrase.is_predicate}
    links = []
    for answer in answers:
        words, case, target, *probability = answer.split()
        phrase, referent = find(document, words), find(document, target)
        probability = float(probability[0]) if probability else 1.0
        if case == "=":
            links.append(Link(phrase, referent, probability))
        else:
            kind = classify_argument(document, phrase, case, referent)
            arguments.setdefault(phrase, []).append(Argument(case, referent, kind, probability))
    structures = tuple(
        Predicate(index, tuple(arguments[index]), not document.phrases[index].is_predicate)
        for index in sorted(arguments)
    )
    links.sort(key=lambda link: link.mention)
    return Result(document, structures, chain(links), tuple(links))
