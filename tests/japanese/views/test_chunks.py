import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entpas.errors import SettingError
from tests.japanese.answers import spoken

STORY = "川村先生は駅に着いた。切符を買った。電車に乗った。\n彼女は本を開いた。少し眠った。終点で降りた。"
ANSWERS = [f"{verb} ガ 先生" for verb in ("買った", "乗った", "眠った", "降りた")] + ["彼女 = 先生"]


def texts(result, size):
    return [chunk["text"] for chunk in result.chunks(size)]


def test_a_referent_is_written_in_once_where_a_chunk_first_needs_it():
    assert texts(spoken(STORY, *ANSWERS), 40) == [
        "川村先生は駅に着いた。切符を買った。電車に乗った。",
        "川村先生は本を開いた。少し眠った。終点で降りた。",
    ]
    assert texts(spoken(STORY, *ANSWERS), 14)[-2:] == ["川村先生は少し眠った。", "川村先生は終点で降りた。"]
    assert texts(spoken(STORY, *ANSWERS), 500) == [STORY]


def test_a_chunk_that_starts_inside_a_turn_has_its_label():
    chat = spoken("森：資料を作りました。明日の朝に送ります。\n林：了解です。", "送ります ガ 著者")
    assert texts(chat, 14) == ["森：資料を作りました。", "森：明日の朝に送ります。", "林：了解です。"]


@given(st.integers(1, 60))
def test_chunks_cover_the_text_in_order_and_only_one_sentence_may_pass_the_size(size):
    chunks = spoken(STORY, *ANSWERS).chunks(size)
    assert "".join(STORY[slice(*chunk["span"])] for chunk in chunks).replace("\n", "") == STORY.replace("\n", "")
    assert all(len(chunk["text"]) <= size or chunk["text"].count("。") == 1 for chunk in chunks)


def test_a_size_of_nothing_is_refused():
    with pytest.raises(SettingError, match="1 or more"):
        spoken(STORY).chunks(0)


def test_the_command_leaves_out_markup_and_langchain_gets_the_same_chunks(entpas):
    page = "<p>猫が<b>寝た</b>。</p><p>犬が鳴いた。</p>"
    lines = entpas("analyze", "--text", page, "--input", "html", "--output", "chunks", "--chunk-size", "8").splitlines()
    assert [json.loads(line)["text"] for line in lines] == ["猫が寝た。", "犬が鳴いた。"]

    from entpas.langchain import EntpasTextSplitter

    documents = EntpasTextSplitter(chunk_size=8).create_documents(["猫が寝た。犬が鳴いた。"], [{"source": "a"}])
    assert [(one.page_content, one.metadata["source"]) for one in documents] == [
        ("猫が寝た。", "a"),
        ("犬が鳴いた。", "a"),
    ]
