"""What a student might type into each exercise of a lesson's page, and what the notebook says."""

import ast
import importlib
import inspect
import re
from functools import cache

import numpy as np
from bs4 import BeautifulSoup

from lecture_lib.exercises import AnswerExercise, DerivationExercise
from lecture_lib.language import library_words
from lecture_lib.publish.prose import markdown

ANSWER = """async (form, typed) => {
    const answered = new Promise(done => form.addEventListener("lecture-verdict", done));
    if (form.elements.answer) form.elements.answer.value = typed;
    form.requestSubmit([...form.querySelectorAll("button")].find(button => button.value === typed));
    await answered;
    const words = form.querySelector(".verdict").cloneNode(true);
    words.querySelectorAll(".math").forEach(formula => formula.remove());
    return { passed: form.classList.contains("passed"), words: words.textContent };
}"""


def squeezed(words):
    return re.sub(r"\s", "", words)


def without_maths(message):
    page = BeautifulSoup(markdown(message), "html.parser")
    for formula in page.select(".math"):
        formula.extract()
    return page.get_text()


def attempts(cells, language):
    """The cell, the text typed, whether it passes, and words that the verdict must hold."""
    code = [cell for cell in cells if cell.cell_type == "code"]
    topic = re.search(r"exercises import (\w+) as exercises", "\n".join(c.source for c in code))
    for cell in code:
        if found := re.search(r"exercises\.(\w+)\.(?:box\(|check\((\w*))", cell.source):
            module = importlib.import_module(f"lecture_lib.exercises.{topic[1]}")
            for typed, passed, message in attempts_at(getattr(module, found[1]), module, found):
                translated = library_words(language).get(message, message)
                # A message that is put together from parts is compared in English only.
                is_known = language == "en" or translated != message
                yield cell.id, typed, passed, without_maths(translated) if is_known else ""


def attempts_at(exercise, module, call):
    """The solution comes last, so that the lesson ends up done."""
    if isinstance(exercise, AnswerExercise):
        for value in answers(exercise):
            feedback = exercise.check(value)
            named = [m.message for m in exercise.mistakes if m.message in feedback.message]
            yield typed_out(value), feedback.passed, (named or [feedback.message])[0]
    elif isinstance(exercise, DerivationExercise):
        for mistake in exercise.mistakes:
            yield f"{exercise.relation} {mistake.attempt}", False, mistake.message
        yield exercise.working, True, "**Correct.**"
    else:
        for number, mistake in enumerate(exercise.mistakes):
            wrong = f"from {module.__name__} import {call[1]} as it\n"
            yield f"{wrong}{call[2]} = it.mistakes[{number}].attempt", False, mistake.message
        reference = exercise.reference
        pasted = ast.unparse(ast.parse(inspect.getsource(reference)))
        yield f"{pasted}\n{call[2]} = {reference.__name__}", True, "**Correct.**"


@cache
def answers(exercise):
    """Its choices, or its mistakes and seeded answers at every distance from them and the key."""
    if exercise.choices:
        return [*exercise.choices, exercise.answer]
    known = [*(mistake.attempt for mistake in exercise.mistakes), exercise.answer]
    if isinstance(exercise.answer, set):
        return [{min(exercise.answer)}, {*exercise.answer, 99}, *known]
    if isinstance(exercise.answer, str):
        return ["?", *known]
    rng, near = np.random.default_rng(0), []
    for value in known:
        for size in (1e-4, 1e-3, 5e-3, 1e-2, 0.05, 0.5):
            moved = np.asarray(value, float) * (1 + size * rng.normal(size=np.shape(value)))
            near.append(tuple(moved) if isinstance(value, tuple) else moved[()])
    return near + known


def typed_out(value):
    if isinstance(value, str):
        return value
    numbers = sorted(value) if isinstance(value, set) else np.ravel(value).tolist()
    return ", ".join(map(str, numbers))
