"""How the strings of two mentions match, exactly or in part."""

import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rhoknp.cohesion.argument import HIRA2KATA

from entpas.japanese.document import Document, Phrase


class _Strings(NamedTuple):
    """A compound noun is several base phrases. The examples are for 大学 in 京都/大学/病院."""

    word: str
    content: str
    """大学"""
    modified: str
    """京都大学"""
    compound: str
    """京都大学病院"""


class StringMatch(NamedTuple):
    same_content: bool
    same_word: bool
    same_modified: bool
    same_compound: bool
    mention_in_antecedent: bool
    antecedent_in_mention: bool
    same_last_character: bool
    shared_character: bool


def match_strings(document: Document) -> np.ndarray:
    """Shape: (phrases, phrases, match types), for a mention in the row and an earlier one in the column."""
    size = len(document.phrases)
    matches = np.zeros((size, size, len(StringMatch._fields)), dtype=bool)
    # Two mentions match in no way unless they share a character or a word, so only those pairs are compared.
    earlier: defaultdict[str, list[int]] = defaultdict(list)
    strings = _mention_strings(document)
    for index, mention in strings.items():
        keys = {*mention.compound, mention.word}
        for other in {other for key in keys for other in earlier[key]}:
            matches[index, other] = _match(mention, strings[other])
        for key in keys:
            earlier[key].append(index)
    return matches


def _match(mention: _Strings, antecedent: _Strings) -> tuple[bool, ...]:
    """The fields of a `StringMatch`."""
    return (
        mention.content == antecedent.content,
        mention.word == antecedent.word,
        mention.modified == antecedent.modified,
        mention.compound == antecedent.compound,
        mention.modified in antecedent.modified,
        antecedent.modified in mention.modified,
        mention.content[-1:] == antecedent.content[-1:],
        not set(mention.content).isdisjoint(antecedent.content),
    )


@lru_cache(maxsize=2**14)
def _fold(text: str) -> str:
    """Makes がん and ガン, or Ｗｅｂ and WEB, the same string."""
    return unicodedata.normalize("NFKC", text).casefold().translate(HIRA2KATA)


def _continues_compound(previous: Phrase, phrase: Phrase) -> bool:
    return (
        previous.is_mention
        and previous.sentence == phrase.sentence
        and previous.dependency == "D"
        and not previous.morphemes[-1].is_function_word
        and not previous.is_predicate
    )


def _mention_strings(document: Document) -> dict[int, _Strings]:
    phrases = document.phrases
    compounds: list[list[int]] = []
    for index, phrase in enumerate(phrases):
        if phrase.is_mention and index > 0 and _continues_compound(phrases[index - 1], phrase):
            compounds[-1].append(index)
        elif phrase.is_mention:
            compounds.append([index])

    strings = {}
    for compound in compounds:
        parts = [_fold(phrases[index].content) for index in compound]
        for position, index in enumerate(compound):
            word = _fold(phrases[index].content_word)
            strings[index] = _Strings(word, parts[position], "".join(parts[: position + 1]), "".join(parts))
    return strings
