"""What other tools and older corpora write."""

import re

import pytest
import rhoknp

from entpas.io.sources import split_lines
from entpas.japanese.analysis import Analysis
from entpas.japanese.knp import parse_annotated, parse_document, read_corpus, split_documents, split_text, write_knp
from tests.support import gold_analysis, knp_text, sample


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
    return text.replace(" NIL\n", " NIL <基本句-主辞><用言表記先頭>\n")


@pytest.mark.parametrize("dialect", [as_kyoto_4, as_knp_tab, as_kwja])
def test_a_dialect_gives_the_clean_result_and_survives_a_round_trip(dialect):
    [knp] = split_text(dialect(knp_text("bread")))
    assert parse_annotated(knp) == sample("bread")
    written = write_knp(knp, gold_analysis(*sample("bread")))
    assert [each.sid for each in rhoknp.Document.from_knp(written).sentences] == ["bread-1", "bread-2", "bread-3"]
    assert parse_annotated(next(split_text(written))) == sample("bread")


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
    assert [each.id for each in split_documents(lines, "in.knp.gz", group)] == ids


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
            (m.text, m.lemma, m.pos, m.subpos, m.conjugation, m.conjugation_type, m.reading)
            for each in document.phrases
            for m in each.morphemes
        ] == [(m.text, m.lemma, m.pos, m.subpos, m.conjform, m.conjtype, m.reading) for m in expected.morphemes]
        assert [(each.text, each.head, each.dependency, each.opens_bunsetsu) for each in document.phrases] == [
            (
                each.text,
                each.parent and each.parent.global_index,
                each.dep_type.value,
                each is each.phrase.base_phrases[0],
            )
            for each in expected.base_phrases
        ]
        assert parse_document(next(split_text(write_knp(knp, Analysis(document, (), ()))))) == document
