"""What tells one thing from another of its kind: A in A社, and 古い in 古い冷蔵庫."""

import numpy as np

from entpas.japanese.document import Document
from entpas.japanese.inference.features.keys import key_of

MODIFIERS = ("rest of the compound", "what modifies the compound", "demonstrative")


def describe_modifiers(document: Document) -> np.ndarray:
    """The key of each, or 0 where a mention has none. Shape: (phrases, MODIFIERS)"""
    phrases = document.phrases
    keys = np.zeros((len(phrases), len(MODIFIERS)), dtype=np.int64)
    first, compound = 0, ""
    for index, phrase in enumerate(phrases):
        if phrase.opens_bunsetsu:
            first, compound = index, ""
        if not phrase.is_mention:
            continue
        if compound:
            keys[index, 0] = key_of(compound)
        compound += phrase.content
        before = phrases[first - 1]
        if first and before.head is not None and first <= before.head <= index and before.dependency == "D":
            keys[index, 2 if before.morphemes[0].pos == "指示詞" else 1] = key_of(before.content_word)
    return keys
