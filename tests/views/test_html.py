"""The page in headless Chromium, at a phone's width and with no network."""

import re
from dataclasses import replace
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from entpas.ello.document import Document, Occurrence, Relation, Span
from entpas.ello.views.html import spanish_section
from entpas.japanese.analysis import Exophor, Link
from entpas.japanese.knp import parse_annotated, split_text
from entpas.japanese.views.html import japanese_section
from entpas.japanese.views.restored import INSERTION
from entpas.views.page import notebook_view
from entpas.views.section import Mark, Note, choose_colours, render_section
from tests.support import gold_analysis, knp_text, sample

MARKUP = '<b>猫</b>は"&amp;\r\n<script>document.body.remove()</script>を見た。'
SNOW = "Nevó. Por ello, cerró. " + "Pasaron los días. " * 150 + "Ello duele."
FIRST = Occurrence(Span(10, 14), Span(0, 4), Span(6, 9), Relation.CAUSAL, confidence={"antecedent": 0.9})
FAR = Occurrence(Span(len(SNOW) - 11, len(SNOW) - 7), Span(0, 21), confidence={"antecedent": 0.4})


def section(document_id):
    return japanese_section(gold_analysis(*sample(document_id)))


def linked(page):
    return page.eval_on_selector_all("[data-role]", "all => all.map(word => [word.dataset.role, word.textContent])")


def notes(page, style):
    return page.locator(f".{style}:visible").evaluate_all("all => all.map(note => note.dataset.text)")


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def is_in_view(locator):
    box = locator.bounding_box()
    return 0 <= box["y"] < box["y"] + box["height"] <= 600


def test_omitted_arguments_stand_where_restored_text_has_them_until_switched_off(show):
    analysis = gold_analysis(*sample("bread"))
    page = show(japanese_section(analysis))
    as_restored = """text => {
        const copy = text.cloneNode(true);
        copy.querySelectorAll(".omitted").forEach(note => note.replaceWith(`［${note.dataset.text}］`));
        return copy.textContent;
    }"""
    assert page.locator(".text").evaluate(as_restored) == analysis.restored()
    assert notes(page, "omitted") == [match[0][1:-1] for match in INSERTION.finditer(analysis.restored())]
    assert (notes(page, "omitted")[-1], notes(page, "gloss")) == ("太郎が", ["太郎"])
    assert page.locator(".omitted").last.bounding_box()["width"] > 30
    assert page.inner_text(".text") == analysis.document.text
    page.uncheck("[name=notes]")
    assert notes(page, "note") == []


def test_one_tooltip_shows_a_predicates_arguments_and_escape_closes_it(show):
    page = show(section("garden"), section("bread"))
    page.get_by_text("植えた。").hover()
    assert linked(page) == [["ニ", "庭"], ["ヲ", "花"]]
    assert page.locator(".tooltip > div").first.locator("> *").all_inner_texts() == ["ガ", "著者", "1.00", "omitted"]
    page.mouse.move(0, 0)
    assert (linked(page), page.locator(".tooltip").count()) == ([], 0)
    page.get_by_text("寝た。").last.focus()
    page.get_by_text("植えた。").hover()
    assert page.locator(".tooltip").count() == 1
    page.keyboard.press("Escape")
    assert (linked(page), page.locator(".tooltip").count()) == ([], 0)


def test_selecting_a_person_shows_their_mentions_and_what_they_did(show):
    page = show(section("bread"))
    page.locator(".text .mention", has_text="彼").click()
    assert page.locator(".mention.selected").all_inner_texts() == ["太郎", "彼"]
    assert page.locator("aside li button").all_inner_texts() == [
        "太郎が パンを 買って",
        "太郎が パンを 食べた",
        "太郎が 茶を 飲んだ",
        "太郎が 寝た",
    ]
    assert page.locator("[aria-pressed=true] .name").inner_text() == "太郎"
    for _ in ("tooltip", "selection"):
        page.keyboard.press("Escape")
    assert page.locator("aside, .selected, .acted").count() == 0


def test_the_filter_hides_what_is_less_likely_and_the_legend_counts_the_rest(show):
    analysis = gold_analysis(*sample("bread"))
    *sure, slept = analysis.structures
    slept = replace(slept, arguments=(replace(slept.arguments[0], probability=0.45),))
    page = show(japanese_section(replace(analysis, structures=(*sure, slept), links=(Link(4, 0, 0.55),))))
    before = notes(page, "omitted")
    omissions = before.count("太郎が")
    assert page.locator(".referent").first.inner_text() == f"太郎 2×, {omissions} omitted"
    page.fill("[name=threshold]", "0.45")
    assert notes(page, "omitted") == before
    page.fill("[name=threshold]", "0.6")
    assert (notes(page, "omitted"), notes(page, "gloss")) == (before[:-1], [])
    assert page.locator(".referent").first.inner_text().startswith("太郎 1×")
    page.get_by_text("寝た。").hover()
    assert page.inner_text(".tooltip") == "nothing at this probability"


def test_many_documents_have_contents_and_few_tab_stops(show):
    page = show(*[section("bread")] * 19, section("garden"))
    assert page.locator("section").first.locator("a, [tabindex='0']").count() == 3
    page.locator("section a").first.press("Enter")
    assert page.evaluate("document.activeElement.id") == "document-2"
    for _ in ("next document", "legend", "text"):
        page.keyboard.press("Tab")
    assert focused(page) == "買って"
    page.keyboard.press("ArrowRight")
    assert focused(page) == "食べた。"
    page.keyboard.press("Tab")
    assert focused(page) == "Next document ↓"
    page.click("summary")
    page.locator("nav a", has_text="garden").click()
    assert is_in_view(page.locator("h2").last)
    assert not page.locator("nav").is_visible()


def test_a_chain_has_one_colour_and_its_neighbours_others(show):
    page = show(section("teacher"))
    read = "all => all.map(word => [word.dataset.group, getComputedStyle(word).backgroundColor].join(' '))"
    pairs = set(page.eval_on_selector_all(".mention, .referent", read))
    groups, colours = (set(column) for column in zip(*(pair.split(" ", 1) for pair in pairs), strict=True))
    assert len(pairs) == len(groups) == len(colours) >= 2


def test_colours_are_used_again_only_far_away():
    colours = choose_colours([range(0, 300, 7), *([offset] for offset in range(0, 300, 10))])
    assert colours.count(colours[0]) == 1
    assert all(len(set(colours[start : start + 9])) == 9 for start in range(1, 22))


def test_errors_are_listed_against_gold_labels(show):
    document, annotation = sample("garden")
    right = gold_analysis(document, annotation)
    planted, bloomed = right.predicates
    misread = replace(
        planted, arguments=(replace(planted.arguments[0], referent=Exophor.READER), *planted.arguments[1:])
    )
    page = show(japanese_section(replace(right, structures=(misread, bloomed), entities=()), annotation))
    assert page.locator(".wrong").all_inner_texts() == ["植えた。", "花は"]
    assert page.locator(".errors td").all_inner_texts() == [
        *("植えた。", "ガ", "読者 (exophora)", "著者 (exophora)"),
        *("花は", "antecedent", "(none)", "花"),
    ]
    assert "No errors" in show(japanese_section(right, annotation)).inner_text("caption")


def test_overlapping_antecedents_both_show_and_are_in_the_table(show):
    page = show(spanish_section(Document("nieve", SNOW, (FIRST, FAR)), [replace(FIRST, antecedent=Span(1, 4))]))
    read = "all => all.map(line => [line.getBoundingClientRect().bottom, getComputedStyle(line).borderBottomColor])"
    heights, colours = zip(*page.locator(".lane", has_text="Nevó").evaluate_all(read), strict=True)
    assert len(set(heights)) == len(set(colours)) == 2
    page.locator(".ello").first.hover()
    assert linked(page) == [["antecedent", "Nevó"], ["connective", "Por"]]
    assert page.locator(".occurrences td").all_inner_texts() == [
        *("1", "Nevó. Por ello", "Nevó", "0.90", "Por", "causal", "(none)"),
        *("2", "los días. Ello", "Nevó. Por ello, cerró", "0.40", "(none)", "(none)", "(none)"),
    ]
    assert page.locator(".errors td").all_inner_texts() == ["ello (1)", "antecedent", "Nevó", "evó"]
    page.fill("[name=threshold]", "0.5")
    assert page.locator(".lane:not(.unsure)").all_inner_texts() == ["Nevó"]


def test_a_far_antecedent_is_named_in_place_and_a_jump_has_a_way_back(show):
    page = show(spanish_section(Document("nieve", SNOW, (FIRST, FAR))))
    pronoun, antecedent = page.locator(".ello").last, page.locator("[data-mark=antecedent2]").first
    assert notes(page, "gloss") == ["Nevó. Por ello, cerró"]
    pronoun.hover()
    assert not is_in_view(antecedent)
    page.click(".tooltip [data-jump]")
    assert (is_in_view(antecedent), is_in_view(pronoun)) == (True, False)
    for _ in ("into the tooltip", "back"):
        page.keyboard.press("Enter")
    assert (focused(page), is_in_view(pronoun)) == ("Ello", True)


def test_markup_shows_as_typed_and_each_result_of_a_notebook_has_its_own_switch(show):
    name = "<img/src=x>"
    [knp] = split_text(knp_text("bread").replace("太郎 たろう", f"{name} たろう").replace('t="太郎"', 't="x"'))
    japanese = gold_analysis(*parse_annotated(knp))
    spanish = spanish_section(Document("<i>", MARKUP, (Occurrence(Span(3, 4), Span(0, 3)),)))
    page = show(japanese._repr_html_(), notebook_view(spanish), frame=str)
    assert page.locator(".text").all_text_contents() == [japanese.document.text, MARKUP]
    assert page.locator("h2").all_text_contents() == ["bread", "<i>"]
    page.locator(".omitted").last.click()
    assert name in page.inner_text(".tooltip")
    assert page.inner_text("aside header b") == name
    page.locator("[name=notes]").last.uncheck()
    assert notes(page, "omitted")[-1] == name + "が"


SPANS = st.tuples(st.integers(0, 8), st.integers(0, 8)).map(sorted).map(tuple)


@given(st.lists(SPANS, max_size=5), st.lists(st.integers(0, 8), max_size=3))
def test_marks_that_cross_each_cover_their_own_text(spans, offsets):
    text = "a<b&cd>e"
    marks = [Mark(span, str(number)) for number, span in enumerate(spans)]
    written = render_section("", "es", text, marks, [Note(offset, "note", "gloss", "0") for offset in offsets])
    covered, inside = {}, ["all"]
    for tag, name, piece in re.findall(r'<(/?span)(?: data-mark="(\d)")?[^>]*>|([^<]+)', written.split('ing">')[1]):
        if tag == "span":
            inside.append(name)
        elif tag:
            inside.pop()
        elif piece[0] not in "/\n":
            for open_name in inside:
                covered[open_name] = covered.get(open_name, "") + unescape(piece)
    assert (inside, written.count("data-text")) == (["all"], len(offsets))
    assert covered == {"all": text} | {mark.name: text[slice(*mark.span)] for mark in marks if text[slice(*mark.span)]}
