import io
import re
from dataclasses import replace

from entpas.japanese.views.tree import render_tree, wants_colour
from entpas.views.columns import align_columns
from tests.japanese.answers import answered
from tests.support import gold_analysis, sample


def test_the_tree_marks_omitted_arguments_and_lists_the_chains():
    assert render_tree(gold_analysis(*sample("garden"))) == (
        "# garden\n"
        "\n"
        "1. 昨日庭に花を植えた。\n"
        "   植えた。\n"
        "   ├─ ガ  [著者]  1.00  omitted, outside the text\n"
        "   ├─ ヲ  花      1.00\n"
        "   └─ ニ  庭      1.00\n"
        "\n"
        "2. 花はすぐ咲いた。\n"
        "   咲いた。\n"
        "   └─ ガ  花  1.00\n"
        "\n"
        "Chains, with sentence numbers:\n"
        "   花 (1) = 花 (2)\n"
        "\n"
    )


def test_colour_is_for_terminals_and_changes_no_text(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    for variable in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(variable, raising=False)
    assert wants_colour(Terminal())
    assert not wants_colour(io.StringIO())
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour(Terminal())
    analysis = gold_analysis(*sample("garden"))
    assert "\x1b[36mガ  [著者]" in render_tree(analysis, colour=True)
    assert re.sub(r"\x1b\[\d+m", "", render_tree(analysis, colour=True)) == render_tree(analysis)


def test_columns_line_up_with_wide_characters():
    assert align_columns([["猫", "a"], ["cat", "b"]]) == ["猫   a", "cat  b"]


def test_the_tree_has_whole_names_and_no_link_inside_one():
    result = answered("「すぐ戻る」\n消防庁は発表した。", "戻る ガ 庁", "庁 ノ 消防", "庁 = 消防", "発表 ガ 庁")
    assert render_tree(result).split("\n")[2:] == [
        "1. 「すぐ戻る」",
        "   戻る」",
        "   └─ ガ  [消防庁]  1.00  omitted, later sentence",
        "",
        "2. 消防庁は発表した。",
        "   発表した。",
        "   └─ ガ  消防庁  1.00",
        "",
        "",
    ]


def test_no_escape_of_a_text_or_an_id_reaches_the_terminal():
    result = answered("\x1b[2J犬が\x07吠えた。", "吠えた ガ 犬")
    tree = render_tree(replace(result, document=replace(result.document, id="\x1b]0;title")))
    assert tree.startswith("# \\x1b]0;title\n\n1. \\x1b[2J犬が\\x07吠えた。\n")
    assert tree.replace("\n", "").isprintable()
