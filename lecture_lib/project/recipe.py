"""The few lines of code that reproduce a result. Whatever the reader named goes through `repr`."""

import inspect
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import Any

from sklearn.pipeline import Pipeline

from lecture_lib.language import _
from lecture_lib.project.examples import Examples
from lecture_lib.project.report import NO_MATHS
from lecture_lib.project.split import Split
from lecture_lib.project.table import Table

Imports = defaultdict[str, set[str]]  # the names that the script needs, by module


class Code(str):
    """Python source, which a notebook shows as it is."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f'<pre class="{NO_MATHS}">{escape(self)}</pre>'


def recipe(study: Split, model: Any, fitted_rows: int, scored_rows: int) -> Code:
    needs: Imports = defaultdict(set)
    metric = "zero_one_loss" if study.classes else "root_mean_squared_error"
    needs["sklearn.metrics"].add(metric)
    body = [
        *_reading(study.table, needs),
        *_cleaning(study.examples, needs),
        _splitting(study, needs),
        *_sampling(study, "train", fitted_rows, needs),
        *_sampling(study, "test", scored_rows, needs),
        f"model = {_source(model, needs)}",
        "model.fit(X[train], y[train])",
        f"error = {metric}(y[test], model.predict(X[test]))",
        "print(error)",
    ]
    imports = [
        f"from {module} import {', '.join(sorted(needs[module]))}" for module in sorted(needs)
    ]
    return Code("\n".join(["import numpy as np", *imports, "", *body]))


def _reading(table: Table, needs: Imports) -> list[str]:
    if table.path is None:
        lines = ["# " + _("First give your DataFrame the name table.")]
        if table.renamed:
            lines.append("table = table.set_axis([str(name) for name in table.columns], axis=1)")
        return lines
    needs["lecture_lib"].add("read_table")
    path = repr(table.path)
    if table.bundled:
        needs["lecture_lib"].add("data")
        path = f"data.table_path({Path(table.path).stem!r})"
    options = "".join(f", {k}={value!r}" for k, value in table.options.items() if k != "name")
    uploaded = ["# " + _("First put your file in this notebook's folder.")]
    return [*(uploaded if "name" in table.options else []), f"table = read_table({path}{options})"]


def _cleaning(examples: Examples, needs: Imports) -> list[str]:
    lines = [
        f"features, target = {examples.features!r}, {examples.target!r}",
        "rows = table[[*features, target]].dropna()",
    ]
    if examples.infinite:
        lines.append("rows = rows[~rows.isin([np.inf, -np.inf]).any(axis=1)]")
    if examples.other_classes:
        lines.append(f"rows = rows[rows[target].isin({examples.classes!r})]")
    for name, origin in examples.origins.items():
        needs["lecture_lib.project"].add("days_since" if origin else "years")
        column = f"rows[{name!r}]"
        number = f"days_since({column}, {origin!r})" if origin else f"years({column})"
        lines.append(f"rows = rows.assign(**{{{name!r}: {number}}})")
    y = "rows[target].to_numpy(float)"
    if examples.classes:
        y = f"(rows[target] == {examples.classes[1]!r}).to_numpy(bool)"
    return [*lines, f"X, y = rows[features].to_numpy(float), {y}"]


def _splitting(study: Split, needs: Imports) -> str:
    needs["sklearn.model_selection"].add("train_test_split")
    order, how = "np.arange(len(y))", f"random_state={study.seed}"
    if study.forecast:
        order, how = f"np.argsort(X[:, {study.time}], kind='stable')", "shuffle=False"
    if study.stratified:
        how += ", stratify=y"
    return f"train, test = train_test_split({order}, test_size={study.test_share}, {how})"


def _sampling(study: Split, part: str, count: int, needs: Imports) -> list[str]:
    if count == len(getattr(study, part)):
        return []
    needs["sklearn.utils"].add("resample")
    how = f"n_samples={count}, replace=False, random_state={study.seed}"
    if study.classes:
        how += f", stratify=y[{part}]"
    return [f"{part} = {part}[np.sort(resample(np.arange(len({part})), {how}))]"]


def _source(value: Any, needs: Imports) -> str:
    """An expression that makes this model, with the settings that are not the defaults."""
    if isinstance(value, Pipeline):
        needs["sklearn.pipeline"].add("make_pipeline")
        return f"make_pipeline({', '.join(_source(step, needs) for __, step in value.steps)})"
    if not hasattr(value, "get_params"):
        return repr(value)
    kind = type(value)
    package, part = kind.__module__.split(".")[:2]
    needs[package if package == "lecture_lib" else f"{package}.{part}"].add(kind.__name__)
    settings = [
        f"{name}={_source(getattr(value, name), needs)}"
        for name, parameter in inspect.signature(kind).parameters.items()
        if getattr(value, name) != parameter.default
    ]
    return f"{kind.__name__}({', '.join(settings)})"
