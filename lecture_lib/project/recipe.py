"""The script that reproduces a result, written from the very objects that produced it."""

from html import escape
from pathlib import Path
from typing import Any

from sklearn import metrics

from lecture_lib import data
from lecture_lib.language import _
from lecture_lib.project.question import Question
from lecture_lib.project.report import NO_MATHS
from lecture_lib.project.rows import from_frame
from lecture_lib.project.source import Name, Writer
from lecture_lib.project.table import Table


class Code(str):
    """Python source, which a notebook shows as it is."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f'<pre class="{NO_MATHS}">{escape(self)}</pre>'


def recipe(study: Question, model: Any, fitted_rows: int, scored_rows: int) -> Code:
    write = Writer()
    groups = f", groups=X[{study.by!r}]" if study.by else ""
    body = [
        *_reading(study.table, write),
        f"X, y = {write.call(study.examples.select, Name('table'))}",
        f"splitter = {write.value(study.splitter)}",
        f"train, test = next(splitter.split(X, y{groups}))",
    ]
    for part, count in [("train", fitted_rows), ("test", scored_rows)]:
        if count < len(getattr(study, part)):
            body.append(f"{part} = {write.call(study.sampler(count), Name(part), Name('y'))}")
    if study.score.balanced:
        error = f"1 - {write.name(metrics.balanced_accuracy_score)}"
    else:
        error = write.name(
            metrics.zero_one_loss if study.classes else metrics.root_mean_squared_error
        )
    body += [
        f"model = {write.value(model)}",
        "model.fit(X.iloc[train], y[train])",
        f"error = {error}(y[test], model.predict(X.iloc[test]))",
        "print(error)",
    ]
    return Code("\n".join([*write.imports(), "", *body]))


def _reading(table: Table, write: Writer) -> list[str]:
    options = {key: value for key, value in table.options.items() if key != "name"}
    if table.path is None:
        copy = write.call(from_frame, Name("table"), **options)
        return ["# " + _("First give your DataFrame the name table."), f"table = {copy}"]
    path: str = table.path
    if table.bundled:
        path = Name(f"{write.package('data')}.table_path({Path(path).stem!r})")
    uploaded = ["# " + _("First put your file in this notebook's folder.")]
    reading = f"table = {write.call(data.read_table, path, **options)}"
    return [*(uploaded if "name" in table.options else []), reading]
