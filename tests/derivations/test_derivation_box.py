"""The box of a derivation exercise, in a real JupyterLab."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]
expect.set_options(timeout=60_000)

CELL = """from lecture_lib.language import speak
from lecture_lib.exercises import DerivationExercise
speak("zh-TW")
DerivationExercise(start="(a + b)^2", goal="a^2 + 2ab + b^2", hints=[], explanation="").box()"""
WORKING = "= a(a + b) + b(a + b)  # <b>展開</b>\n= a^2 + b^2"


def test_a_working_is_marked_as_it_is_typed_and_survives_reopening(browser, lab, tmp_path):
    page = browser.new_page(viewport={"width": 1100, "height": 800})
    box, preview = page.get_by_label("你的推導"), page.locator(".widget-output")
    notebook = lab.new(page, CELL)
    notebook.run(0)
    expect(box).to_be_visible()
    for _ in range(30):
        page.keyboard.press("Tab")
        if box.evaluate("box => box == document.activeElement"):
            break
    page.keyboard.type(WORKING)  # a, b and Enter are also JupyterLab's own keys.
    expect(preview).to_contain_text("右邊少了一項")
    expect(preview.locator("mjx-container").first).to_be_visible()
    expect(page.locator("mjx-merror")).to_have_count(0)
    page.screenshot(path=tmp_path / "false.png")
    page.keyboard.type(" + 2ab")
    expect(preview).to_contain_text("每一步都成立")
    expect(page.locator("details code")).to_contain_text("+ 2ab")
    notebook.command("docmanager:save")
    assert len(nbformat.read(notebook.path, 4).cells) == 1
    notebook.close()

    # The notebook alone carries the text, to a new kernel.
    shutil.rmtree(lab.folder / ".workings")
    notebook = lab.open(page, notebook.path.name)
    expect(page.locator("details code")).to_contain_text("<b>展開</b>")
    page.screenshot(path=tmp_path / "reopened.png")
    notebook.run(0)
    expect(box).to_have_value(WORKING + " + 2ab")

    # What is typed and never saved is there too, after the cell runs again.
    box.fill("= (a + b)(a + b)")
    expect(preview).to_contain_text("請繼續")
    notebook.run(0)
    notebook.wait_until_idle()
    expect(page.locator(".jp-InputPrompt")).to_contain_text("2")
    expect(box).to_have_value("= (a + b)(a + b)")

    # A reload leaves the kernel alive. The box takes no more text until it can be saved again.
    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_until_idle()
    box.fill("= (b + a)(a + b)")
    expect(box).to_be_disabled()
    expect(page.locator("details code")).not_to_contain_text("(b + a)")
    page.screenshot(path=tmp_path / "reloaded.png")
    notebook.run(0)
    expect(box).to_be_enabled()
    expect(box).to_have_value("= (b + a)(a + b)")
    box.fill("= (b + a)(b + a)")
    expect(page.locator("details code")).to_contain_text("(b + a)(b + a)")
    notebook.command("docmanager:save")
    assert "(b + a)(b + a)" in notebook.path.read_text("utf-8")
    notebook.close()
    page.close()
