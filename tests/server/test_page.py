"""The server's page in Chromium, at a phone's width."""

from pathlib import Path

import pytest

SUBTITLES = "1\n00:00:01,000 --> 00:00:02,000\n猫が寝た。\n"
DROP = """([name, content]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def visit(server, browser):
    """Fails the test if the page asks anyone but its server, has a fault or scrolls sideways."""
    pages, faults = [], []

    def open_page(locale):
        page = browser.new_context(locale=locale, viewport={"width": 390, "height": 700}).new_page()
        pages.append(page)
        page.on(
            "request", lambda request: request.url.removeprefix("blob:").startswith(server) or faults.append(request)
        )
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(server)
        return page

    yield open_page
    for page in pages:
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.close()
    assert faults == []


@pytest.mark.parametrize(
    ("locale", "example", "word"),
    [
        ("ja-JP", "日本語の例を試す", "受け取った。"),
        ("es-MX", "Probar un texto en español", "ello"),
        ("de", "Try a Spanish text", "ello"),
    ],
)
def test_one_click_in_the_browser_s_language_shows_a_result_that_answers_the_pointer(visit, locale, example, word):
    page = visit(locale)
    page.get_by_role("button", name=example).click()
    result = page.frame_locator("iframe")
    result.locator(".asks", has_text=word).click()
    assert result.locator(".tooltip").is_visible()


def test_a_dropped_file_is_shown_and_comes_back_in_its_own_format(visit):
    page = visit("en")
    page.wait_for_selector("#model option", state="attached")
    page.evaluate(DROP, ["episode.srt", SUBTITLES])
    assert "猫が寝た。" in page.frame_locator("iframe").locator(".text").inner_text()
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "episode.translatable.srt"
    assert Path(download.value.path()).read_text(encoding="utf-8") == SUBTITLES


def test_a_fault_shows_as_text_and_another_encoding_mends_it(visit):
    page = visit("en")
    page.set_input_files("#file", {"name": "<b>.txt", "mimeType": "text/plain", "buffer": "猫が寝た。".encode("cp932")})
    page.click("#analyse")
    assert page.inner_text("#message.fault").startswith("<b>.txt:1: cannot decode")
    page.click("summary")
    page.select_option("[name=encoding]", "cp932")
    page.click("#analyse")
    assert page.frame_locator("iframe").locator(".text").inner_text() == "猫が寝た。"
