"""PALinkA XML and labelled JSON lines, in and out."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entpas.ello.corpus import read_corpus
from entpas.ello.document import AntecedentType, Document, Occurrence, Relation, Span
from entpas.ello.palinka import parse_palinka, write_palinka
from entpas.errors import InputError
from entpas.io import limits
from tests.ello.support import labelled, parse, texts_of
from tests.streaming.echo import echo

PLAIN = """<?xml version="1.0" encoding="UTF-8"?>
<DOCUMENT><ANTECEDENT ID="1">Nevó en otoño</ANTECEDENT>.
<CONNECTIVE_PHRASE><LINK_CONNECTIVE_PHRASE SRC="2"/>Por</CONNECTIVE_PHRASE> <ELLO ID="2" SEMANTIC_RELATION="CAUSAL"
TYPE_REF_EXTENT="CLAUSE_COMPLEX"><LINK_ANTECEDENT ID="3" SRC="1"/>ello</ELLO>, cerró.</DOCUMENT>
"""
EXPECTED = labelled("[Nevó en otoño].\n{Por} |ello|, cerró.", "CAUSAL", "CLAUSE_COMPLEX", "file")


def read(content):
    return list(parse_palinka(content if isinstance(content, bytes) else content.encode(), "file.xml"))


def write(*documents):
    return "".join(write_palinka(documents))


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(PLAIN, id="plain"),
        pytest.param("\ufeff\n\n" + PLAIN.replace("\n", "\r\n"), id="byte-order mark, blank lines and CRLF"),
        pytest.param(PLAIN.replace("UTF-8", "ISO-8859-1").encode("latin-1"), id="Latin-1"),
        pytest.param(PLAIN.replace("UTF-8", "UTF-16").encode("utf-16"), id="UTF-16"),
        pytest.param(PLAIN.lower().replace("nevó", "Nevó").replace("por<", "Por<"), id="lower case"),
        pytest.param(PLAIN.replace("CLAUSE_COMPLEX", "Clause complex"), id="a value as typed"),
        pytest.param(PLAIN.replace("ello</ELLO>,", "ello,</ELLO>"), id="punctuation inside"),
        pytest.param(PLAIN.replace("Por</CONNECTIVE_PHRASE> ", "Por </CONNECTIVE_PHRASE>"), id="a space inside"),
        pytest.param(PLAIN.replace('ID="3"', 'ID="2"'), id="a link with a markable's id"),
        pytest.param(PLAIN.replace("DOCUMENT", "TEXT"), id="another root"),
    ],
)
def test_files_as_they_are_saved_give_one_result(content):
    assert read(content) == [EXPECTED]


def test_wrapped_tokens_are_parted_and_written_back_with_the_same_characters():
    wrapped = (
        '<DOC><DESC>Parte</DESC><P><S/><S><ANTECEDENT ID="1"><W>Nevó</W><W>mucho</W></ANTECEDENT><PUNCT>.</PUNCT></S>'
        '<S><PUNCT>¿</PUNCT><W>Por</W><ELLO><LINK_ANTECEDENT SRC="1"/><W>ello</W></ELLO><PUNCT>?</PUNCT></S></P></DOC>'
    )
    (document,) = read(wrapped)
    assert document.text == "Parte\nNevó mucho. ¿Por ello?"
    assert texts_of(document) == [("ello", "Nevó mucho", None)]
    assert read(write(document)) == [document]
    written, original = ElementTree.fromstring(write(document))[0], ElementTree.fromstring(wrapped)
    assert "".join(written.itertext()) == "".join(original.itertext())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<div>de ello</div><div>Luego subió<br/>ello fue</div>", "de ello\nLuego subió\nello fue"),
        ("<titulo>De ello</titulo><cuerpo>Vino <nombre>Ana</nombre>.</cuerpo>", "De ello Vino Ana."),
        ("<b>E</b>llo y <i>ello</i><sup>1</sup>", "Ello y ello 1"),
        ('e<lb break="no"/>llo<lb/>fue', "ello\nfue"),
    ],
)
def test_elements_part_words_unless_they_only_style_them(content, expected):
    assert read(f"<T>{content}</T>")[0].text == expected


def test_text_outside_the_documents_is_reported(tmp_path, caplog):
    content = '<C>\n<DOCUMENT ID="a">Uno.</DOCUMENT>\n\nPor ello.\n<DOCUMENT ID="b">Dos.</DOCUMENT>\n</C>'
    (tmp_path / "file.xml").write_text(content)
    message = "file.xml:4: text outside every DOCUMENT is not read, starting with 'Por ello.'"
    run = echo(tmp_path)
    assert (run.status, run.ids, message in run.err) == (1, ["a", "b"], True)
    assert [document.id for document in read(content)] == ["a", "b"]
    assert message in caplog.text


@pytest.mark.parametrize("fault", ["Demasiado largo.", '<LINK_ANTECEDENT SRC="1"/>', "<CHAR/>"])
def test_a_faulty_document_spoils_none_after_it(tmp_path, monkeypatch, fault):
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 10)
    (tmp_path / "in.xml").write_text(f'<C><DOCUMENT ID="a">{fault}</DOCUMENT><DOCUMENT ID="b">Dos.</DOCUMENT></C>')
    run = echo(tmp_path)
    assert (run.status, run.ids, "(document a)" in run.err) == (1, ["b"], True)


def test_markables_nest_and_are_shared():
    (document,) = read(
        '<D><ANTECEDENT ID="a"><ANTECEDENT ID="b">Nevó</ANTECEDENT> y <ELLO><LINK_ANTECEDENT SRC="b"/>ello</ELLO> gustó'
        '</ANTECEDENT>. <ELLO><LINK_ANTECEDENT SRC="a"/>Ello</ELLO> y <ELLO><LINK_ANTECEDENT SRC="a"/>ello</ELLO>.</D>'
    )
    assert [spans[1] for spans in texts_of(document)] == ["Nevó", "Nevó y ello gustó", "Nevó y ello gustó"]
    assert write(document).count("<ANTECEDENT ") == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('SRC="1"', 'SRC="9"', "file.xml:4: this LINK_ANTECEDENT has SRC='9', but no ANTECEDENT has that ID"),
        ('SRC="2"', 'SRC="1"', "file.xml:3: .* no ELLO has that ID"),
        ("</ANTECEDENT>", "", "file.xml:4: malformed XML: mismatched tag"),
        ("cerró", "a & b", "file.xml:4: malformed XML: .* bare &"),
        ('"CAUSAL"', '"FINAL"', "file.xml:3: SEMANTIC_RELATION is 'FINAL', and not one of ADDITIVE"),
        ("Nevó en otoño", " ", "file.xml:2: this ANTECEDENT holds no text"),
        (", cerró", '<ANTECEDENT ID="1">x</ANTECEDENT>', "file.xml:4: the ANTECEDENT on line 2 has the same ID"),
        (", cerró", '<LINK_ANTECEDENT SRC="1"/>', "file.xml:4: this LINK_ANTECEDENT is in no markable"),
        ("UTF-8", "no-such", "file.xml:1: cannot read the declared encoding"),
    ],
)
def test_a_fault_is_reported_at_its_line(old, new, message):
    with pytest.raises(InputError, match=message):
        read(PLAIN.replace(old, new))


def test_an_external_entity_is_refused_unread(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    with pytest.raises(InputError, match="file.xml:2: this entity is defined outside the file"):
        read(f'<!DOCTYPE D [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>\n<D>&other;</D>')
    assert read('<!DOCTYPE D [<!ENTITY own "año">]><D>&own;</D>')[0].text == "año"


@st.composite
def documents(draw):
    """Any text, with antecedents and connectives that nest and cross at will."""
    fillers = draw(st.lists(st.text(st.characters(), max_size=4), min_size=2, max_size=6))
    text, words = "", []
    for filler in fillers:
        text += filler + " "
        words.append(Span(len(text), len(text) + 4))
        text += "ello "
    pairs = st.lists(st.sampled_from(words), min_size=2, max_size=2).map(sorted)
    spans = st.none() | pairs.map(lambda pair: Span(pair[0].start, pair[1].end))
    labels = [st.none() | st.sampled_from(kind) for kind in (Relation, AntecedentType)]
    return Document("a <b>", text, tuple(Occurrence(word, *map(draw, [spans, spans, *labels])) for word in words))


@given(st.lists(documents(), min_size=1, max_size=2))
def test_writing_and_reading_are_a_round_trip(written):
    assert read(write(*written)) == written


def test_the_real_corpus_survives_a_round_trip(ello_data):
    corpus = list(read_corpus(ello_data / "corpus"))
    assert sum(len(document.occurrences) for document in corpus) == 1500
    assert read(write(*corpus)) == corpus


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Nevó.", "is not JSON"),
        ('{"text": 1}', 'a string as its "text"'),
        ('{"text": "ello", "pronoun": [0, 9]}', '"pronoun" must be'),
        ('{"text": " ello", "pronoun": [0, 4]}', "points at ' ell'"),
        ('{"text": "ello", "pronoun": [0, 4], "relation": "final"}', "not a valid Relation"),
    ],
)
def test_a_faulty_json_line_is_reported_at_its_line(line, message):
    with pytest.raises(InputError, match=f"in.jsonl:3: .*{message}"):
        parse(f'{{"text": ""}}\r\n\r\n{line}', "in.jsonl", "jsonl")
