"""Joins the chains of one person, however far apart their names stand: 佐藤健一, 佐藤さん and 健一."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from entpas.japanese.analysis import Chains
from entpas.japanese.document import Document
from entpas.japanese.lexicon import HONORIFIC

_PROBABILITY = 0.9


class _Name(NamedTuple):
    phrase: int
    """Its last."""
    parts: tuple[str, ...]
    """Such as a surname and a given name, with no honorific."""


def join_aliases(document: Document, chains: Chains) -> None:
    """Labels of one name are one speaker. A part of a name is the one person whose full name has it."""
    last_labels: dict[str | None, int] = {}
    for index, phrase in enumerate(document.phrases):
        if phrase.is_label:
            chains.join(index, last_labels.get(phrase.setting.speaker, index), 1.0)
            last_labels[phrase.setting.speaker] = index

    names = list(_find_names(document))
    full_names: defaultdict[str, set[str]] = defaultdict(set)
    for name in names:
        for part in name.parts if len(name.parts) > 1 else ():
            full_names[part].add("".join(name.parts))
    speakers = {chains.root(label) for label in last_labels.values()}
    latest: dict[str, int] = {}
    for mention, parts in names:
        bearers = full_names.get("".join(parts), {"".join(parts)})
        if len(bearers) > 1:  # The surname of a family names nobody in particular.
            continue
        [person] = bearers
        earlier = latest.get(person, mention)
        roots = {chains.root(earlier), chains.root(mention)}
        if len(roots & speakers) < 2:
            chains.join(mention, earlier, _PROBABILITY)
            if roots & speakers:
                speakers.add(chains.root(mention))
        latest[person] = mention


def _find_names(document: Document) -> Iterator[_Name]:
    """The bunsetsus that are a person's name and no more, but for an honorific and particles."""
    phrases = document.phrases
    parts: list[str] = []
    for index, phrase in enumerate(phrases):
        if phrase.opens_bunsetsu:
            parts = []
        own = [word.text for word in phrase.morphemes if word.subpos == "人名"] if phrase.is_name else []
        if not own or "".join(own) not in (phrase.content, HONORIFIC.sub("", phrase.content)):
            parts = []
            continue
        parts += own
        if index + 1 == len(phrases) or phrases[index + 1].opens_bunsetsu:
            yield _Name(index, tuple(parts))
