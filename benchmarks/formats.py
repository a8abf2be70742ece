"""Time and memory of reading each format, at a usual size and at ten times that. No model runs.

    python benchmarks/formats.py

It needs pandoc.
"""

import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import openpyxl
import pypdfium2
from markdown_table import print_row
from measuring import apart, seconds

from entpas.io.sources import Source, ending_of
from entpas.japanese.inputs import FORMATS, split_source
from entpas.japanese.layout.page import Page
from entpas.reading.blocks import Prose
from entpas.streaming.process import tune_process

FIXTURES = Path(__file__).parents[1] / "fixtures/formats"
USUAL_COPIES = 200  # of the story, which makes 35,000 characters, and five times as many of the talk: 4,000 cues


def write_files(folder: Path, copies: int) -> list[Path]:
    def fixture(name: str) -> str:
        return (FIXTURES / name).read_text(encoding="utf-8")

    story = fixture("story.txt") * copies
    texts = {"txt": story, "md": story.replace("\n", "\n\n").replace("日誌", "**日誌**")}
    texts["eml"] = "From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n" + story.replace("\n町", "\n> 町")
    for ending, first_cue in (("srt", "1\n"), ("vtt", "1\n"), ("ass", "Dialogue")):
        head, start, rest = fixture(f"talk.{ending}").partition(first_cue)
        texts[ending] = head + (start + rest) * 5 * copies
    for ending, text in texts.items():
        (folder / f"a.{ending}").write_text(text, encoding="utf-8")
    for ending in ("html", "docx", "epub"):
        subprocess.run(["pandoc", "--quiet", folder / "a.md", "--output", folder / f"a.{ending}"], check=True)

    pages, book = pypdfium2.PdfDocument(FIXTURES / "story-vertical.pdf"), pypdfium2.PdfDocument.new()
    book.import_pages(pages, list(range(len(pages))) * copies)
    book.save(folder / "a.pdf")
    workbook = openpyxl.Workbook()
    for row in ["speaker：text", *fixture("talk.txt").splitlines() * 5 * copies]:
        workbook.active.append(row.split("："))
    workbook.save(folder / "a.xlsx")
    return sorted(folder.iterdir())


def time_reading(file: Path, warm_up: Path) -> float:
    """From its bytes to its paragraphs and speakers. A small file of its format first does the imports."""

    def read(path: Path) -> None:
        for unit in split_source(Source(str(path), speaker_column="speaker"), FORMATS[ending_of(path)]):
            raw = unit.load().document
            Page(raw.prose or Prose.plain(raw.text))

    tune_process()  # as the command does
    read(warm_up)
    return seconds(lambda: read(file))


def main() -> None:
    print_row("format", "usual: s", "MB", "ten times: s", "MB", header=True)
    with tempfile.TemporaryDirectory() as scratch:
        sizes = []
        for copies in (1, USUAL_COPIES, 10 * USUAL_COPIES):
            (folder := Path(scratch, str(copies))).mkdir()
            with ProcessPoolExecutor(1) as pool:  # Later processes would inherit this one's peak of memory.
                sizes.append(pool.submit(write_files, folder, copies).result())
        for small, *files in zip(*sizes, strict=True):
            costs = [apart(time_reading, file, small) for file in files]
            print_row(
                f"`{small.suffix}`",
                *(cell for cost in costs for cell in (f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}")),
            )


if __name__ == "__main__":
    main()
