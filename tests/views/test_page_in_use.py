"""What a reader does with the page of a story: copying, following a person, and tapping on a phone."""

from entpas.ello.document import Document
from entpas.ello.views.html import spanish_section
from entpas.japanese.views.html import japanese_section
from tests.japanese.answers import spoken
from tests.views.test_html import FIRST, SNOW, focused, notes, section

SCENE = "兄は姉を見た。\n「あとで送る」\n「早くね」\n彼は姉に叱られた。すぐ謝った。"
IS_UNCOVERED = """element => {
    const { left, top, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + 2, top + height / 2));
}"""


def scene():
    answers = ("見た ガ 兄", "彼 = 兄 0.7", "姉に = 姉", "叱られた ガ 彼", "叱られた ニ 姉に", "謝った ガ 彼 0.99")
    return japanese_section(spoken(SCENE, *answers, voices=["兄 姉", "姉 兄 0.6"]))


def long_story():
    answers = [f"寝た#{number} ガ 兄#{number}" for number in range(1, 31)]
    answers += [f"兄#{number} = 兄#{number - 1}" for number in range(2, 31)]
    return japanese_section(spoken("兄は寝た。\n" * 30, *answers))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_each_quote_has_its_speaker_and_the_panel_parts_what_they_said_did_and_underwent(show):
    page = show(scene())
    assert (notes(page, "speaker"), notes(page, "faint")) == (["兄", "姉"], ["姉"])
    page.locator(".speaker").first.click()
    listed = ["Said", "「あとで送る」", "Did", "兄が 見た", "兄が 謝った", "Done to them", "兄が 姉に 叱られた"]
    assert page.locator("aside :is(h3, li button)").all_inner_texts() == listed


def test_a_name_is_no_surer_than_the_link_that_it_rests_on(show):
    page = show(scene())
    assert notes(page, "omitted") == ["兄が"]
    page.fill("[name=threshold]", "0.9")
    assert notes(page, "omitted") == []


def test_a_drag_selects_only_the_text_that_it_crosses(show):
    page = show(long_story())
    first, last = (page.locator(".asks").nth(number).bounding_box() for number in (0, 2))
    page.mouse.move(first["x"] + 1, first["y"] + first["height"] / 2)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 1, last["y"] + last["height"] / 2, steps=12)
    page.mouse.up()
    assert page.evaluate("getSelection().toString()") == "寝た。\n兄は寝た。\n兄は寝た。"


def test_the_focused_element_is_never_covered(show):
    page = show(long_story())
    page.locator(".referent").first.click()
    for start, keys in (
        (".text [data-tip]", ["ArrowRight"] * 40 + ["ArrowLeft"] * 40),
        ("aside li button", ["End"] + ["ArrowLeft"] * 20),
    ):
        page.locator(start).first.focus()
        for key in keys:
            page.keyboard.press(key)
            assert page.locator(":focus").evaluate(IS_UNCOVERED), focused(page)


def test_a_name_that_is_tapped_low_stays_in_view_and_a_second_tap_closes_its_tooltip(show):
    page = show(long_story())
    names = page.locator(".text .mention").all()
    name = [name for name in names if centre(name)[1] < 580][-1]
    page.mouse.click(*centre(name))
    assert name.evaluate(IS_UNCOVERED)
    assert page.locator(".close").evaluate(IS_UNCOVERED)
    assert page.locator(".tooltip").is_visible()
    page.mouse.click(*centre(name))
    assert page.locator(".tooltip").count() == 0


def test_a_tooltip_that_was_clicked_open_outlasts_the_way_to_its_link(show):
    page = show(scene())
    page.get_by_text("見た。").click()
    opened = page.inner_text(".tooltip")
    page.mouse.move(*centre(page.get_by_text("謝った。")))
    assert page.inner_text(".tooltip") == opened


def test_an_antecedent_answers_the_pointer_a_row_jumps_and_the_switch_hides_the_underline(show):
    page = show(spanish_section(Document("nieve", SNOW, (FIRST,))))
    page.locator(".lane").hover()
    assert "causal" in page.inner_text(".tooltip")
    page.locator(".occurrences td", has_text="causal").click()
    assert focused(page) == "ello"
    page.uncheck("[name=notes]")
    assert notes(page, "number") == ["1"]
    assert page.locator(".lane").evaluate("line => getComputedStyle(line).borderBottomColor") == "rgba(0, 0, 0, 0)"


def test_the_tab_has_the_document_s_name_the_slider_a_label_and_the_contents_a_search(show):
    page = show(section("bread"), section("garden"))
    assert page.title() == "bread and 1 more – entpas"
    assert page.get_by_role("slider", name="Least probability").count() == 1
    page.click("summary")
    page.get_by_role("searchbox").click()
    page.keyboard.type("植えた")
    assert page.locator("nav a:visible").all_inner_texts() == ["garden"]
