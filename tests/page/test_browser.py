"""The page in Chromium. Needs `chromium` on PATH, and Playwright."""

import shutil

import pytest

from solver.page import Page, writer

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser):
    tab, complaints = browser.new_page(), []
    tab.on("pageerror", lambda error: complaints.append(error))
    tab.on("console", lambda message: complaints.append(message.text))

    def visit(path):
        tab.goto(path.as_uri())
        return tab

    yield visit
    tab.close()
    assert not complaints


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def test_a_click_shows_the_cells_and_the_arithmetic(visit, write_page):
    tab = visit(write_page())
    assert texts(tab, "button.figure") == ["10%", "15"]
    tab.click("button.derived")
    assert texts(tab, "td mark") == ["1,200", "1,320"]
    assert texts(tab, ".detail dd")[:4] == ["10%", "1,320 / 1,200 - 1", "Revenue, 2025: 1,320", "Revenue, 2024: 1,200"]
    tab.click("button.derived")
    assert texts(tab, "mark, .detail dd") == []


def test_the_keyboard_opens_and_closes_a_figure(visit, write_page):
    tab = visit(write_page())
    tab.focus("#search")
    for key in ("Tab", "Enter", "Tab", "Space"):
        tab.keyboard.press(key)
    assert (texts(tab, "[aria-expanded=true]"), texts(tab, "mark")) == (["15"], ["14"])
    assert "".join(texts(tab, ".source")) == "The yard has 14 cranes."
    tab.keyboard.press("Escape")
    assert (texts(tab, "mark"), texts(tab, ":focus")) == ([], ["15"])


def test_statuses_differ_without_colour(visit, write_page):
    looks = "all => all.map(one => [getComputedStyle(one, '::after').content, getComputedStyle(one.firstChild).textDecorationStyle])"  # noqa: E501
    signs, underlines = zip(*visit(write_page()).locator("#legend .figure").evaluate_all(looks), strict=True)
    assert len(set(signs)) == len(set(underlines)) == 4


def test_markup_stays_text(visit, write_page, markup):
    tab = visit(write_page())
    assert tab.text_content("#rows").count(markup) == 6
    assert (tab.locator("img").count(), tab.title()) == (0, "Checked answers")


def test_a_statement_with_no_figure_to_blame_explains_itself(visit, write_page):
    tab = visit(write_page())
    tab.click(".answer .badge")
    assert texts(tab, ".detail dd") == ["neutral, confidence 97%", "It is neutral."]


def test_figures_that_share_a_span_each_get_a_button(visit, tmp_path):
    place = {"start": 0, "end": 4, "text": "Yes."}
    figures = [place | {"status": status, "expected": "4", "evidence": []} for status in ("stated", "contradicted")]
    verdict = {"label": "contradiction", "confidence": 0.9}
    with Page(tmp_path / "page.html") as page:
        page.add(("Dock",), "Yes.", "4 and 5?", verdict | {"claims": [place | verdict | {"figures": figures}]})
    tab = visit(tmp_path / "page.html")
    assert texts(tab, "button.contradicted") == texts(tab, ".answer > div .text") == ["Yes."]
    tab.click("button.stated")
    assert texts(tab, ".detail > p") == ["Yes.: Stated in the evidence"]


def test_thousands_of_rows_are_filtered_paged_and_searched(visit, write_page):
    most = writer.MAX_ROWS_OF_A_LABEL
    tab = visit(write_page(most + 7))
    assert f"the first {most:,} of the {most + 7:,} labelled entailment" in tab.inner_text("#notice")
    tab.click("#filters >> text=Entailment")
    tab.click("#next")
    assert f"26–50 of {most:,}" in tab.inner_text("#count")
    assert texts(tab, ".heading .badge") == ["Entailment"] * 25
    tab.fill("#search", "NUMBER 4321")
    assert texts(tab, ".answer .text") == ["Answer number 4321."]
    tab.press("#filters >> text=Contradiction", "Enter")
    assert tab.inner_text("#count") == "No rows to show."


def test_a_page_cut_short_shows_its_whole_rows(visit, write_page):
    path = write_page(2)
    path.write_bytes(path.read_bytes().partition(b"number 1.")[0])
    tab = visit(path)
    assert tab.locator("article").count() == 3 and "stopped early" in tab.inner_text("#notice")
