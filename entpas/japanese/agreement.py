"""Pronouns that cannot be one person. A model scores each link alone, so it can join 彼 and 彼女 through a name."""

from typing import NamedTuple

from entpas.japanese.document import Document, Phrase

_FIRST, _SECOND, _THIRD = 1, 2, 3
_MALE, _FEMALE = "male", "female"
_PRONOUNS: dict[str, tuple[int, str | None]] = {
    **dict.fromkeys(("私", "わたし", "わたくし", "あたし", "僕", "ぼく", "俺", "おれ", "わし"), (_FIRST, None)),
    **dict.fromkeys(("あなた", "貴方", "あんた", "君", "きみ", "お前", "おまえ"), (_SECOND, None)),
    **dict.fromkeys(("彼", "かれ"), (_THIRD, _MALE)),
    "彼女": (_THIRD, _FEMALE),
}


class _Pronoun(NamedTuple):
    phrase: int
    person: int
    gender: str | None
    utterance: tuple[int | None, int | None, int]


def find_conflicts(document: Document) -> dict[int, list[int]]:
    """For each personal pronoun, the earlier ones that stand for someone else."""
    pronouns: list[_Pronoun] = []
    conflicts = {}
    for index, phrase in enumerate(document.phrases):
        if phrase.content_word in _PRONOUNS and _is_bare(phrase):
            setting = phrase.setting
            pronoun = _Pronoun(
                index, *_PRONOUNS[phrase.content_word], (setting.turn, setting.quote, setting.quote_depth)
            )
            if others := [earlier.phrase for earlier in pronouns if _differ(earlier, pronoun)]:
                conflicts[index] = others
            pronouns.append(pronoun)
    return conflicts


def _is_bare(phrase: Phrase) -> bool:
    """Not 彼ら, nor the 君 of 山田君."""
    return phrase.opens_bunsetsu and phrase.content in _PRONOUNS


def _differ(earlier: _Pronoun, later: _Pronoun) -> bool:
    if earlier.gender and later.gender and earlier.gender != later.gender:
        return True
    # In one voice, "I", "you" and "he" are three people. Narration is left out, since it may give a person's thoughts.
    is_spoken = earlier.utterance != (None, None, 0)
    return is_spoken and earlier.utterance == later.utterance and earlier.person != later.person
