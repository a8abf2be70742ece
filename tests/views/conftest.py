"""Headless Chromium, at a phone's width and with no network."""

import pytest

from entpas.views.page import PAGE_END, page_start


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(offline=True, viewport={"width": 390, "height": 600})


@pytest.fixture
def show(context):
    """Opens a page of some sections, and fails the test if it asks for a file, has a fault or scrolls sideways."""
    pages, faults = [], []

    def load(*sections, frame=lambda body: page_start() + body + PAGE_END):
        page = context.new_page()
        pages.append(page)
        page.set_default_timeout(10_000)
        page.on("request", lambda request: faults.append(request))
        page.on("pageerror", lambda error: faults.append(error))
        page.set_content(frame("".join(sections)))
        return page

    yield load
    for page in pages:
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.close()
    assert faults == []
