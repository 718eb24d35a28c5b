"""Markdown whose maths JupyterLab shows properly, and the pages must too."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output

from lecture_lib.publish.markup import output_html
from lecture_lib.publish.narrow import wrapping
from lecture_lib.publish.prose import markdown


@pytest.mark.parametrize(
    ("source", "formulas", "words"),
    [
        ("So\n$$\nx = a\n+ b\n- c\n$$", ["\\[x = a\n+ b\n- c\\]"], "So"),
        ("| $P(a|b)$ | p |\n|---|---|\n| 1 | 2 |", [r"\(P(a|b)\)"], "p 1 2"),
        ('<div class="alert">Note $x^2$</div>', [r"\(x^2\)"], "Note"),
        (r"\\$500 and \$1,200", [], "$500 and $1,200"),
        (r"$\$500$ and $a_1 < b_1$, *so*", [r"\(\$500\)", r"\(a_1 < b_1\),"], "and so"),
        (r"$1 \text{ if $x>0$}$", [r"\(1 \text{ if $x>0$}\)"], ""),
        (r"\\(x_1\\) or \\[a_1\\]", [r"\(x_1\)", r"\[a_1\]"], "or"),
        ("Type ``` then $a*b*c$\n\n```text\n$d$\n```", [r"\(a*b*c\)"], "Type ``` then $d$"),
        ("    echo \\$HOME\n\n```text\n$x$", [], r"echo \$HOME $x$"),
        ("\\begin{align} opens.\n\n\\end{align}", [], r"\begin{align} opens. \end{align}"),
        (r"\`$x_1$\`", [r"\(x_1\)"], "` `"),
        ("Costs $5.\n\nOr $6.", [], "Costs $5. Or $6."),
        (
            "\\begin{align*}a &= b \\\\ c\\end{align*}",
            ["\\[\\begin{align*}a &= b \\\\ c\\end{align*}\\]"],
            "",
        ),
        ("`$a$` and\n\n```text\n$b$\n```\n\n    $c$", [], "$a$ and $b$ $c$"),
    ],
)
def test_what_is_maths_and_what_is_words(source, formulas, words):
    page = BeautifulSoup(markdown(source), "html.parser")
    assert [formula.extract().get_text() for formula in page.select(".math")] == formulas
    assert " ".join(page.get_text(" ").split()) == words


def test_dollars_in_an_attribute_stay_as_typed():
    page = BeautifulSoup(markdown('![the "$x$" axis](a.png?$top=1&$skip=2)'), "html.parser")
    assert page.img["alt"] == 'the "$x$" axis'
    assert page.img["src"] == "a.png?$top=1&$skip=2"


def test_a_latex_output_is_maths():
    output = new_output("display_data", {"text/latex": r"\[ a_1 * b \\[2pt] c * d \]"})
    page = BeautifulSoup(output_html(output, sliders=True), "html.parser")
    assert page.select_one(".math").get_text() == r"\[a_1 * b \\[2pt] c * d\]"


def test_a_display_wraps_between_its_terms_and_never_inside_a_bracket():
    tex = r"\begin{aligned} a &= -b + \left(c - d\right) && \text{by } x \\ &= e^{-x} \end{aligned}"
    shown = wrapping(tex).replace(r"\displaystyle ", "").replace(" ", "")
    assert shown == (
        r'<spanclass="row">\(a\)<wbr>\({}=-b\)<wbr>\({}+\left(c-d\right)\)'
        r'<spanclass="reason">by\(x\)</span></span><spanclass="row">\(=e^{-x}\)</span>'
    )
