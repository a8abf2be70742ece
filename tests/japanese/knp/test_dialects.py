"""What other tools and older corpora write."""

import json
import re

import _jsonnet
import pytest
import rhoknp

from entpas.errors import InputError
from entpas.io.sources import Source, split_lines
from entpas.japanese.analysis import Analysis
from entpas.japanese.inputs import split_source
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus, split_documents, split_text, write_knp
from entpas.japanese.knp.relations import check_relations
from entpas.japanese.raw_text import RawText
from tests.support import ROOT, gold_analysis, knp_text, sample


def as_kyoto_4(text):
    lines, counts = [], {}
    for line in text.splitlines():
        fields = line.split(" ")
        if fields[0] in "*+":
            counts[fields[0]] = counts.get(fields[0], -1) + 1
            line = f"{fields[0]} {counts[fields[0]]} {line[2:]}".replace(" id=", " tag=")
        elif len(fields) == 12:
            line = " ".join([*fields[:2], "*" if fields[2] == fields[0] else fields[2], *fields[3:10:2]])
        else:
            counts = {}
        lines.append(line)
    return "\n".join(lines)


def as_knp_tab(text):
    text = re.sub(r"(?m)^(# S-ID:.*)$", r"\1 KNP:5.0 DATE:2026/01/01 SCORE:-9.5", text)
    text = re.sub(r"(?m)^(\* .*)$", r"\1 <文頭><係:未格><正規化代表表記:猫/ねこ>", text)
    text = re.sub(r"(?m)^(\+ \S+) ?", r"\1 <格解析結果:寝る/ねる:動1:ガ/U/-/-/-/-;ニ/U/-/-/-/->", text)
    text = text.replace(" NIL\n", " NIL <かな漢字><付属>\n")
    text = text.replace("EOS\n", ";; Cannot detect consistent CS scopes.\nEOS\n", 1)
    return ";; Invalid input <>\n" + text


def as_kwja(text):
    text = re.sub(r"(?m)^(# S-ID:.*)$", r"\1 kwja:2.4.0", text)
    text = re.sub(r"(?m)^(\+ \S+) ?(.*)$", r"\1 \2<NE:PERSON:太郎><体言><談話関係:bread-1/0/原因・理由>", text)
    return text.replace(" NIL\n", " NIL <基本句-主辞><用言表記先頭>\n") + "EOD\n"


@pytest.mark.parametrize("dialect", [as_kyoto_4, as_knp_tab, as_kwja])
def test_a_dialect_gives_the_clean_result_and_survives_a_round_trip(dialect):
    [knp] = split_text(dialect(knp_text("bread")))
    assert parse_annotated(knp) == sample("bread")
    written = write_knp(knp, gold_analysis(*sample("bread")))
    assert [sentence.sid for sentence in rhoknp.Document.from_knp(written).sentences] == [
        "bread-1",
        "bread-2",
        "bread-3",
    ]
    assert parse_annotated(next(split_text(written))) == sample("bread")


@pytest.mark.parametrize("ending", ["", " NIL", " <NE:DATE:tail>", " NIL <NE:DATE:tail>"])
def test_a_number_or_a_counter_of_the_kyoto_corpus_may_lack_a_field(ending):
    lines = ["* -1D", "+ -1D", "十 * 名詞 6 数詞 7 * 0 * 0", "日 日 接尾辞 14 名詞性名詞助数辞 3 * 0 * 0" + ending]
    [knp] = split_text("\n".join(lines))
    document, _ = parse_annotated(knp)
    words = [(word.text, word.reading, word.lemma, word.subpos) for word in document.phrases[0].morphemes]
    assert words == [("十", "十", "十", "数詞"), ("日", "日", "日", "名詞性名詞助数辞")]
    assert ("<NE:DATE:tail>" in write_knp(knp, Analysis(document, (), ()))) == ("<NE" in ending)


def kyoto_split(root):
    config = ROOT / "training_config/kyoto/joint.jsonnet"
    settings = json.loads(_jsonnet.evaluate_file(str(config), ext_vars={"KYOTO": str(root)}))
    return [[knp.id for knp in read_corpus(settings[key])] for key in ("train_data_path", "validation_data_path")]


@pytest.mark.parametrize(("corpus", "lists"), [("dat/rel", "id/full"), ("knp", "id")])
def test_kyoto_names_a_checkout_or_a_plain_folder(tmp_path, corpus, lists):
    day = knp_text("cat").replace("cat-", "950101003-00") + knp_text("ship").replace("ship-", "950101004-00")
    files = {"id/train.id": "950112001\n"}  # a checkout's own is for parsing
    files |= {f"{corpus}/950101.knp": day, f"{lists}/train.id": "950101004\n", f"{lists}/dev.id": "950101003\n"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert kyoto_split(tmp_path) == [["950101004"], ["950101003"]]


def test_a_kyoto_checkout_that_was_not_converted_says_so(tmp_path):
    (tmp_path / "id/full").mkdir(parents=True)
    with pytest.raises(InputError, match="run its auto_conv"):
        kyoto_split(tmp_path)


def test_the_kyoto_corpus_is_read_by_its_ids_where_a_target_disagrees(caplog):
    text = knp_text("bread").replace("bread-", "950101003-00").replace('target="太郎"', 'target="茶"', 1)
    assert parse_annotated(next(split_text(text, "950101.knp")))[1] == sample("bread")[1]
    assert caplog.messages[0].startswith("950101.knp:11: a <rel> tag has the target '茶'")


def test_eod_parts_documents_that_have_the_same_id():
    documents = list(split_text("EOD\n" + 2 * as_kwja(knp_text("cat")) + as_kwja(knp_text("ship"))))
    assert [knp.id for knp in documents] == ["cat", "cat_2", "ship"]
    assert parse_annotated(documents[1])[1] == sample("cat")[1]
    written = "".join(write_knp(knp, gold_analysis(*parse_annotated(knp))) for knp in documents)
    assert [knp.id for knp in split_text(written)] == ["cat", "cat_2", "ship"]


@pytest.mark.parametrize("features", ["", " <体言>"])
@pytest.mark.parametrize("file_format", ["knp", "jsonl"])
def test_kwja_output_with_no_dependencies_is_left_for_our_parser(features, file_format):
    text = re.sub(r"(?m)^([*+]) -?\d+[DPAI].*$", r"\1" + features, as_kwja(knp_text("bread")))
    content = text if file_format == "knp" else json.dumps({"knp": text})
    [unit] = split_source(Source("in", content=content.encode()), file_format)
    loaded, document = unit.load(), sample("bread")[0]
    words = [tuple(word for phrase in phrases for word in phrase.morphemes) for phrases in document.sentences]
    assert (loaded.document, loaded.knp) == (RawText("bread", document.text, tuple(words)), None)


def test_a_sentence_that_knp_gave_up_on_keeps_its_place():
    text = knp_text("cat").replace("# S-ID:cat-2", "# S-ID:cat-9 KNP:5.0 ERROR:Cannot make mrph\nEOS\n# S-ID:cat-2")
    document, annotation = parse_annotated(next(split_text(text)))
    assert (document.sentence_ids, document.text) == (("cat-1", "cat-9", "cat-2"), sample("cat")[0].text)
    assert annotation.entities == sample("cat")[1].entities


@pytest.mark.parametrize(
    ("group", "ids"),
    [("id", ["cat", "ship"]), ("file", ["in"]), ("sentence", ["cat-1", "cat-2", "ship-1", "ship-2"])],
)
def test_the_grouping_can_be_overridden(group, ids):
    lines = split_lines(knp_text("cat") + knp_text("ship"), "in.knp.gz")
    assert [knp.id for knp in split_documents(lines, "in.knp.gz", group)] == ids


@pytest.mark.parametrize("corpus", ["kwdlc", "wac"])
def test_every_corpus_file_reads_as_in_rhoknp_and_survives_a_round_trip(kwdlc, corpus):
    if not (folder := kwdlc.parent / corpus / "knp").is_dir():
        pytest.skip(f"there is no {folder}")
    for file in sorted(folder.rglob("*.knp")):
        [knp] = read_corpus(file)
        document = parse_document(knp)
        expected = rhoknp.Document.from_knp(re.sub(r"(?m)^(\+ -?\d+[DPAI]) .*$", r"\1", file.read_text("utf-8")))
        assert (document.id, document.text) == (file.stem, expected.text)
        assert [
            (word.text, word.lemma, word.pos, word.subpos, word.conjugation, word.conjugation_type, word.reading)
            for phrase in document.phrases
            for word in phrase.morphemes
        ] == [
            (word.text, word.lemma, word.pos, word.subpos, word.conjform, word.conjtype, word.reading)
            for word in expected.morphemes
        ]
        assert [
            (phrase.text, phrase.head, phrase.dependency, phrase.opens_bunsetsu) for phrase in document.phrases
        ] == [
            (
                phrase.text,
                phrase.parent and phrase.parent.global_index,
                phrase.dep_type.value,
                phrase is phrase.phrase.base_phrases[0],
            )
            for phrase in expected.base_phrases
        ]
        check_relations(knp, document)
        assert parse_document(next(split_text(write_knp(knp, Analysis(document, (), ()))))) == document
