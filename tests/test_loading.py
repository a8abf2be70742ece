"""A setting of the Python interface means what it seems to, or is refused."""

import pytest

from entpas import load_ello, load_japanese
from entpas.errors import SettingError


@pytest.mark.parametrize(
    ("pronouns", "expected"), [("ello", ["ello"]), ("eso", ["Eso"]), (["eso", "ello"], ["ello", "Eso"])]
)
def test_pronouns_are_one_word_or_several(pronouns, expected):
    text = "Nevó y por ello cerró. Eso nos retrasó."
    occurrences = load_ello("ello_fast", pronouns=pronouns)(text).occurrences
    assert [text[each.pronoun.start : each.pronoun.end] for each in occurrences] == expected


@pytest.mark.parametrize("pronouns", ["", [], "ello,eso", "ello eso", ["ello", None]])
def test_pronouns_that_are_no_words_are_refused(pronouns):
    with pytest.raises(SettingError, match="a word or a list of words"):
        load_ello("ello_fast", pronouns=pronouns)


@pytest.mark.parametrize("load", [load_ello, load_japanese])
def test_a_percentage_is_no_probability(load):
    with pytest.raises(SettingError, match="from 0 to 1"):
        load(min_probability=80)
