"""The Present button, in the JupyterLab that `lecture start` opens."""

import pytest
from playwright.sync_api import expect

from lecture_lib import explorers
from tests.support.lab import jupyterlab
from tests.support.sources import code, text, write

pytestmark = [pytest.mark.browser, pytest.mark.slow]
expect.set_options(timeout=60_000)

FITS = """() => [...document.querySelectorAll(".jp-deck-mod-onscreen")].every(cell => {
    const box = cell.getBoundingClientRect();
    return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
})"""


@pytest.fixture(scope="module")
def presenting(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    write(
        folder / "mine.ipynb",
        text("# Title\nOpening words", "slide"),
        code("from lecture_lib import explorers", "skip"),
        text("## Explore", "slide"),
        code("e = explorers.Bandwidth()\ne"),
        text("Secret", "notes"),
        text("## Full\n" + "- item\n" * 13, "slide"),
        text("The answer", "fragment"),
    )
    size = {"width": 1280, "height": 720}
    start = ("-m", "lecture_lib", "start", ".")
    with jupyterlab(folder, start) as lab, browser.new_page(viewport=size) as page:
        page.set_default_timeout(90_000)
        notebook = lab.open(page, "mine.ipynb")
        page.get_by_text("Present", exact=True).click()
        page.wait_for_selector(".jp-Deck .jp-Cell:focus")
        yield notebook


def saves_deck_setting(response, active):
    sent = response.request.post_data or ""
    return "jupyterlab-deck" in response.url and f'active\\": {active}' in sent


def test_jupyterlab_neither_offers_its_news_nor_looks_for_updates(presenting):
    active = "name => jupyterapp.isPluginActivated(`@jupyterlab/apputils-extension:${name}`)"
    assert presenting.page.evaluate(active, "notification")
    assert not presenting.page.evaluate(active, "announcements")


def test_a_lecture_from_the_first_slide_to_the_last(presenting):
    page = presenting.page
    shown = page.locator(".jp-deck-mod-visible .jp-RenderedMarkdown")
    expect(shown).to_have_text(["Title¶\nOpening words"])
    assert shown.locator("p").evaluate("p => parseFloat(getComputedStyle(p).fontSize)") >= 30

    page.keyboard.press("ArrowRight")
    expect(shown).to_have_text(["Explore¶"])
    picture = page.locator(".lecture-picture img")
    expect(picture).to_be_visible()
    expect(picture).to_have_js_property("naturalWidth", 1600)  # enlarged, so drawn again sharper
    page.wait_for_function(FITS)
    assert presenting.picture_box()["width"] >= 800
    expect(page.locator(".jp-deck-mod-onscreen .jp-CodeMirrorEditor:visible")).to_have_count(0)

    before = picture.get_attribute("alt")
    page.locator(".noUi-handle").first.press("ArrowLeft")
    expect(picture).not_to_have_attribute("alt", before)
    presenting.until(f"e.values['tau'] < {explorers.Bandwidth().values['tau']}")
    expect(shown).to_have_text(["Explore¶"])

    before = picture.get_attribute("alt")
    for y, button in ((1.0, page.mouse.down), (1.5, page.mouse.up)):
        page.mouse.move(*presenting.pixel(explorers.Bandwidth(), 2, y))
        button()
    expect(picture).not_to_have_attribute("alt", before)
    presenting.until("abs(e.y[1] - 1.5) <= 0.05")

    page.keyboard.press("PageDown")
    expect(shown).to_contain_text(["Full"])
    expect(shown).to_have_count(1)
    page.wait_for_function(FITS)
    page.keyboard.press("Space")
    expect(shown).to_contain_text(["Full", "The answer"])
    expect(page.get_by_text("Secret").last).to_be_hidden()

    showing = page.locator("body[data-jp-deck-mode=presenting]")
    page.keyboard.press("Escape")
    expect(showing).to_have_count(0)

    # A tab that is closed during the show leaves this setting on.
    with page.expect_response(lambda response: saves_deck_setting(response, "true")):
        presenting.command("deck:start")
    with page.expect_response(lambda response: saves_deck_setting(response, "false")):
        page.reload()
    expect(showing).to_have_count(0)
    expect(page.get_by_text("Present", exact=True)).to_be_visible()
