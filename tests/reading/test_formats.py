"""Each format gives what its plain text gives, and a text format comes back as it went in."""

import io
import re
import zipfile

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from entpas.ello.pronouns import find_pronouns
from entpas.ello.words import split_words
from entpas.errors import InputError
from entpas.reading.formats import packed
from tests.reading.support import FIXTURES, analyze, load, load_spanish, read
from tests.streaming.echo import echo

TALK = ["0健太|僕は倉庫の鍵を昨日なくした", "1美咲|私が駅前で拾ったよ", "2健太|あとで取りに行くよ"]


def arguments(result):
    rows = [(row["predicate"], row["ガ"], row["ヲ"], row["ニ"]) for row in result.to_rows() if not row["nominal"]]
    return [row for row in rows if row[0] != "払う"]  # That is in the footnote.


def cues(*texts, start="", step=1):
    times = [f"00:00:{step * n:02}.000 --> 00:00:{step * n + 1:02}.000" for n in range(len(texts))]
    return start + "".join(f"{n}\n{time}\n{text}\n\n" for n, (time, text) in enumerate(zip(times, texts, strict=True)))


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


@pytest.mark.parametrize(
    "name", ["story.md", "story.html", "story.docx", "story.epub", "story.pdf", "story-vertical.pdf"]
)
def test_a_story_gives_the_sentences_and_arguments_of_its_plain_text(name):
    sentences = read("story.txt")
    assert read(name)[: len(sentences)] == sentences
    plain = (FIXTURES / "story.txt").read_text(encoding="utf-8")
    plain = plain.replace("\n", "\n\n") if name == "story.md" else plain
    assert arguments(analyze(name)) == arguments(analyze("story.txt", plain)) != []


@pytest.mark.parametrize("name", ["informe.docx", "informe.pdf"])
def test_a_report_gives_the_words_of_its_plain_text(name):
    plain, found = (
        [word._replace(span=None) for word in split_words(load_spanish(file))] for file in ("informe.txt", name)
    )
    assert found[: len(plain)] == plain


@pytest.mark.parametrize("name", ["talk.txt", "talk.srt", "talk.vtt", "talk.ass", "talk.xlsx"])
def test_a_talk_gives_its_turns_and_who_did_what(name):
    options = {"sheet": "台本", "speaker_column": "話者"} if name == "talk.xlsx" else {}
    assert read(name, **options) == TALK
    assert [row[1] for row in arguments(analyze(name, **options))[:2]] == ["健太", "美咲"]


@pytest.mark.parametrize("name", ["talk.srt", "talk.vtt", "talk.ass"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_subtitles_come_back_with_only_their_words_changed(name, line_end):
    text = (FIXTURES / name).read_text(encoding="utf-8").replace("\n", line_end)
    resolved = analyze(name, text).resolved(0)
    assert "健太は倉庫の鍵を" in resolved
    assert re.sub("[ぁ-鿿]", "", resolved) == re.sub("[ぁ-鿿]", "", text)


@pytest.mark.parametrize(
    ("name", "content", "sentences"),
    [
        (
            "a.srt",
            cues("<i>姉は 古い</i>", "{\\an8}本を→", "売った", "-本当？\n-うん"),
            ["0|姉は古い本を売った", "1|本当？", "2|うん"],
        ),
        ("a.srt", cues("姉は", "寝た", step=9), ["0|姉は", "1|寝た"]),
        (
            "a.vtt",
            cues("<v 森>姉は", "<v 森>寝た\n\nNOTE 注", "<v 林>兄は", "<v 森>来た", start="WEBVTT\n\n"),
            ["0森|姉は寝た", "1林|兄は", "2森|来た"],
        ),
        ("a.ass", "Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,{\\p1}m 0 0{\\p0}姉は\\N寝た", ["0|姉は寝た"]),
        (
            "a.html",
            "<title>題</title><h1>猫</h1><p>姉は\n <b>本</b>を<p hidden>隠す<ul><li>犬<li>鳥</ul><![x]><pre>a</pre>",
            ["猫", "姉は本を", "犬", "鳥"],
        ),
        ("a.html", f"<img src='data:image/png;base64,{'iVBO.Rw0!' * 3000}'>", []),
        (
            "a.md",
            "---\ntitle: 題\n---\n姉が買った\n本を[読む](本.md)。\n\n    code\n\n> 兄は![図](a.png)寝た。",
            ["姉が買った本を読む。", "兄は寝た。"],
        ),
        ("a.md", "姉は寝た。\n\n---\n兄は来た。\n\n---\n", ["姉は寝た。", "兄は来た。"]),
    ],
)
def test_what_a_format_shows(name, content, sentences):
    assert read(name, content) == sentences


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.html", "<p>森さんは『&lt;b&gt;』を買った。<p>彼はそれを読んだ。", "<p>森さんは『&lt;b&gt;』を読んだ。"),
        ("a.md", "森さんは『a\\*b』を買った。彼はそれを読んだ。", "。森さんは『a\\*b』を読んだ。"),
        ("a.md", "森さんは本を買った。[駅](a.md)で読んだ。", "を[駅](a.md)で読んだ。"),
        ("a.html", "森さんは来た。<code>彼</code>は寝た。", "<code>彼</code>は"),
        ("a.html", "森さんは来た。<ruby>彼<rt>かれ</rt></ruby>は寝た。", "<ruby>彼<rt>"),
        ("a.html", "森さんと林さんは来た。<b>彼</b>らは寝た。", "<b>彼</b>らは"),
    ],
)
def test_resolved_text_keeps_the_format_s_marks_and_uses_its_escapes(name, content, expected):
    assert expected in analyze(name, content).resolved(0)


PIECES = [
    *(
        "姉は",
        "寝た。",
        "ello",
        "森：",
        "（林）",
        " ",
        "\n",
        "\r\n",
        "\n\n",
        "\f",
        "- ",
        "> ",
        "# ",
        "`",
        "**",
        "\\",
        "|",
        "12",
    ),
    *(
        "<p>",
        "</p>",
        "<br>",
        "<code>",
        "</code>",
        "<v 森>",
        "<rt>",
        "&amp;",
        "&#10;",
        "<!--",
        "[a](b)",
        "http://a.b/",
        "《あ》",
    ),
    *("\n00:01.000 --> 00:02.000\n", ":ok:", "\u200b"),
]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.vtt"])
@given(text=st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_read_in_order_in_either_language(name, text):
    text = "WEBVTT\n\n00:00.000 --> 00:01.000\n" + text if name == "a.vtt" else text
    result = analyze(name, text)
    edges = [edge for phrase in result.document.phrases for edge in phrase.span]
    assert edges == sorted(edges)
    document = load_spanish(name, text)
    edges = [edge for word in split_words(document) for edge in word.span]
    assert edges == sorted(edges)
    assert {span.of(text) for span in find_pronouns(text, prose=document.prose)} <= {"ello"}


def test_word_s_tracked_changes_are_accepted_and_its_tables_read():
    document = docx.Document()
    paragraph = document.add_paragraph("姉は")
    for tag, element, text in (("del", "delText", "傘"), ("ins", "t", "本")):
        paragraph._p.append(
            parse_xml(f"<w:{tag} {nsdecls('w')}><w:r><w:{element}>{text}</w:{element}></w:r></w:{tag}>")
        )
    paragraph.add_run("秘密").font.hidden = True
    paragraph.add_run("を買った。")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("犬、", "猫"), strict=True):
        cell.text = text
    document.save(content := io.BytesIO())
    assert read("a.docx", content.getvalue()) == ["姉は本を買った。", "犬、", "猫"]


def test_a_mail_and_the_one_that_it_quotes_have_their_own_speakers():
    assert read("talk.eml") == [TALK[0], "1美咲→健太|私が駅前で拾ったよ"]


@pytest.mark.parametrize(
    ("kind", "body", "sentences"),
    [
        ("plain", "はい。\n> 来る？\n>> 行く。\nでは。", ["0森→林|はい。", "1|来る？", "2|行く。", "3森→林|では。"]),
        (
            "plain",
            "はい。\n\n-----Original Message-----\n差出人: 原 <c@x>\n宛先: Mori <a@x>\n件名: 旅\n\n来る？",
            ["0森→林|はい。", "1原→森|来る？"],
        ),
        (
            "html",
            "<div>はい。</div><div>On May 1, 2024, at 9:00, 原 wrote:</div><blockquote>来る？</blockquote>",
            ["0森→林|はい。", "1原|来る？"],
        ),
        ("plain; format=flowed; delsp=yes", "明日は \n行く。", ["0森→林|明日は行く。"]),
    ],
)
def test_mails_as_their_programs_write_them(kind, body, sentences):
    assert (
        read("a.eml", f"From: 森 <a@x>\nTo: 林 <b@x>\nContent-Type: text/{kind}; charset=utf-8\n\n{body}") == sentences
    )


def test_each_row_of_a_script_is_a_turn_and_ids_part_the_documents():
    table = 'id,Name,text\n1,森,"行く。\n\n注：待て。"\n,,雨だ。\n2,林,寝た。\n1,森,着いた。\n'
    assert read("a.csv", table, speaker_column="name")[2:] == ["雨だ。", "1林|寝た。", "2森|着いた。"]
    found = [given.document for given in load("a.csv", table, speaker_column="name", id_column="id")]
    assert [(one.id, one.text) for one in found] == [
        ("1", "森：行く。\n\n注：待て。\n雨だ。\n森：着いた。"),
        ("2", "林：寝た。"),
    ]
    with pytest.raises(InputError, match='no column "who"; choose one of .*"Name"'):
        load("a.csv", table, speaker_column="who")


def test_a_sheet_is_read_as_csv_is():
    assert 'has the sheets "台本", "メモ"; choose one with --sheet' in echo(FIXTURES / "talk.xlsx").err
    assert 'there is no sheet "a"; the sheets are' in echo(FIXTURES / "talk.xlsx", "--sheet", "a").err
    [record] = echo(FIXTURES / "talk.xlsx", "--sheet", "メモ").records
    assert (record["id"], record["日付"], record["text"][:4]) == ("7", "2024-05-01", "森田さん")


def test_a_table_of_subtitles_has_neither_tags_nor_times():
    assert analyze("talk.vtt").to_rows()[0]["context"].split() == ["健太", "僕は倉庫の鍵を", "昨日なくした"]


def test_a_note_in_tei_is_read_after_the_text():
    document = load_spanish("a.xml", "<TEI><p>El trigo<note n='1'>Ver <hi>eso</hi>.</note> subió.</p><p>Fin.</p></TEI>")
    assert document.text == "El trigo subió.\nFin.\nVer eso."


def test_spanish_has_no_pronoun_in_code_or_a_link_and_is_shown_without_marks():
    text = "Nevó _mucho_. Por _ello_, `ello` en [a](https://a.b/ello) o www.a.b/ello.\n\n```\nello\n```\n"
    document = load_spanish("a.md", text)
    [pronoun] = find_pronouns(text, prose=document.prose)
    assert document.shown(pronoun, before=20) == "Nevó mucho. Por ello"


def scan():
    document = pypdfium2.PdfDocument.new()
    document.new_page(100, 100)
    document.save(content := io.BytesIO())
    return content.getvalue()


def protected_book():
    book = zipfile.ZipFile(FIXTURES / "story.epub")
    listed = "".join(f'<CipherReference URI="{name}"/>' for name in book.namelist() if name.endswith(".xhtml"))
    return zipped({name: book.read(name) for name in book.namelist()} | {"META-INF/encryption.xml": f"<e>{listed}</e>"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *[
            (name, lambda name=name: (FIXTURES / name).read_bytes()[:900], "is damaged")
            for name in ("story.docx", "story.epub", "story.pdf", "talk.xlsx")
        ],
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0", "has a password"),
        ("a.epub", protected_book, "is encrypted"),
        ("a.eml", lambda: b"From: a@x\nContent-Type: application/pkcs7-mime\n\nAAAA", "is encrypted"),
        ("a.pdf", scan, "has no text, as a scan"),
        ("a.srt", lambda: "Nevó.".encode(), "a.srt:1: this file has no cue"),
        ("a.srt", lambda: b"1\n00:00:01,000 -> 00:00:02,000\nHola", "a.srt:2: these are not a cue's times"),
        ("a.ass", lambda: b"[Events]\nDialogue: 0,Hola", "a.ass:2: this Dialogue line needs"),
        *[
            (f"a.{ending}", lambda: zipped({"a": b"0" * 200_000}), "unpacks past the limit")
            for ending in ("docx", "epub", "xlsx")
        ],
    ],
)
def test_a_faulty_file_is_named_and_spoils_no_other(tmp_path, monkeypatch, name, content, message):
    monkeypatch.setattr(packed, "MAX_PACKED_FILE", 100_000)
    (tmp_path / name).write_bytes(content())
    run = echo(tmp_path / name, FIXTURES / "informe.docx")
    assert (run.status, run.ids) == (1, ["informe"])
    assert message in run.err
