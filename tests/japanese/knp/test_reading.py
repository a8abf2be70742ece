import pytest

from entpas.errors import InputError
from entpas.io.limits import MAX_KNP_LINE
from entpas.japanese.analysis import ArgumentKind, Entity, Exophor
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus, split_text
from tests.support import DEV, knp_text, sample, without_answers


def ids_of(*location):
    return [document.id for document in read_corpus(*location)]


def test_phrases_have_spans_sentences_and_heads():
    document, _ = sample("bread")
    assert document.text == "太郎はパンを買って食べた。彼は茶も飲んだ。すぐ寝た。"
    assert [document.text[slice(*phrase.span)] for phrase in document.phrases[3:6]] == ["食べた。", "彼は", "茶も"]
    assert [phrase.sentence for phrase in document.phrases] == [0, 0, 0, 0, 1, 1, 1, 2, 2]
    assert [phrase.head for phrase in document.phrases] == [3, 2, 3, None, 6, 6, None, 8, None]
    assert [i for i, phrase in enumerate(document.phrases) if phrase.is_predicate] == [2, 3, 6, 8]
    assert [i for i, phrase in enumerate(document.phrases) if phrase.is_mention] == [0, 1, 4, 5]


@pytest.mark.parametrize(
    ("document_id", "predicate", "case", "referent", "kind"),
    [
        ("bread", 2, "ヲ", 1, "overt"),
        ("bread", 3, "ガ", 0, "case"),
        ("car", 1, "ガ", 2, "case"),  # 古い車: the argument is the predicate's head
        ("elephant", 2, "ガ２", 0, "case"),
        ("bread", 2, "ガ", 0, "intra"),
        ("bread", 8, "ガ", 4, "inter"),
        ("garden", 3, "ガ", Exophor.AUTHOR, "exophora"),
        ("shop", 3, "ニ", Exophor.UNSPECIFIED, "exophora"),
    ],
)
def test_arguments_are_classed(document_id, predicate, case, referent, kind):
    (argument,) = sample(document_id)[1].arguments[predicate, case].tagged
    assert (argument.referent, argument.kind) == (referent, ArgumentKind(kind))


def test_a_chain_makes_all_its_mentions_right():
    _, annotation = sample("teacher")
    assert annotation.entities == (Entity((0, 1, 2)), Entity((3, 5)))
    assert annotation.antecedents[2].identical == {0, 1}
    assert {argument.referent for argument in annotation.arguments[7, "ガ"].accepted} == {0, 1, 2}


def test_a_mention_can_be_the_reader():
    assert sample("window")[1].entities == (Entity((0,), Exophor.READER),)


def test_a_document_without_tags_is_the_same_and_unannotated():
    (bare,) = split_text(without_answers(knp_text("bread")))
    document, annotation = parse_annotated(bare)
    assert document == parse_document(bare) == sample("bread")[0]
    assert not annotation.is_tagged


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: "\n" + text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.removesuffix("EOS\n"),
    ],
    ids=["crlf", "byte-order mark", "blank lines", "trailing spaces", "no last EOS"],
)
def test_a_file_as_users_save_it_gives_the_clean_result(tmp_path, save):
    file = tmp_path / "パン 1.knp"
    file.write_bytes(save(knp_text("bread")).encode())
    assert [parse_annotated(knp) for knp in read_corpus(file)] == [sample("bread")]


def test_a_file_a_folder_and_a_list_of_ids(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.knp").write_text(knp_text("bread") + knp_text("book"), encoding="utf-8")
    (tmp_path / "sub/b.KNP").write_text(knp_text("cat"), encoding="utf-8")
    ids = tmp_path / "dev.id"
    ids.write_bytes(b"\xef\xbb\xbfcat\r\n\r\nbread\r\n")
    assert ids_of(DEV) == ["cat", "umbrella", "reply"]
    assert ids_of(tmp_path) == ["bread", "book", "cat"]
    assert ids_of(tmp_path, ids) == ids_of(f"{tmp_path}::{ids}") == ["cat", "bread"]


@pytest.mark.parametrize(
    ("sentence_ids", "document_id"),
    [
        (["w201106-0000000001-1", "w201106-0000000001-2", "w201106-0000000001-2-01"], "w201106-0000000001"),
        (["950101001-001", "950101001-002", "950101001-003"], "950101001"),
    ],
)
def test_sentences_are_grouped_by_each_corpus_s_ids(sentence_ids, document_id):
    text = knp_text("bread")
    for number, sentence_id in enumerate(sentence_ids, start=1):
        text = text.replace(f"bread-{number}", sentence_id)
    assert [(knp.id, len(knp.sentences)) for knp in split_text(text)] == [(document_id, 3)]


@pytest.mark.parametrize(
    ("line", "replacement", "problem"),
    [
        (3, "+ 9D", "the head is phrase 9"),
        (3, "+ 0D", "circle"),
        (3, "+ D", "not KNP format"),
        (4, "太郎 たろう", "not KNP format"),
        (3, "* 3D", "expected a '\\+' line"),
        (3, "+", "has no dependency"),
        (11, '+ 3D <rel type="ガ" target="太郎" sid="bread-1" id="1"/>', "name 'パンを'.*sid=.bread-1. id=.0."),
        (11, '+ 3D <rel type="ガ" target="茶" sid="bread-1" id="0"/>', "name '太郎は'.*sid=.bread-2. id=.1."),
        (11, '+ 3D <rel type="ガ" target="著者" sid="bread-1" id="0"/>', "an exophor has neither"),
        (11, '+ 3D <rel type="ガ" target="太郎"/>', "no sid and id"),
        (4, "あ" * 20_000 + " あ あ 名詞 6 人名 5 * 0 * 0 NIL", "past the limit of 20,000 characters"),
        (11, '+ 3D <rel type="ガ" target="太郎" sid="other-1" id="0"/>', "sentence other-1"),
        (11, '+ 3D <rel type="ガ" target=太郎/>', "malformed"),
        (18, "# S-ID:bread-1", "used twice"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_file_is_reported_with_its_line(tmp_path, line, replacement, problem):
    lines = knp_text("bread").splitlines()
    lines[line - 1] = replacement
    file = tmp_path / "bad.knp"
    file.write_text("\n".join(lines), encoding="utf-8")
    with pytest.raises(InputError, match=problem) as raised:
        [parse_annotated(knp) for knp in read_corpus(file)]
    assert str(raised.value).startswith(f"{file}:{line}: ")


def test_a_line_at_the_limit_is_read():
    rest = " たろう 太郎 名詞 6 人名 5 * 0 * 0 NIL"
    word = "あ" * (MAX_KNP_LINE - len(rest))
    [knp] = split_text(knp_text("bread").replace("太郎" + rest, word + rest))
    assert parse_document(knp).phrases[0].text == word + "は"


def test_a_tag_past_the_end_of_its_sentence_is_left_out_with_a_note(caplog):
    lines = knp_text("bread").splitlines()
    lines[10] += '<rel type="ニ" target="店" sid="bread-1" id="7"/><rel type="=" target="店" sid="bread-2" id="3"/>'
    assert parse_annotated(next(split_text("\n".join(lines), "day.knp"))) == sample("bread")
    assert [(record.name.split(".")[0], record.getMessage()[:57]) for record in caplog.records] == [
        ("entpas", "day.knp:11: left out a <rel> tag that names phrase 7 of s"),
        ("entpas", "day.knp:11: left out a <rel> tag that names phrase 3 of s"),
    ]


def test_a_name_that_is_like_the_right_one_is_an_error_except_in_a_corpus():
    text = knp_text("bread").replace("茶 ちゃ 茶", "次郎 じろう 次郎").replace('target="茶"', 'target="次郎"')
    text = text.replace('target="太郎"', 'target="次郎"', 1)
    with pytest.raises(InputError, match=r":11: .*'次郎' is sid=.bread-2. id=.1."):
        parse_annotated(next(split_text(text)))
    in_corpus = text.replace("S-ID:bread-1", "S-ID:bread-1 MOD:2014/07/17 MEMO:")
    assert parse_annotated(next(split_text(in_corpus)))[1] == sample("bread")[1]


def test_an_unknown_id_is_reported_with_its_line(tmp_path):
    (tmp_path / "dev.id").write_text("cat\ndog\n")
    with pytest.raises(InputError, match=r"dev\.id:2: document dog is not in"):
        ids_of(DEV, tmp_path / "dev.id")


def test_another_encoding_is_named_as_the_cause(tmp_path):
    (tmp_path / "old.knp").write_bytes(knp_text("bread").encode("euc-jp"))
    with pytest.raises(InputError, match=r"old\.knp:4: cannot decode.*--encoding"):
        parse_document(next(read_corpus(tmp_path / "old.knp")))
    assert parse_document(next(read_corpus(tmp_path / "old.knp", encoding="euc-jp"))) == sample("bread")[0]
