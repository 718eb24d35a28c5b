"""A site holds all that its author showed, and nothing that they kept back."""

import base64
import io

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from lecture_lib.cli import main
from tests.support.pages import broken_links, build, soup, visiting
from tests.support.sources import code, text, write

pytestmark = [pytest.mark.browser, pytest.mark.slow]

TRAP = "<img src=x onerror=document.title='ran'>"


def png():
    Image.new("RGB", (30, 20), "red").save(file := io.BytesIO(), "png")
    return file.getvalue()


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    top = tmp_path_factory.mktemp("contents")
    source = top / "source"
    pasted = text("![pasted](attachment:a%20b.png)")
    pasted.attachments = {"a%20b.png": {"image/png": base64.b64encode(png()).decode()}}
    write(source / "more/extra.ipynb", text("Extra"), text("SECRET extra note", "notes"))
    write(
        source / "a.ipynb",
        text("# SPOKEN first", "notes"),
        text(r"# The width $\tau^2$", "slide"),
        text("## Media", "slide"),
        text('<video src="clip.webm" poster="poster.png" controls></video>'),
        pasted,
        text("SPOKEN, with [answers](answers.txt) and ![a sketch](sketch.png)", "notes"),
        code("print('SPO' + 'KEN')", "notes"),
        text("## Folds", "slide"),
        text("<details><summary>Why?</summary>\n\nBecause.\n\n</details>"),
        nbformat.v4.new_raw_cell("<b id='raw'>Raw</b>", metadata={"format": "text/html"}),
        text("[out](out.txt), [through](door/marks.txt), [extra](more/extra.ipynb)"),
        text("## Tags", "slide"),
        text("SECRET [text](answers.txt)", tags=["remove-cell"]),
        code("key = 'SECRET'; key", tags=["remove_cell"]),
        code("print('shown output')  # SECRET", tags=["remove-input"]),
        code("print(key)", tags=["remove-output"]),
        code("print(key); 'kept result'", tags=["remove-stdout"]),
        code("folded = 'input'; 6 * 7", tags=["hide-input"]),
        code("print(6 * 9)", tags=["hide-output"]),
        text("Folded cell", tags=["hide-cell"]),
        code("import helper; helper.warn()", "skip"),
        code("helper.fail()", "skip", tags=["raises-exception"]),
        text(f"## Trap `{TRAP}`\n\nA trap, `{TRAP}`. `lecture_lib.language.speak`", "skip"),
    )
    write(source / "b.ipynb", text("# Next"))
    helper = "import warnings\ndef warn(): warnings.warn('mind')\ndef fail(): 1 / 0"
    (source / "helper.py").write_text(helper)
    (top / "private").mkdir()
    for path in (source / "answers.txt", top / "private/marks.txt"):
        path.write_text("SECRET")
    (source / "out.txt").symlink_to(top / "private/marks.txt")
    (source / "door").symlink_to(top / "private", target_is_directory=True)
    (source / "clip.webm").write_bytes(b"a clip")
    for name in ("poster.png", "sketch.png"):
        (source / name).write_bytes(png())
    build(top / "site", "--source", source)
    return top / "site"


def holders(site, words):
    files = (path for path in site.rglob("*") if path.is_file())
    return [p.relative_to(site).as_posix() for p in files if words.encode() in p.read_bytes()]


def test_nothing_private_is_in_any_file(site):
    assert holders(site, "SECRET") == holders(site, site.parent.name) == []
    assert holders(site, "SPOKEN") == ["slides/a.html"]
    assert not any("SPOKEN" in s.get_text() for s in soup(site / "slides/a.html").select(".sheet"))
    published = {path.name for path in (site / "notebooks").rglob("*.*")}
    assert published == {"a.ipynb", "b.ipynb", "extra.ipynb", "clip.webm", "poster.png"}
    nbformat.validate(nbformat.read(site / "notebooks/a.ipynb", 4))


def test_an_image_that_is_a_link_out_of_the_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURE_CACHE", str(tmp_path / "cache"))
    write(tmp_path / "source/a.ipynb", text("![A plan](plan.png)"))
    (tmp_path / "private.png").write_bytes(png())
    (tmp_path / "source/plan.png").symlink_to(tmp_path / "private.png")
    with pytest.raises(SystemExit, match=r"cell 1 .*plan\.png is a symbolic link"):
        main(["build", str(tmp_path / "site"), "--source", str(tmp_path / "source")])


@pytest.mark.parametrize("part", ["lessons", "slides"])
def test_media_folds_and_raw_cells_are_shown(browser, site, part):
    page = soup(site / part / "a.html")
    assert (site / part / page.video["src"]).read_bytes() == b"a clip"
    assert page.select_one("#raw").get_text() == "Raw"
    folded = [fold.extract().get_text() for fold in page.select("details:not([open])")]
    for words in ("Because.", "folded = ", "54", "Folded cell"):
        assert any(words in fold for fold in folded), words
    assert all(words in page.get_text() for words in ("shown output", "kept result", "42"))
    with visiting(browser, site) as visit:
        expect(visit.open(f"{part}/a.html").get_by_alt_text("pasted")).to_have_js_property(
            "naturalWidth", 30
        )
    assert broken_links(site) == []


def test_a_titles_maths_is_readable_where_nothing_is_typeset(site):
    deck, chapter, following = map(
        soup, (site / "slides/a.html", site / "lessons/a.html", site / "lessons/b.html")
    )
    places = [
        deck.title,
        deck.select("footer")[-1],
        chapter.title,
        following.select_one(".prev-page"),
    ]
    assert all("The width τ²" in place.get_text() for place in places)


def test_a_heading_stays_text_on_the_search_page(browser, site):
    with visiting(browser, site) as visit:
        assert visit.search("onerror") == {"a"}
        expect(visit.page.locator("#search-found a").first).to_have_text(f"Trap {TRAP}")
        assert visit.search(TRAP) == {"a"}
        assert visit.page.locator("img").count() == 0
        assert visit.complaints == []


def test_a_dotted_name_leads_to_its_source(site):
    link = soup(site / "lessons/a.html").select_one("a:has(code)[href*=source]")["href"]
    page, anchor = link.split("#")
    assert soup(site / "lessons" / page).find(id=anchor).get_text().startswith("def speak(")
