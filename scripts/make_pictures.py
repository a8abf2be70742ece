"""Draw the pictures of the docs: the page of a short scene, and the server's page. It needs Chromium on the path."""

import re
import shutil
import subprocess
import sys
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
    model = parser.parse_args().model
    [result] = load_japanese(model).analyze([scene])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
        page = browser.new_context(offline=True, viewport={"width": 820, "height": 900}).new_page()
        page.set_content(page_start() + japanese_section(result) + PAGE_END)
        page.locator(".referent").first.click()
        page.locator("main").screenshot(path=ROOT / "docs/html-output.png")

        command = [sys.executable, "-m", "entpas", "serve", "--port", "0", "--model", model]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                page = browser.new_context(locale="en", viewport={"width": 820, "height": 480}).new_page()
                page.goto(re.search(r"http://\S+", server.stderr.readline())[0])
                page.click("[data-example=analyze]")
                page.frame_locator("iframe").locator(".text").wait_for(timeout=300_000)
                page.screenshot(path=ROOT / "docs/server-page.png", full_page=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
