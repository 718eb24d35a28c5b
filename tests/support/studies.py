"""Running the script that a study prints."""

import numpy as np
import pandas as pd
import pytest


def assert_reproduced(result, **given):
    exec(result.code(), given)
    assert given["error"] == pytest.approx(result.error, rel=1e-12)
    np.testing.assert_array_equal(given["train"], result.rows)
    X = result.study.X
    pd.testing.assert_frame_equal(given["X"], X)
    np.testing.assert_array_equal(given["model"].predict(X), result.model.predict(X))
