"""Write fixtures/formats/ again, with the programs that people make such files with.

It needs pandoc, LibreOffice Writer, the font IPAex Mincho, and `pip install pysubs2 xlsxwriter`.
"""

import datetime
import html
import subprocess
import tempfile
from email.message import EmailMessage
from pathlib import Path

import pysubs2
import xlsxwriter

FOLDER = Path(__file__).parents[1] / "fixtures/formats"
STORY, REPORT, TALK = (
    (FOLDER / name).read_text(encoding="utf-8").splitlines() for name in ("story.txt", "informe.txt", "talk.txt")
)
TURNS = [line.split("：") for line in TALK]
RUBY = {"灯台": "とうだい", "日誌": "にっし"}
NOTES = {"修理した": "費用は町が払った。", "cosecha": "Según los datos de la cooperativa."}

# A small page, so that sentences run over its foot. It has a running head and a number.
PAGE = """<?xml version="1.0" encoding="UTF-8"?>
<office:document office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text"
 xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0">
<office:styles>
 <style:default-style style:family="paragraph"><style:paragraph-properties fo:text-indent="11pt" fo:line-height="22pt"/>
  <style:text-properties fo:font-family="IPAexMincho" style:font-family-asian="IPAexMincho" fo:font-size="11pt"
   style:font-size-asian="11pt" style:language-asian="ja" style:country-asian="JP"/></style:default-style>
 <style:style style:name="Footnote" style:family="paragraph">
  <style:text-properties fo:font-size="9pt" style:font-size-asian="9pt"/></style:style>
</office:styles>
<office:automatic-styles>
 <style:style style:name="Ruby" style:family="ruby"><style:ruby-properties style:ruby-align="center"/></style:style>
 <style:page-layout style:name="Small"><style:page-layout-properties fo:page-width="{width}cm"
  fo:page-height="{height}cm" fo:margin="1cm" style:writing-mode="{mode}"/>
  <style:header-style><style:header-footer-properties fo:margin-bottom="0.3cm"/></style:header-style>
  <style:footer-style><style:header-footer-properties fo:margin-top="0.3cm"/></style:footer-style></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Small">
 <style:header><text:p>{head}</text:p></style:header>
 <style:footer><text:p>- <text:page-number text:select-page="current"/> -</text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""


def marked_up(paragraph: str, ruby: str, note: str) -> str:
    for word, reading in RUBY.items():
        paragraph = paragraph.replace(word, ruby.format(word, reading))
    for word, text in NOTES.items():
        paragraph = paragraph.replace(word, word + note.format(text))
    return paragraph


def with_libreoffice(name: str, paragraphs: list[str], head: str, mode: str = "lr-tb") -> None:
    ruby = '<text:ruby text:style-name="Ruby"><text:ruby-base>{}</text:ruby-base><text:ruby-text>{}</text:ruby-text>'
    note = '<text:note text:note-class="footnote"><text:note-body><text:p text:style-name="Footnote">{}</text:p>'
    ruby, note = ruby + "</text:ruby>", note + "</text:note-body></text:note>"
    body = "".join(f"<text:p>{marked_up(html.escape(text), ruby, note)}</text:p>" for text in paragraphs)
    width, height = (10, 8) if mode == "lr-tb" else (6.5, 11)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, name).with_suffix(".fodt")
        source.write_text(PAGE.format(body=body, head=head, mode=mode, width=width, height=height), encoding="utf-8")
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"
        convert = ["--headless", "--convert-to", name.rpartition(".")[2], "--outdir", FOLDER, source]
        subprocess.run(["soffice", profile, *convert], check=True)


def with_pandoc(name: str, paragraphs: list[str], *options: str) -> None:
    text = "\n\n".join(marked_up(paragraph, "<ruby>{}<rt>{}</rt></ruby>", "^[{}]") for paragraph in paragraphs)
    command = ["pandoc", "--metadata", "pagetitle=Fixture", "--output", FOLDER / name, *options]
    subprocess.run(command, input=text.encode("utf-8"), check=True)


def write_subtitles() -> None:
    """The first turn runs over two cues."""
    speaker, text = TURNS[0]
    cues = [(speaker, text[: text.index("を") + 1]), (None, text[text.index("を") + 1 :]), *TURNS[1:]]
    for ending, form in (("srt", "（{}）{}"), ("vtt", "<v {}>{}"), ("ass", "{1}")):
        file = pysubs2.SSAFile()
        for number, (speaker, text) in enumerate(cues):
            text = form.format(speaker, text) if speaker else text
            file.append(pysubs2.SSAEvent(2000 * number, 2000 * number + 1900, text, name=speaker or ""))
        file.save(str(FOLDER / f"talk.{ending}"))


def write_workbook() -> None:
    with xlsxwriter.Workbook(FOLDER / "talk.xlsx") as workbook:
        sheet = workbook.add_worksheet("台本")
        sheet.merge_range("A1:C1", "第一話", workbook.add_format({"bold": True}))
        sheet.write_row(2, 0, ["場面", "話者", "本文"])
        for row, turn in enumerate(TURNS, start=3):
            sheet.write_row(row, 0, [1, *turn])
        notes = workbook.add_worksheet("メモ")
        notes.write_row(0, 0, ["ID", "Text", "日付"])
        notes.write_row(1, 0, [7, STORY[0]])
        notes.write_datetime(1, 2, datetime.date(2024, 5, 1), workbook.add_format({"num_format": "yyyy/m/d"}))


def write_mail() -> None:
    (first, asked), (second, answer) = TURNS[:2]
    message = EmailMessage()
    message["From"], message["To"] = f"{second} <b@example.org>", f"{first} <a@example.org>"
    message["Subject"] = "Re: 鍵"
    quoted = f"2024年5月1日(水) 10:00 {first} <a@example.org>:\n> {asked}"
    message.set_content(f"{quoted}\n\n{answer}\n", charset="iso-2022-jp")
    message.add_attachment(b"\0\1", maintype="application", subtype="octet-stream", filename="map.bin")
    message.set_boundary("part")
    (FOLDER / "talk.eml").write_bytes(message.as_bytes())


if __name__ == "__main__":
    with_libreoffice("story.docx", STORY, "岬の町の話")
    with_libreoffice("story.pdf", STORY, "岬の町の話")
    with_libreoffice("story-vertical.pdf", STORY, "岬の町の話", mode="tb-rl")
    with_libreoffice("informe.pdf", REPORT, "Informe anual")
    with_pandoc("story.html", STORY, "--standalone")
    with_pandoc("story.md", STORY, "--to", "gfm")
    with_pandoc("story.epub", STORY)
    with_pandoc("informe.docx", REPORT)
    write_subtitles()
    write_workbook()
    write_mail()
