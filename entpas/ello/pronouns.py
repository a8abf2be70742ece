"""Finds the pronouns to resolve."""

from collections.abc import Iterable, Sequence

import regex

from entpas.ello.clean_text import clean_words, read_spanish
from entpas.ello.document import Span
from entpas.ello.lexicon import ELLO, RELATIVES
from entpas.errors import SettingError
from entpas.reading.blocks import Prose

# Only after a pause is lo que likely to stand for a clause. Elsewhere it means "what".
_PAUSE_BEFORE = r"(?<=[,;]\s+(?:(?:por|con|para|a|de|ante|tras|en)\s+)?)"

_BEFORE_NOUN = {"el", "del", "al", "un", "mi", "tu", "su", "nuestro", "pronombre", "vocablo"}
_OPENING_QUOTES, _CLOSING_QUOTES = set("«“‘\"'"), set("»”’\"'")


def check_pronouns(pronouns: str | Iterable[str]) -> tuple[str, ...]:
    """A string is one pronoun."""
    words = (pronouns,) if isinstance(pronouns, str) else tuple(pronouns)
    if not words or not all(isinstance(word, str) and (word.isalpha() or word.lower() in RELATIVES) for word in words):
        raise SettingError(f'pronouns must be a word or a list of words, such as ["ello", "eso"], not {pronouns!r}')
    return words


def find_pronouns(text: str, pronouns: Sequence[str] = ELLO, prose: Prose | None = None) -> list[Span]:
    """Whole words only, in any letter case: not ellos, bello or sello, and none in a URL or in code."""
    clean = read_spanish(prose or Prose.plain(text))
    pattern = rf"(?i)(?<![^\W_])(?:{'|'.join(map(_pattern_of, pronouns))})(?![^\W_])"
    found = (match.span() for match in regex.finditer(pattern, clean.text))
    return [Span(*clean.origin(start, end)) for start, end in found if not clean.is_in_literal(start + 1)]


def _pattern_of(pronoun: str) -> str:
    words = r"[^\S\n]*\s".join(map(regex.escape, pronoun.split()))  # A wrapped line may end between the two.
    return _PAUSE_BEFORE + words if pronoun.lower() == "lo que" else words


def form_of(words: str) -> str:
    """A pronoun or a connective as it is counted: in lower case, and with single spaces."""
    return clean_words(words).lower()


def is_noun(words: Sequence[str], pronoun: int) -> bool:
    """Whether a word is Freud's el ello, or a mention of the word itself, and so stands for nothing."""
    before = words[pronoun - 1].lower() if pronoun else ""
    is_quoted = (
        0 < pronoun < len(words) - 1 and words[pronoun - 1] in _OPENING_QUOTES and words[pronoun + 1] in _CLOSING_QUOTES
    )
    return is_quoted or before in _BEFORE_NOUN
