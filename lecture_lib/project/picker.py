"""Bringing a table into the notebook, and picking its columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from IPython.display import DisplayHandle, display

from lecture_lib.data import TableError
from lecture_lib.explorers.mechanism.mime import WIDGET
from lecture_lib.language import _
from lecture_lib.page import for_page
from lecture_lib.project.errors import StudyError
from lecture_lib.project.form import Form
from lecture_lib.project.guesses import likely_features, likely_target
from lecture_lib.project.report import Report, Reported
from lecture_lib.project.study import Study
from lecture_lib.project.table import Table


class Picker(Reported):
    """Shows an upload button, lists of columns and a preview. The arguments are as for `Study`."""

    def __init__(
        self,
        source: Any,
        target: str | None = None,
        features: Sequence[str] | str | None = None,
        *,
        classes: Sequence[Any] | None = None,
        **options: Any,
    ) -> None:
        self.form: Form | None = None
        self._preview: DisplayHandle | None = None
        self._source, self._options = source, options
        self._problem = ""
        self.table: Table | None = Table(source, **options)
        self.pick(target, features, classes)

    def pick(self, target: Any = None, features: Any = None, classes: Any = None) -> None:
        """Choose columns. Those that are not given are guessed."""
        table = self._table()
        self.target = likely_target(table) if target is None else str(target)
        if features is None:
            features = likely_features(table, self.target)
        self.features = [str(name) for name in np.atleast_1d(features)]
        self.classes = classes
        self._show_changes()

    def study(self, *, forecast: bool = False, seed: int = 0) -> Study:
        """The study of the table and columns as they now stand."""
        table, classes = self._table(), self.classes
        return Study(
            table, self.target, self.features, classes=classes, forecast=forecast, seed=seed
        )

    def receive(self, name: str, content: bytes) -> None:
        """Take an uploaded file in place of the table."""
        self._source, self._options = content, {"name": name}
        self.read_again()

    def read_again(self, **options: Any) -> None:
        """Read the same file with these options of `read_table`, such as decimal=","."""
        if self._source is None:
            raise StudyError(self._problem)
        try:
            self.table = Table(self._source, **self._options | options)
        except TableError as error:
            advice = _("To pass it, run picker.read_again({argument}) in a new cell.")
            given = [
                f"{name}={value!r}" for name, value in options.items() if name != error.argument
            ]
            arguments = ", ".join([*given, f"{error.argument}=…"])
            mend = advice.format(argument=arguments) if error.argument else ""
            self._fail(f"{error} {mend}".strip())
        else:
            if self.features and {self.target, *self.features} <= set(self.table.frame.columns):
                self._show_changes()  # the same table, mended, keeps its picks
            else:
                self.pick()

    def refuse(self, reason: str) -> None:
        """Say why a file did not arrive."""
        self._source = None
        self._fail(reason)

    def report(self) -> Report:
        if self.table is None:
            return Report(sentences=[self._problem])
        preview = self.table.report()
        try:
            task = self.study().task()
        except ValueError as error:
            task = str(error)
        return Report(preview.rows, [*preview.sentences, task])

    def _table(self) -> Table:
        if self.table is None:
            raise StudyError(self._problem)
        return self.table

    def _fail(self, problem: str) -> None:
        # The old table goes too, or the cells below would pass off its results as the new file's.
        self.table, self._problem = None, problem
        self._show_changes()

    def _show_changes(self) -> None:
        if self.form:
            self.form.follow()
        if self._preview:
            self._preview.update(self.report())

    def _ipython_display_(self) -> None:
        if not for_page():
            self.form = self.form or Form(self)
            display({WIDGET: self.form.box._repr_mimebundle_()[WIDGET]}, raw=True)
        # The preview is an ordinary output, so it is still there when the notebook is reopened.
        self._preview = self._preview or DisplayHandle()
        self._preview.display(self.report())
