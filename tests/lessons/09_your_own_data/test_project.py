"""What lesson 9's figures draw, and what its text says about its results."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression
from sklearn.metrics import balanced_accuracy_score, confusion_matrix, root_mean_squared_error
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from lecture_lib import data
from lecture_lib.course.lessons import lesson_folder, read
from lecture_lib.data.sources import MAX_BYTES
from lecture_lib.exercises import project as exercises
from lecture_lib.figures import project as figures
from lecture_lib.project import Study
from lecture_lib.project.columns import FEWEST_ROWS
from lecture_lib.project.scores import RARE
from lecture_lib.project.upload import UPLOAD_BYTES
from tests.support.drawn import drawn, explorer_key, keyed, on_axes
from tests.support.pace import core_and_whole
from tests.support.prose import Spelled, assert_states, names_after, numbers_in, run
from tests.support.shading import (
    FITTED_KEY,
    assert_explorer_shaded,
    ticks,
)

states = partial(assert_states, "09")
AMES = pd.read_csv(data.table_path("ames"))
AREA, PRICE = AMES[["Gr_Liv_Area"]].to_numpy(float), AMES["Sale_Price"].to_numpy(float)


@pytest.fixture(scope="module")
def houses():
    return Study(data.table_path("ames"), "Sale_Price", "Gr_Liv_Area").compare()


def errors(model, X, y, splits):
    return np.array(
        [
            root_mean_squared_error(y[check], model.fit(X[fit], y[fit]).predict(X[check]))
            for fit, check in splits
        ]
    )


def kernel_ridge(ridge, **kernel):
    centred = TransformedTargetRegressor(
        KernelRidge(alpha=ridge, **kernel), transformer=StandardScaler(with_std=False)
    )
    return make_pipeline(StandardScaler(), centred)


def polynomial(degree):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())


def dollars(amount, decimals):
    return f"{round(amount, decimals):,.0f}"


def test_the_limits_in_the_text():
    states("intro", Spelled(FEWEST_ROWS))
    upload = f"{UPLOAD_BYTES / 1e6:g} MB"
    states("bring-how", upload, f"{MAX_BYTES / 1000000.0:g}", upload)
    core, whole = core_and_whole(read(lesson_folder() / "09-your-own-data.ipynb"))
    assert_allclose(numbers_in("09", "time"), [core, whole], atol=5)
    states("compare-how", 99, 100, f"{1 - 99 / 100:.0%}")


def test_the_first_picture_shows_the_training_houses(houses):
    ax, train = houses.study.picture().ax, houses.study.train
    assert_allclose(on_axes(ax)["points"].T, [AREA[train, 0], PRICE[train]])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Gr_Liv_Area", "Sale_Price")


def test_the_comparison_of_the_houses(houses):
    peers = {
        "Baseline: the mean": DummyRegressor(),
        "Line": LinearRegression(),
        "Polynomial": polynomial(**houses.best["polynomial"].setting),
        "Kernel ridge": kernel_ridge(kernel="rbf", **houses.best["kernel ridge"].setting),
    }
    folds = {name: errors(peer, AREA, PRICE, houses.folds) for name, peer in peers.items()}
    folds["Locally weighted"] = houses.best["local"].errors
    picture = houses.picture()
    shown, rows = on_axes(picture.ax), ticks(picture.ax.yaxis)
    for name, row in rows.items():
        assert_allclose(shown[f"folds {row}"][:, 0], folds[name])
        assert_allclose(shown[f"folds {row}"][:, 1], row, atol=0.4)
        assert_allclose(shown[f"mean {row}"], [[folds[name].mean(), row]])
    lowest = folds["Kernel ridge"]
    assert_allclose(shown["good enough"][:, 0], lowest.mean() + stats.sem(lowest))
    assert keyed(picture.figure) == {
        "One fold": {f"folds {row}" for row in range(5)},
        "Mean": {f"mean {row}" for row in range(5)},
        "Lowest mean + standard error": {"good enough"},
    }

    baseline, *means = (each.mean() for each in folds.values())
    assert lowest.mean() == min(means)
    assert (houses.lowest.method.key, houses.choice) == ("kernel ridge", "line")
    states(
        "compare-meaning",
        dollars(baseline, -3),
        dollars(folds["Line"].mean(), -3),
        Spelled(len(lowest)),
        len(lowest),
        dollars(stats.sem(lowest), -2),
        Spelled(len(means)),
        math.ceil(np.ptp(means) / 100) * 100,
    )
    states("split-figure-title", Spelled(len(lowest)))


def test_the_test_of_the_houses(houses):
    study, result = houses.study, houses.test()
    (line,), (baseline,) = (
        errors(peer, AREA, PRICE, [(study.train, study.test)])
        for peer in (LinearRegression(), DummyRegressor())
    )
    assert_allclose([result.error, result.baseline_error], [line, baseline])
    states("split-why", Spelled(5))
    assert len(study.test) == len(PRICE) / 5
    states("test-meaning", len(study.test), dollars(line, -2), dollars(baseline, -2))
    assert result.error > max(t.error for key, t in houses.best.items() if key != "baseline")
    misses = result.predicted - result.truth
    cheap, dear = np.split(misses[np.argsort(result.truth)], [30, -30])[::2]
    assert cheap.mean() > 0 > dear.mean()
    assert AREA[study.test[misses.argmax()]] > np.percentile(AREA, 99.9)
    assert np.sort(misses**2)[-5:].sum() > 0.2 * np.sum(misses**2)
    assert study.y[study.test].std() > study.y[houses.rows].std()


def test_the_explorers_errors_are_level_beyond_the_line(houses):
    explorer = houses.explorer()
    held_out = drawn(explorer)["held out"][:, 1]
    assert np.ptp(held_out[1:]) < 0.05 * held_out[1] < 0.1 * (held_out[0] - held_out[1])
    assert len(explorer.held_out) == len(explorer.y) // 3
    states("explore-meaning", Spelled(3))


def test_a_second_feature():
    features = ["Gr_Liv_Area", "Year_Built"]
    comparison = Study(data.table_path("ames"), "Sale_Price", features).compare()
    chosen = comparison.best[comparison.choice]
    peer = kernel_ridge(kernel="poly", gamma=1 / 2, **chosen.setting)
    folds = errors(peer, AMES[features].to_numpy(float), PRICE, comparison.folds)
    assert_allclose(chosen.errors, folds)
    states("explore-meaning", 1, 1, dollars(folds.mean(), -3))


def test_the_leak_is_far_from_chance_and_the_pipeline_is_not(capsys):
    names = {"np": np}
    run("09", names, "leak", "no-leak")
    leaky, honest = (int(line[7:-1]) for line in capsys.readouterr().out.splitlines())
    (tosses, columns), kept = names["noise"].shape, names["best_ten"].shape[1]
    standard_error = 50 / tosses**0.5
    assert abs(honest - 50) < 2 * standard_error < (50 - leaky) / 2
    states("leakage", tosses, columns, kept)
    states("leak-meaning", 50, columns, tosses, tosses)
    states("leak-kinds", 50, tosses, round(standard_error))


def test_filling_gaps_is_easier_than_forecasting():
    between, after = (
        Study(data.table_path("co2"), "co2_ppm", "month", forecast=forecast).compare().test()
        for forecast in (False, True)
    )
    assert (between.trial.method.key, after.trial.method.key) == ("kernel ridge", "polynomial")
    peers = kernel_ridge(kernel="rbf", **between.trial.setting), polynomial(**after.trial.setting)
    for result, peer in zip((between, after), peers, strict=True):
        study = result.study
        assert_allclose(
            errors(peer, study.features.tidied.to_numpy(), study.y, [(study.train, study.test)]),
            result.error,
        )
    states("dates-meaning", f"{between.error:.1f}", Spelled(10))
    assert after.error > 10 * between.error

    past, future = np.split(after.study.y, [len(after.study.train)])
    repeats = np.full(len(future), past[-1]), np.resize(past[-12:], len(future))
    last, season = (root_mean_squared_error(future, each) for each in repeats)
    assert after.baseline_error == pytest.approx(last)
    states("forecast-meaning", *(f"{error:.1f}" for error in (last, season, after.error)))
    assert np.polyfit(range(len(future)), after.predicted - future, 1)[0] > 0


def test_the_diagram_validates_each_part_once_and_tests_last():
    ax = run("09", {"figures": figures}, "split-figure").ax
    bars = on_axes(ax)
    assert [bars[f"validate {row}"].get_x() for row in range(5)] == pytest.approx(
        [0, 16, 32, 48, 64]
    )
    assert [name for name in bars if name.startswith("test")] == ["test 5"]
    assert bars["test 5"].get_width() == pytest.approx(100 * Study.test_share)
    assert ticks(ax.yaxis) == {f"Fold {row + 1}": row for row in range(5)} | {"Finally": 5}
    for row in range(6):
        blocks = [bar for bar in ax.patches if bar.get_center()[1] == pytest.approx(row)]
        edges = np.cumsum([0, *(bar.get_width() for bar in blocks)])
        assert_allclose(edges, [*(bar.get_x() for bar in blocks), 100])
    for bar, text in zip(ax.patches, ax.texts, strict=True):
        assert_allclose(text.get_position(), bar.get_center(), atol=1e-9)
        assert bar.get_gid() == f"{text.get_text()} {text.get_position()[1]}"


def test_words_and_gaps():
    imports = {"make_pipeline": make_pipeline, "cross_val_score": cross_val_score}
    names = names_after(
        "09", "setup", "mass", "mass-compare", "pipeline-imports", "pipeline", **imports
    )
    assert_allclose(names["errors"], names["weighed"].best["line"].errors)
    table = pd.read_csv(names["penguins"]).dropna(subset="body_mass_g")
    adelie, chinstrap, gentoo = table.groupby("species").body_mass_g.mean()
    assert abs(chinstrap - adelie) < 0.05 * (gentoo - adelie)
    states("gaps", 1, Spelled(table.sex.isna().sum()))
    alone = Study(table, "body_mass_g", "flipper_length_mm").compare()
    states("mass-meaning", round(alone.lowest.error), round(names["weighed"].lowest.error))


def written_counts(picture):
    counts = [int(text.get_text()) for text in picture.ax.texts]
    return np.reshape(counts, (math.isqrt(len(counts)), -1))


def svm_counts(study, **settings):
    """The confusion matrix of a scaled linear SVM."""
    model = make_pipeline(StandardScaler(), SVC(kernel="linear", **settings))
    model.fit(study.X.iloc[study.train], study.y[study.train])
    return confusion_matrix(study.y[study.test], model.predict(study.X.iloc[study.test]))


def test_the_species():
    names = names_after("09", "setup", "mass", "penguins", "penguins-compare")
    study, comparison = names["birds"], names["svms"]
    assert comparison.choice == "linear"
    assert (
        max(comparison.best[key].error for key in ("gaussian", "polynomial"))
        < comparison.good_enough
    )
    X, y, picture = study.X.to_numpy()[study.train], study.y[study.train], study.picture()
    assert keyed(picture.figure) == {name: {f"class {name}"} for name in set(y)}
    for name in set(y):
        assert_allclose(on_axes(picture.ax)[f"class {name}"], X[y == name])

    counts = svm_counts(study, **comparison.best["linear"].setting)
    assert_allclose(written_counts(run("09", names, "penguins-test")), counts)
    total, wrong = counts.sum(), counts.sum() - counts.trace()
    states("penguins-test-meaning", total, 100 // total, wrong, total, f"{wrong / total:.1%}")

    explorer = run("09", names, "penguins-explore")
    training = X[y != "Gentoo"], np.where(y[y != "Gentoo"] == "Adelie", -1, 1)
    for gamma in (explorer.values["gamma"], 100):
        explorer.set(gamma=gamma)
        svc = SVC(gamma=gamma, C=explorer.values["C"], tol=1e-7)
        f = make_pipeline(StandardScaler(), svc).fit(*training).decision_function(training[0])
        assert_explorer_shaded(explorer, *training, f)
        mistakes = explorer.readout.numbers["Training mistakes"]
        assert mistakes == f"{np.sum(f * training[1] < 0)} of 175"
    assert mistakes == "0 of 175"
    assert explorer_key(explorer) == {"Adelie": {"class -1"}, "Chinstrap": {"class 1"}} | FITTED_KEY
    states("penguins-meaning", gamma)


def test_the_rare_class():
    names = names_after("09", "setup")
    plain, weighted = (
        written_counts(run("09", names, cell)) for cell in ("rare-plain", "rare-balanced")
    )
    assert_allclose(plain, svm_counts(names["plain"], C=0.01))
    assert_allclose(weighted, svm_counts(names["weighted"], C=0.01, class_weight="balanced"))
    assert not plain[:, 0].any()
    rare = plain[0].sum()
    states("rare", f"{np.mean(AMES.Central_Air == 'N'):.0%}")
    states("rare-why", f"{rare / plain.sum():.1%}", rare, 50, Spelled(RARE))
    balanced = 1 - np.mean(weighted.diagonal() / weighted.sum(axis=1))
    states("rare-meaning", weighted[0, 0], rare, 50, f"{balanced:.0%}", weighted[1, 0])
    assert weighted.trace() < plain.trace()


def test_patients_are_recognised_unless_they_are_kept_together(capsys):
    names = names_after("09", "setup", "visits", "groups-compare")
    leaky, honest = (int(line.split()[-1][:-1]) for line in capsys.readouterr().out.splitlines())
    assert leaky < 5 < 30 < honest < 70
    sizes = names["visits"].groupby("patient").size()
    states("groups", len(sizes), sizes.max(), 50)
    states("groups-meaning", len(set(names["patient"][names["clinic"].test])))


def test_the_exercises_answer_their_tasks():
    methods, means, spreads = np.reshape(numbers_in("09", "choice-task")[-12:], (4, 3)).T
    limit = (means + spreads)[means.argmin()]
    assert exercises.simplest_good_enough.answer == methods[means <= limit][0]

    people, ill, missed, alarms = map(int, numbers_in("09", "balanced-task")[:4])
    truth = np.arange(people) < ill
    called = np.roll(np.arange(people) < ill - missed + alarms, missed)
    assert exercises.balanced_error.answer == pytest.approx(
        1 - balanced_accuracy_score(truth, called)
    )

    for fit, new in exercises.prepare_rows.inputs:
        steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(fit[:, None])
        assert_allclose(exercises.prepare(fit, new), steps.transform(new[:, None])[:, 0])
