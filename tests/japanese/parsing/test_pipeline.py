import json

import pytest
import rhoknp
from hypothesis import example, given
from hypothesis import strategies as st

from entpas import load_japanese
from entpas.errors import InputError, ModelError
from entpas.io.limits import MAX_CHARACTERS
from entpas.io.sources import Source
from entpas.japanese.inputs import split_source
from entpas.japanese.knp import parse_document, read_corpus, split_text
from entpas.japanese.layout.characters import FULL_WIDTH
from entpas.japanese.raw_text import RawText
from tests.support import TRAIN, check_schema, decisions, knp_text, sample

AWKWARD = [
    "猫が",
    "寝た",
    "。",
    "「",
    "」",
    "（",
    ")",
    " ",
    "\n",
    "EOS",
    "* ",
    "+ 1D",
    "#",
    "@",
    "\\t",
    '"',
    "<",
    "ｶﾞ",
    "👍🏽",
]
TEXTS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=14).map("".join)


def structure(document):
    return [(phrase.span, phrase.head, phrase.opens_bunsetsu, phrase.sentence) for phrase in document.phrases]


def lemmas(document):
    return [[morpheme.lemma for morpheme in phrase.morphemes] for phrase in document.phrases]


def test_trained_stages_give_the_gold_parses_in_a_batch_or_alone(japanese):
    golds = [parse_document(each) for each in read_corpus(TRAIN)]
    texts = [RawText(each.id, each.text) for each in golds]
    assert list(map(structure, japanese.preprocessor(texts))) == list(map(structure, golds))
    assert [japanese.preprocessor([each])[0] for each in texts] == japanese.preprocessor(texts)


@given(TEXTS)
@example("@@@ \\t \\␣ EOS")
@example("猫\x00が\u200b \u3099寝た")
@example("食（た べ）べた")
def test_no_character_is_lost_and_the_knp_parses_again(japanese, text):
    analysis = japanese(text)
    visible = "".join(text.split())
    record = japanese.to_record(analysis.to_json())
    assert record["text"] == text
    assert all(text[slice(*phrase["span"])] == phrase["text"] for phrase in record["phrases"])
    for units in ("phrases", "sentences"):
        assert "".join("".join(text[slice(*each["span"])].split()) for each in record[units]) == visible
    parsed = analysis.to_rhoknp()
    written = "".join(morpheme.text for each in parsed.sentences for morpheme in each.morphemes)
    assert written.translate(FULL_WIDTH) == visible.translate(FULL_WIDTH)  # a word such as EOS is widened
    assert sum(len(each.base_phrases) for each in parsed.sentences) == len(record["phrases"])


def test_an_aside_and_half_width_forms_change_nothing_but_offsets(japanese):
    plain, typed = japanese(["太郎はパンを買って食べた。", " 太郎（18歳。学生）はﾊﾟﾝを買って食(た)べた｡"])
    assert lemmas(typed.document) == lemmas(plain.document)
    assert decisions(typed) == decisions(plain)
    assert [each.text for each in typed.document.phrases] == ["太郎（18歳。学生）は", "ﾊﾟﾝを", "買って", "食(た)べた｡"]


def test_knp_output_has_jumans_numbers_and_reads_back_as_the_same_parse(japanese):
    analysis = japanese(sample("bread")[0].text)
    assert "\n買って かって 買う 動詞 2 * 0 子音動詞ワ行 12 タ系連用テ形 14 " in analysis.to_knp()
    [again] = split_text(analysis.to_knp())
    assert parse_document(again) == analysis.document
    assert isinstance(analysis.to_rhoknp(), rhoknp.Document)


def test_any_id_gives_its_own_document_in_knp_output(japanese):
    ids = ["文書 1", "文書 2", "a.b", "7", "x-1"]
    written = "".join(each.to_knp() for each in japanese.analyze(RawText(name, "猫だ。寝た。") for name in ids))
    assert [len(each.sentences) for each in split_text(written)] == [2] * len(ids)


def test_jumanpp_output_keeps_its_own_morphemes(japanese):
    lines = [line for line in knp_text("bread").splitlines() if line[0] not in "*+"]
    lines[3:4] = ["パン ぱん 麺麭 名詞 6 普通名詞 1 * 0 * 0 NIL", "@ パン ぱん パン 名詞 6 地名 4 * 0 * 0 NIL"]
    lines.insert(3, "\\␣ \\␣ \\␣ 特殊 1 空白 6 * 0 * 0 NIL")
    [unit] = split_source(Source("in.jumanpp", content="\r\n".join(lines).encode()), "jumanpp")
    [document] = japanese.preprocessor([unit.load().document])
    assert (document.id, document.text[:7]) == ("bread", "太郎は パンを")
    assert lemmas(document)[:2] == [["太郎", "は"], ["麺麭", "を"]]
    with pytest.raises(InputError, match=r"in.jumanpp:2: this line is not a Juman\+\+ morpheme"):
        next(split_source(Source("in.jumanpp", content=knp_text("bread").encode()), "jumanpp")).load()


def test_allennlp_predict_lines_take_text_and_keep_other_fields(predictor):
    lines = [{"id": 3, "text": "猫が寝た。", "tags": ["a"]}, {"text": "\ud83d猫"}, {"knp": knp_text("cat")}]
    first, second, third = (
        json.loads(predictor.dump_line(record).encode("utf-8")) for record in predictor.predict_batch_json(lines)
    )
    assert (first["id"], first["tags"], first["model"]) == (3, ["a"], {"name": "japanese_joint", "version": None})
    assert (second["text"], third["id"]) == ("\ud83d猫", "cat")
    for record in (first, second, third):
        check_schema(record, "analyze")


def test_a_very_long_sentence_is_analysed_and_a_document_past_the_limit_is_refused(japanese):
    assert len(japanese("パンを買って食べて、" * 70).document.sentences) == 3
    with pytest.raises(InputError, match="limit of 5,000,000 characters"):
        japanese("あ" * (MAX_CHARACTERS + 1))


def test_a_stage_must_be_of_its_kind(archive, stages):
    with pytest.raises(ModelError, match="not one of entpas's parsers"):
        load_japanese(archive, preprocessor=stages | {"parser": stages["chunker"]})("猫")
