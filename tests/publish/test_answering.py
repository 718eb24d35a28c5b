"""Answering exercises in the book on a phone: the editor, what is kept, and what can go wrong."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, build, served, visiting
from tests.support.sources import code, text, write

pytestmark = [pytest.mark.browser, pytest.mark.slow]
expect.set_options(timeout=120_000)

EXERCISES = """
from lecture_lib.exercises import AnswerExercise, Mistake, start, tally
help = {"kind": "derive", "hints": ["First hint", "Second hint"], "explanation": "Because."}
share = AnswerExercise(answer=0.375, mistakes=[Mistake(0.625, r"That is $1 - p$.")], **help)
many = AnswerExercise(answer=5050, **help)
pick = AnswerExercise(answer="B", choices=["A", "B"], **help)
"""
STUB = "import numpy as np\n\n\ndef gaps(y, predicted):\n    ..."
RIGHT = "def gaps(y, predicted):\n    return np.sum((y - predicted) ** 2)"
OPTIONS = "".join(f"<details><summary>{n}.</summary>\n\nWhy {n}\n\n</details>\n" for n in "AB")


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    top = tmp_path_factory.mktemp("answering")
    write(
        top / "source/a.ipynb",
        text("# One", "slide"),
        code(EXERCISES, "skip"),
        code("share.check(...)", name="share"),
        code("many.check(...)", "skip", "many"),
        code("pick.check(...)", name="pick"),
        code(f"{STUB}\n\n\nstart.squared_gaps.check(gaps)", "skip", "gaps"),
        text(f"## Question\n{OPTIONS}", "slide", tags=["question"]),
        code("tally()", "skip"),
    )
    build(top / "site", "--source", top / "source", "--python")
    return top / "site"


@pytest.fixture
def visit(browser, site):
    with served(site) as address, visiting(browser, address, has_touch=True) as visit:
        visit.resize(PHONE)
        yield visit
    assert visit.complaints == []


def form(page, name):
    return page.locator(f"[id='exercise-a/{name}']")


def answer(page, name, words):
    form(page, name).get_by_role("textbox").fill(words)
    form(page, name).get_by_role("button", name="Check").click()
    return form(page, name).get_by_role("status")


def test_numbers_are_read_as_people_type_them_even_from_a_file(browser, site):
    with visiting(browser, site) as visit:
        page = visit.open("lessons/a.html")
        for words in (
            "0.375",
            ".375",
            " 3 / 8 ",
            "０．３７５",
            "３／８",
            "⅜",
            "3.75e-1",
            "(0。375)",
        ):
            expect(answer(page, "share", words)).to_have_text("Correct.")
        for words in ("5050", "5,050"):
            expect(answer(page, "many", words)).to_have_text("Correct.")
        for words in ("0,375", "3/8/1", "0x0", "<img src=x>", "3/"):
            expect(answer(page, "share", words)).to_contain_text("Give 1 number")
        expect(answer(page, "share", "5/8").locator("mjx-container")).to_be_visible()
        expect(answer(page, "gaps", RIGHT)).to_contain_text("http.server")
        assert visit.complaints == []


def test_hints_come_one_at_a_time(visit):
    first, second = visit.open("lessons/a.html").locator(".hint").all()[:2]
    expect(second).to_be_hidden()
    first.locator("summary").tap()
    expect(second.locator("summary")).to_be_visible()
    expect(second.locator("p")).to_be_hidden()


def test_a_slide_takes_answers_and_shows_one_options_verdict_at_a_time(visit):
    page = visit.open("slides/a.html")
    expect(answer(page, "share", "3/8")).to_have_text("Correct.")
    form(page, "pick").get_by_role("button", name="A").press("Space")
    expect(form(page, "pick")).to_contain_text("Not yet")
    page.keyboard.press("PageDown")
    for option in "AB":
        page.get_by_text(f"{option}.", exact=True).click()
        expect(page.locator(".option p:visible")).to_have_text([f"Why {option}"])


def test_the_editor_indents_and_python_survives_any_answer(visit):
    requests = []
    visit.page.context.on("request", lambda request: requests.append(request.url))
    page = visit.open("lessons/a.html")
    editor = form(page, "gaps").get_by_role("textbox")
    expect(editor).to_have_value(STUB)
    editor.fill("")
    editor.press_sequentially("def gaps(y, predicted):\nwhile True:\npass\n")
    editor.press("Shift+Tab")
    form(page, "gaps").get_by_role("button", name="Unindent").tap()
    editor.press("Tab")
    endless = "def gaps(y, predicted):\n    while True:\n        pass\n    "
    expect(editor).to_have_value(endless)
    assert not [url for url in requests if "_python" in url]
    for key in ("Escape", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(form(page, "gaps").get_by_role("status")).to_contain_text("endless loop")
    expect(editor).to_have_value(endless)

    for words, said in [
        ("def gaps(y predicted): 1", "SyntaxError"),
        ("import scipy", "No module named 'scipy'"),
        ("raise SystemExit('<img src=x>')", "<img src=x>"),
        ("def gaps(y, predicted):\n    print('here')\n    return y[9]", "return y[9]"),
        (RIGHT.replace("(y, p", "（y，p"), "Correct."),
    ]:
        expect(answer(page, "gaps", words)).to_contain_text(said)
    assert visit.barriers() == []


def test_progress_survives_a_reload_and_travels_in_a_file(browser, site, visit, tmp_path):
    page = visit.open("lessons/a.html")
    answer(page, "share", "3/8")
    form(page, "pick").get_by_role("button", name="B").tap()
    form(page, "gaps").get_by_role("textbox").fill("half done")
    page.reload()
    expect(page.locator(".tally")).to_contain_text("2 of 4")
    expect(form(page, "share").get_by_role("status")).to_have_text("Correct.")
    expect(form(page, "gaps").get_by_role("textbox")).to_have_value("half done")

    visit.open("index.html")
    expect(page.locator("[data-tally]")).to_have_text("2 of 4")
    with page.expect_download() as saving:
        page.get_by_text("Save to a file").click()
    saving.value.save_as(saved := tmp_path / "answers.json")
    page.locator("#go-on").click()
    expect(form(page, "many")).to_be_in_viewport()

    shutil.copytree(site, site.with_name("other"), ignore=shutil.ignore_patterns("_python"))
    visit.root = visit.root.replace("/site/", "/other/")  # the same host
    answer(visit.open("lessons/a.html"), "many", "5050")
    tally = visit.open("index.html").locator("[data-tally]")
    whole = json.loads(saved.read_bytes())
    for bad in (
        "{",
        "null",
        whole | {"format": 2},
        whole | {"answers": {"b/c": whole["answers"]["a/share"]}},
        whole | {"answers": [1]},
    ):
        (tmp_path / "bad.json").write_text(bad if isinstance(bad, str) else json.dumps(bad))
        page.locator("#answers-said").evaluate("said => said.replaceChildren()")
        page.set_input_files("#load-answers", tmp_path / "bad.json")
        expect(page.locator("#answers-said")).to_contain_text("Nothing changed")
        expect(tally).to_have_text("1 of 4")
    page.set_input_files("#load-answers", saved)
    expect(tally).to_have_text("3 of 4")


def test_blocked_storage_still_lets_one_answer(visit):
    refuse = "{ get() { throw new Error('blocked') } }"
    visit.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    page = visit.open("lessons/a.html")
    expect(answer(page, "share", "3/8")).to_have_text("Correct.")
    expect(page.locator(".tally")).to_contain_text("1 of 4")
    assert set(visit.complaints) == {"blocked"}  # from the theme's scripts
    visit.complaints.clear()


OWN = """
import numpy as np
from lecture_lib.exercises import FunctionExercise
def total(v):
    return v.sum()
rng = np.random.default_rng(0)
v = np.zeros(3)
v[0] = {}
own = FunctionExercise(reference=total, inputs=[(v,)], hints=[], explanation="")
unsent = rng.normal()
lost = FunctionExercise(reference=total, inputs=[(rng.normal(size=3),)], hints=[], explanation="")
"""


def test_the_page_checks_the_notebooks_very_exercise_or_none_and_a_correction_ends_a_tick(
    browser, tmp_path
):
    def rebuild(first):
        blanks = (code(f"def f(v):\n    ...\n\n{n}.check(f)", name=n) for n in ("own", "lost"))
        write(tmp_path / "source/a.ipynb", code(OWN.format(first)), *blanks)
        build(tmp_path / "site", "--source", tmp_path / "source", "--python")

    rebuild(5)
    with served(tmp_path / "site") as address, visiting(browser, address) as visit:
        page = visit.open("lessons/a.html")
        expect(answer(page, "own", "def f(v): return 0")).to_contain_text("Not yet")
        expect(answer(page, "lost", "def f(v): return 0")).to_contain_text("Use the notebook")
        expect(answer(page, "own", "def f(v): return 5")).to_have_text("Correct.")
        rebuild(6)
        expect(visit.open("index.html").locator("[data-tally]")).to_have_text("0 of 2")
        kept = form(visit.open("lessons/a.html"), "own").get_by_role("textbox")
        expect(kept).to_have_value("def f(v): return 5")
