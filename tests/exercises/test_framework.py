"""The checks, hints and feedback, on exercises made for the purpose."""

from fractions import Fraction
from types import ModuleType

import nbformat
import numpy as np
import pytest
from markdown_it import MarkdownIt
from nbclient import NotebookClient

from lecture_lib.exercises import AnswerExercise, FunctionExercise, Mistake, tally

HELP = {"hints": ["First nudge.", "Second nudge."], "explanation": "Worked out."}


def bump(x, tau):
    return np.exp(-(x**2) / (2 * tau**2))


@pytest.fixture
def weights():
    return FunctionExercise(
        reference=bump,
        inputs=[(np.array([0.0, 1.0]), 1.0), (np.array([0.5, 1.0, 2.0]), 0.5)],
        mistakes=[Mistake(lambda x, tau: bump(x, tau**0.5), "Square tau.")],
        **HELP,
    )


def answer(value, **options):
    return AnswerExercise(kind="predict", answer=value, **HELP, **options)


def test_another_correct_solution_passes_and_can_drive_an_explorer(weights):
    def mine(points, width):
        return [np.e ** (-0.5 * (point / width) ** 2) for point in points]

    assert weights.check(mine).passed
    assert weights.or_solution(mine) is mine
    assert weights.or_solution(lambda x, tau: x) is bump


def test_a_mistake_is_named_however_it_is_written(weights):
    feedback = weights.check(lambda x, tau: np.exp(-x * x / tau / 2))
    assert "Square tau." in feedback.message
    assert "tau = 0.5" in feedback.details


def test_an_unlisted_mistake_shows_the_input_and_both_results(weights):
    feedback = weights.check(lambda x, tau: x + 7)
    assert not feedback
    for text in ("x = [0, 1]", "[1, 0.606531]", "[7, 8]"):
        assert text in repr(feedback)


def test_a_wrong_result_on_a_small_input_is_shown_before_an_error_on_a_larger(weights):
    assert "x = [0, 1]" in weights.check(lambda x, tau: x + np.ones(2)).details


def documented_blank(x, tau):
    """Return the weights."""
    ...


def half_blank(x, tau):
    distance = ...
    return distance / tau


def forgets_to_return(x, tau):
    bump(x, tau)


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        (documented_blank, "Not attempted"),
        (half_blank, "Not attempted"),
        (lambda x, tau: ..., "Not attempted"),
        (forgets_to_return, "`return`"),
        (lambda x, tau: bump(x, tau)[:, None], "shape (2,), but it has shape (2, 1)"),
        (lambda x, tau: 1.0, "it is one number"),
        (lambda x, tau: ["1", "0.6"], "real number"),
        (lambda x, tau: [1, [2, 3]], "real number"),
        (lambda x, tau: bump(x, tau) + 1j, "real number"),
        (lambda x, tau: x / 0, "another result"),
        (lambda x: x, "stopped with an error"),
        (np.zeros(2), "the function itself"),
    ],
)
def test_what_is_said_of_a_function(weights, attempt, said):
    feedback = weights.check(attempt)
    assert not feedback.passed
    assert said in feedback.message


def test_an_attempt_cannot_spoil_the_inputs(weights):
    def in_place(x, tau):
        x /= tau
        return np.exp(-(x**2) / 2)

    assert weights.check(in_place).passed
    assert list(weights.inputs[1][0]) == [0.5, 1.0, 2.0]


def test_a_custom_comparison_accepts_any_right_result():
    root = FunctionExercise(
        reference=np.emath.sqrt,
        inputs=[(4.0,), (9.0,)],
        accept=lambda actual, expected, x: np.isclose(actual**2, x),
        refusal="Its square is not x.",
        **HELP,
    )
    assert root.check(lambda x: -(x**0.5)).passed
    refused = root.check(lambda x: x / 2)
    assert not refused.passed
    assert "Its square is not x." in refused.message
    assert "Expected" not in refused.details
    assert "real number" in root.check(lambda x: "two").message


@pytest.mark.parametrize(
    ("expected", "attempt", "passes"),
    [
        (0.60653, 0.607, True),
        (0.60653, 0.6, False),
        (0.5, Fraction(1, 2), True),
        (3.7e-6, 0, False),
        (0.0, 1e-12, True),
        (1.0, float("nan"), False),
        (5050, 5051, False),
        (5050, 5050.0, True),
        (3, "3", False),
        (3, None, False),
        ("b", " B ", True),
        ("b", np.array([1, 2]), False),
        (np.array([0.5, 0.0]), (0.5, 1e-9), True),
        (np.array([1000.0, 1.0]), [1000, 4], False),
        ((4950, 100), (4951, 100), False),
        ((np.array([1, -1]), -1.0), ([1, -1], -1), True),
        ((np.array([1, -1]), -1.0), [1, -1, -1], False),
        (np.array([0.5, 1, -2]), (np.array([0.5, 1]), -2), True),
        ({2, 4, 5}, (5, 4, 2), True),
        ({2, 4, 5}, {2, 4, 5}, True),
        ({2, 4, 5}, (2, 4), False),
        ((2, 1, 3), {1, 2, 3}, False),
    ],
)
def test_which_answers_pass(expected, attempt, passes):
    assert answer(expected).check(attempt).passed is passes


def test_a_task_that_asks_for_three_decimals_gets_them():
    weight = answer(np.exp(-2), decimals=3)
    assert [bool(weight.check(x)) for x in (0.135, 0.13534, 0.136, 0.14)] == [1, 1, 0, 0]
    assert answer(8.15 / 6 + 0.0004, decimals=3).check(1.358).passed  # cut off, not rounded
    assert "more digits" in weight.check(0.14).message
    assert "more digits" not in weight.check(0.2).message


def test_rounding_error_in_a_reference_does_not_fail_an_exact_zero():
    residual = FunctionExercise(reference=lambda x: x + 0.2 - 0.3, inputs=[(0.1,)], **HELP)
    assert residual.check(lambda x: 0.0).passed


def test_what_is_said_of_an_answer():
    choice = answer("b", choices="abc", mistakes=[Mistake("a", "Too wide.")])
    assert "Too wide." in choice.check("A").message
    assert "`'a'`, `'b'`, `'c'`" in choice.check("z").message
    assert "take a hint" in choice.check("c").message
    assert "Not attempted" in answer((1, 2)).check((1, ...)).message
    assert answer((1, 2)).check(1, 2).passed
    assert "no quotes" in answer(2, choices=[1, 2]).check("2").message
    assert "3" not in answer({2, 4, 5}).check(1).message
    assert "more to find" in answer({2, 4, 5}).check(2).message
    assert "2 values" in answer((np.ones(2), 1.0)).check(np.ones(2)).message


def test_hints_come_one_at_a_time_and_then_point_to_the_solution(weights):
    first, second, after = (repr(weights.hint()) for _ in range(3))
    assert "First" in first and "Second" not in first
    assert "Second" in second and "First" not in second
    assert "solution()" in after and "Worked out." not in after
    assert "def bump(x, tau):\n    return np.exp(" in repr(weights.solution())


def test_a_blank_carries_its_help_to_a_page(weights, monkeypatch):
    monkeypatch.setenv("LECTURE_PAGE", "1")
    part = weights.check(...).part
    assert [hint for _title, hint in part["hints"]] == list(weights.hints)
    assert part["solution"] == weights.solution().message


def test_the_tally_counts_the_last_verdict_of_each_exercise():
    topic = ModuleType("topic")
    for name in "abc":
        setattr(topic, name, AnswerExercise(kind="derive", answer=2, hints=[], explanation=""))
    topic.a.check(2), topic.b.check(2), topic.b.check(3)
    assert "1 of 3" in tally(topic).message
    topic.b.check(2), topic.c.check(2)
    assert tally(topic).passed


def test_the_students_text_stays_text(weights):
    text = "\n```\n<b>bold</b> **strong**\n````\n<b>"

    def raises(x, tau):
        raise ValueError(text)

    for feedback in (weights.check(raises), answer("a").check(text)):
        html = MarkdownIt().render(feedback._repr_markdown_())
        assert "<b>" not in html
        assert "&lt;b&gt;bold&lt;/b&gt; **strong**" in html


def test_feedback_holds_no_memory_address(weights):
    assert "0x" not in repr(weights.check(lambda x, tau: (value for value in x)))


@pytest.mark.slow
def test_an_error_points_at_the_students_line_in_a_kernel():
    sources = [
        "import numpy as np\n"
        "from lecture_lib.exercises import FunctionExercise\n"
        "same = FunctionExercise(reference=lambda x: x, inputs=[(0.0,)], hints=[], explanation='')",
        "def mine(x):\n    A = np.full((2, 2), x)\n    return np.linalg.inv(A)",
        "same.check(mine)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    shown = notebook.cells[-1].outputs[0].data["text/markdown"]
    assert "Line 3 of the cell, in mine:\n    return np.linalg.inv(A)\nLinAlgError" in shown
