"""The features, and the steps that turn them into the numbers that a model is given."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from lecture_lib.language import _
from lecture_lib.project import dates
from lecture_lib.project.columns import is_category, is_date, names_the_rows
from lecture_lib.project.errors import StudyError
from lecture_lib.project.names import listed, short, short_apart
from lecture_lib.project.rows import known, tidy

MOST_FEATURES = 1_000
MOST_CATEGORIES = 50  # of one feature; the rarest share a column
MOST_WIDTH = 2_000  # columns, once each category has one


class Features:
    """`names` are the columns of X that can tell rows apart, and `tidied` holds their values."""

    def __init__(self, X: pd.DataFrame) -> None:
        gaps = ~known(X)
        distinct = X.mask(gaps).nunique()
        # A gap in a column of categories is a category, so it sets its rows apart.
        distinct += [is_category(column) and gaps[name].any() for name, column in X.items()]
        self.constant = [name for name in X if distinct[name] < 2]
        self.unique = [name for name in X if distinct[name] > 1 and names_the_rows(X[name])]
        self.names = [name for name in X if name not in {*self.constant, *self.unique}]
        if not self.names:
            raise StudyError(" ".join([*self._left_out(), _("Pick another feature.")]))
        self.categories = [name for name in self.names if is_category(X[name])]
        self.numbers = [name for name in self.names if name not in self.categories]
        self.origins = {name: dates.origin_of(X[name]) for name in self.numbers if is_date(X[name])}
        self.gaps = {name: int(count) for name, count in gaps[self.names].sum().items() if count}
        self.width = len(self.numbers) + int(
            distinct[self.categories].clip(0, MOST_CATEGORIES).sum()
        )
        if self.width > MOST_WIDTH:
            message = _(
                "With a column for each category there are {count:,}, and the limit is {most:,}. "
                "Pick fewer features."
            )
            raise StudyError(message.format(count=self.width, most=MOST_WIDTH))
        kinds = {"numbers": self.numbers, "categories": self.categories, "origins": self.origins}
        self._kinds = {kind: names for kind, names in kinds.items() if names}
        self.tidied = self._tidier().transform(X)
        plain = all(isinstance(t, np.dtype) and t.kind in "iuf" for t in X.dtypes[self.names])
        self._tidy_already = plain and not self.gaps

    def steps(self, scaled: bool) -> list[Any]:
        """The start of a pipeline that takes rows of the table."""
        return [*([] if self._tidy_already else [self._tidier()]), self.encoder(scaled)]

    def encoder(self, scaled: bool) -> ColumnTransformer:
        """All that learns from rows: the medians, the means and spreads, and the categories."""
        steps = [StandardScaler()] if scaled else []
        if not self.gaps.keys().isdisjoint(self.numbers):
            steps.insert(0, SimpleImputer(strategy="median", keep_empty_features=True))
        for_numbers = make_pipeline(*steps) if len(steps) > 1 else [*steps, "passthrough"][0]
        one_hot = OneHotEncoder(
            handle_unknown="infrequent_if_exist",
            max_categories=MOST_CATEGORIES,
            sparse_output=False,
        )
        parts = [("numbers", for_numbers, self.numbers), ("categories", one_hot, self.categories)]
        return ColumnTransformer([part for part in parts if part[2]])

    def notes(self) -> list[str]:
        sentences = self._left_out()
        if self.categories:
            said = _("Each category of {names} becomes a feature that is 0 or 1.")
            sentences.append(said.format(names=listed(self.categories)))
        for kind, said in [
            (
                self.numbers,
                _("Missing numbers are filled with the median of the rows being fitted: {names}."),
            ),
            (self.categories, _("A missing category counts as one more category: {names}.")),
        ]:
            if names := [name for name in kind if name in self.gaps]:
                sentences.append(said.format(names=listed(names, [self.gaps[n] for n in names])))
        return sentences

    def drawable(self) -> list[str]:
        """The features, with first those that spread best along an axis."""
        return sorted(
            self.names, key=lambda n: n in self.categories or self.tidied[n].nunique() == 2
        )

    def labels(self, names: list[str]) -> tuple[str, ...]:
        """For the axes of a figure."""
        cut = short_apart(names, 40 if len(names) == 1 else 28)
        return tuple(
            dates.with_unit(short(name, 24), self.origins[name]) if name in self.origins else label
            for name, label in zip(names, cut, strict=True)
        )

    def _tidier(self) -> FunctionTransformer:
        return FunctionTransformer(tidy, kw_args=self._kinds)

    def _left_out(self) -> list[str]:
        reasons = [
            (self.constant, _("Left out for being the same in every usable row: {names}.")),
            (self.unique, _("Left out for being text that differs in most rows: {names}.")),
        ]
        return [said.format(names=listed(names)) for names, said in reasons if names]
