"""A split table, on which the methods can be compared."""

from lecture_lib.project.comparison import COMPARED_ROWS, Comparison
from lecture_lib.project.examples import FEWEST_ROWS
from lecture_lib.project.split import Split
from lecture_lib.validation import whole_number


class Study(Split):
    """Predict the column `target` from the columns `features`. The arguments are `Split`'s."""

    def compare(self, rows: int = COMPARED_ROWS) -> Comparison:
        """Tune every method by cross-validation on at most so many of the training rows."""
        return Comparison(self, self.sample(whole_number("rows", rows, least=FEWEST_ROWS)))
