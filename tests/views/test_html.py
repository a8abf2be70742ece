"""The page in headless Chromium."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from entpas.ello.document import Document, Occurrence, Relation, Span
from entpas.ello.views.html import spanish_section
from entpas.japanese.analysis import Exophor
from entpas.japanese.views.html import japanese_section
from entpas.views.page import PAGE_END, page_start
from tests.support import gold_analysis, sample

MARKUP = '<b>猫</b>は"&amp;\r\n<script>document.body.remove()</script>を見た。'


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def show(browser):
    page = browser.new_context(offline=True, viewport={"width": 420, "height": 600}).new_page()
    faults = []
    page.on("request", faults.append)
    page.on("pageerror", faults.append)

    def load(*sections):
        page.set_content(page_start() + "".join(sections) + PAGE_END)
        return page

    yield load
    assert faults == []


def linked(page):
    return page.eval_on_selector_all("[data-role]", "all => all.map(each => [each.dataset.role, each.textContent])")


def tip(locator):
    return locator.evaluate("word => getComputedStyle(word, '::after').content")


def test_pointing_at_or_focusing_a_predicate_shows_its_arguments(show):
    page = show(*(japanese_section(gold_analysis(*sample(name))) for name in ("garden", "bread")))
    planted = page.get_by_text("植えた。")
    assert (linked(page), tip(planted)) == ([], "none")
    planted.hover()
    assert linked(page) == [["ニ", "庭に"], ["ヲ", "花"]]
    assert "ガ  著者  1.00  omitted" in tip(planted)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.mouse.move(0, 0)
    assert linked(page) == []
    for _ in range(2):
        page.keyboard.press("Tab")
    assert linked(page) == [["ガ", "花"]]


def test_the_mentions_of_a_chain_share_a_colour(show):
    page = show(japanese_section(gold_analysis(*sample("garden"))))
    colours = page.eval_on_selector_all(
        ".text .chain", "all => all.map(each => getComputedStyle(each).backgroundColor)"
    )
    assert len(colours) == 2
    assert colours[0] == colours[1] != "rgba(0, 0, 0, 0)"


def test_errors_are_listed_against_gold_labels(show):
    document, annotation = sample("garden")
    right = gold_analysis(document, annotation)
    planted, bloomed = right.predicates
    misread = replace(
        planted, arguments=(replace(planted.arguments[0], referent=Exophor.READER), *planted.arguments[1:])
    )
    page = show(japanese_section(replace(right, structures=(misread, bloomed), entities=()), annotation))
    assert page.locator(".wrong").all_inner_texts() == ["植えた。", "花は"]
    assert page.locator("tr:has(td)").all_inner_texts() == [
        "植えた。\tガ\t読者 (exophora)\t著者 (exophora)",
        "花は\tantecedent\t(none)\t花",
    ]
    assert "No errors" in show(japanese_section(right, annotation)).inner_text("caption")


def test_an_ello_shows_its_antecedent_even_where_two_overlap(show):
    text = "Nevó. Por ello, cerró. Ello duele."
    first = Occurrence(Span(10, 14), Span(0, 4), Span(6, 9), Relation.CAUSAL)
    second = Occurrence(Span(23, 27), Span(0, 21), None, Relation.CAUSAL)
    page = show(spanish_section(Document("nieve", text, (first, second)), [replace(first, antecedent=Span(1, 4))]))
    page.get_by_text("ello", exact=True).hover()
    assert linked(page) == [["antecedent", "Nevó"], ["connective", "Por"]]
    page.get_by_text("Ello", exact=True).hover()
    assert "".join(page.locator(".linked").all_text_contents()) == "Nevó. Por ello, cerró"
    assert page.locator("tr:has(td)").all_inner_texts() == ["ello (1)\tantecedent\tNevó\tevó"]


def test_markup_shows_as_typed_on_a_page_and_in_a_notebook(show, japanese):
    results = japanese(MARKUP), Document("<i>", MARKUP, (Occurrence(Span(3, 4), Span(0, 3)),))
    page = show(*(each._repr_html_() for each in results))
    assert page.locator(".text").all_text_contents() == [MARKUP, MARKUP]
    assert page.locator("h2").all_text_contents() == ["text", "<i>"]
