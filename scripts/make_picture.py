"""Draw docs/html-output.png: the page of a short scene, with one person selected. It needs Chromium on the path."""

import shutil
from argparse import ArgumentParser
from pathlib import Path

from playwright.sync_api import sync_playwright

from entpas import load_japanese
from entpas.japanese.raw_text import RawText
from entpas.japanese.views.html import japanese_section
from entpas.views.page import PAGE_END, page_start

ROOT = Path(__file__).parent.parent


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="accurate")
    scene = RawText("scene", (ROOT / "fixtures/japanese/scene.txt").read_text(encoding="utf-8").strip())
    [result] = load_japanese(parser.parse_args().model).analyze([scene])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        page = browser.new_context(offline=True, viewport={"width": 820, "height": 900}).new_page()
        page.set_content(page_start() + japanese_section(result) + PAGE_END)
        page.locator(".referent").first.click()
        page.locator("main").screenshot(path=ROOT / "docs/html-output.png")


if __name__ == "__main__":
    main()
