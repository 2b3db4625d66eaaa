"""pass@k beyond n, and the quality of questions: cases worked by hand, and SciPy."""

import duckdb
import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from support import Warehouse, write, write_csv

# How many questions have 0 to 4 correct of 4 samples.
HISTOGRAMS = {
    "uniform": (20, 20, 20, 20, 20),
    "skewed": (50, 20, 10, 10, 10),
    "none": (30, 0, 0, 0, 0),
    "split": (20, 0, 0, 0, 10),
    "all": (0, 10, 10, 10, 0),
}
FIVE_MODELS = ["01111", "00111", "00011", "00001", "11000", "00000"]
RNG = np.random.default_rng(8)
BOARD = RNG.binomial(4, expit(np.linspace(-2, 2, 24)[:, None] * np.r_[[-1] * 3, [1] * 47] + RNG.normal(0, 1, 50)))
# Few of the counts up to n occur, which is stored another way.
SPARSE = [0] * 5 + [1] * 3 + [40, 700]


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forecasts")
    counts = {name: [(4, c) for c in np.repeat(range(5), sizes)] for name, sizes in HISTOGRAMS.items()}
    counts |= {"uneven": [(4, 1), (5, 0)], "few": [(3, 1), (3, 0)], "sparse": [(1000, c) for c in SPARSE]}
    counts |= {f"random{i}": [(8, c) for c in RNG.binomial(8, RNG.beta(0.3, 1 + i, 40))] for i in range(10)}
    rows = [(run, run, i, *pair) for run, pairs in counts.items() for i, pair in enumerate(pairs)]
    rows += [(f"m{m}", "five", q, 1, marks[m]) for q, marks in enumerate(FIVE_MODELS) for m in range(5)]
    rows += [(f"m{m}", "board", q, 4, c) for (m, q), c in np.ndenumerate(BOARD)]
    write_csv(folder / "in" / "counts.csv", "run,benchmark,question,n,correct", rows)
    write(folder / "in" / "credit" / "b.csv", "question,score\n" + "a,0.5\na,1\nb,0\nb,0\n" * 2)
    write(folder / "in" / "printed.csv", "model,benchmark,metric,value\nprinted,b,pass@1,0.4\n")
    return Warehouse(folder / "warehouse").build(folder / "in")


def forecast(warehouse, run, arguments, columns="value, ci_low, ci_high"):
    return warehouse.row(f"select {columns} from pass_forecast({arguments}) where run = ?", run)


@pytest.mark.parametrize(
    ("run", "at_8", "at_16"),
    [
        ("uniform", (8 / 9, 0.711171, 0.976375), (16 / 17, 0.711171, 0.999259)),
        ("skewed", (0.607849, 0.403832, 0.790863), (0.696070, 0.403832, 0.943909)),
        ("none", (0, 0, 0.218493), (0, 0, 0.392628)),
        ("split", (1 / 3, 0.192305, 0.610946), (1 / 3, 0.192305, 0.752516)),
        ("all", (1, 0.886487, 1), (1, 0.886487, 1)),
    ],
)
def test_worked_forecasts(warehouse, run, at_8, at_16):
    assert forecast(warehouse, run, 8) == pytest.approx(at_8, abs=1e-6)
    assert forecast(warehouse, run, 16) == pytest.approx(at_16, abs=1e-6)


def test_a_forecast_from_a_thousand_samples(warehouse):
    c = np.array(SPARSE)
    m1, m2 = (c / 1000).mean(), (c * (c - 1) / 1000 / 999).mean()
    b = (1 - m1) * (m1 - m2) / (m2 - m1**2)
    a = 3 / 5 * (b + 999) / 1000
    expected = 1 - 0.5 * stats.betabinom.pmf(0, 3000, a, b) / stats.betabinom.pmf(0, 1000, a, b)
    assert forecast(warehouse, "sparse", 3000, "value") == pytest.approx((expected,))


def test_a_forecast_goes_on_from_the_observed_curve_and_never_falls(warehouse):
    query = "select value, ci_low, ci_high from {} where run like 'random%' order by run"
    curves = np.array([warehouse.rows(query.format(f"pass_forecast({k}, reach := 16)")) for k in (4, 8, 9, 20, 128)])
    np.testing.assert_allclose(curves[1], warehouse.rows(query.format("pass_at(8)")))
    assert (np.diff(curves, axis=0) >= -1e-12).all()
    assert ((curves[..., 1] <= curves[..., 0]) & (curves[..., 0] <= curves[..., 2])).all()


@pytest.mark.parametrize(
    ("run", "k", "reason"),
    [
        ("uniform", 17, "more than 4 times"),
        ("uneven", 8, "same number of samples"),
        ("few", 4, "at least 4 samples"),
        ("credit", 8, "verdicts of 0 or 1"),
        ("printed", 8, "no counts"),
    ],
)
def test_what_cannot_be_forecast_says_why(warehouse, run, k, reason):
    *found, note = forecast(warehouse, run, k, "value, ci_low, ci_high, note")
    assert found == [None] * 3
    assert reason in note


def test_a_longer_reach_warns_and_has_a_limit(warehouse):
    value, note = forecast(warehouse, "uniform", "64, reach := 16", "value, note")
    assert (value, "tens of points off" in note) == (pytest.approx(64 / 65), True)
    with pytest.raises(duckdb.InvalidInputException, match="reach must be from 1 to 16"):
        forecast(warehouse, "uniform", "64, reach := 17")


def test_five_models_are_too_few_to_flag_a_question(warehouse):
    rows = warehouse.frame("from question_quality('five') order by question")
    np.testing.assert_allclose(rows.discrimination, [0.375, 0.327327, 0.645497, 0.534522, -0.866025, np.nan], atol=1e-6)
    assert list(rows["mean"]) == pytest.approx([0.8, 0.6, 0.4, 0.2, 0.4, 0])
    assert (list(rows.tells_models_apart), rows.is_suspect.any()) == ([True] * 5 + [False], False)


def test_questions_that_weaker_models_solve_more_often_are_flagged(warehouse):
    rows = warehouse.frame("from question_quality('board') order by question::int")
    tests = [stats.pearsonr(x, BOARD.sum(1) - x, alternative="less") for x in BOARD.T]
    assert list(rows.discrimination) == pytest.approx([test.statistic for test in tests])
    assert list(rows.is_suspect) == [test.pvalue < 0.025 for test in tests] == [True] * 3 + [False] * 47
