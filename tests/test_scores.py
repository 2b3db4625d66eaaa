"""Scores and seed means, through the product's own SQL, against fractions, NumPy and SciPy."""

from math import sqrt

import numpy as np
import pytest
from scipy import stats

from references import question_interval, seed_interval
from support import Warehouse, exact_pass_all, exact_pass_at, write, write_counts, write_csv

CASES = {
    "few": [(2, 0)],
    "uneven": [(100, 0), (99, 0)],
    "one_of_four": [(4, 1)],
    "two_of_four": [(4, 2)],
    "three_questions": [(2, 2), (2, 1), (2, 0)],
    "none_of_30": [(1, 0)] * 30,
    "seven_of_30": [(1, 1)] * 7 + [(1, 0)] * 23,
    "three_of_30": [(1, 1)] * 3 + [(1, 0)] * 27,
    "one_quarter": [(4, 0)] * 3 + [(4, 1)],
    "seldom": [(64, 1)] * 20 + [(64, 0)] * 80,
    "many_samples": [(10_000, c) for c in (0, 1, 17, 4_000, 9_990, 10_000)],
}
N_SIMULATED, TRUE_MEAN = 200, 0.5


def random_configurations():
    rng = np.random.default_rng(7)
    for number in range(12):
        n_seeds, n_questions = rng.integers(2, 6), rng.integers(2, 40)
        n = rng.integers(8, 12, (n_seeds, n_questions)) if number % 2 else np.full((n_seeds, n_questions), 8)
        logits = rng.normal(0, 2, n_questions) + rng.normal(0, number % 3, (n_seeds, 1))
        yield f"random{number}", n, rng.binomial(n, 1 / (1 + np.exp(-logits)))


def per_question(metric, k, n, correct):
    exact = {"mean": lambda n, c, k: c / n, "pass@k": exact_pass_at, "pass^k": exact_pass_all}[metric]
    return np.vectorize(lambda n, c: float(exact(int(n), int(c), k)))(n, correct)


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    root = tmp_path_factory.mktemp("scores")
    results = root / "results"
    for name, counts in CASES.items():
        write_counts(results / name / "b.csv", counts)
    for name, n, correct in random_configurations():
        for seed in range(len(n)):
            write_counts(results / f"{name}_seed{seed}" / "b.csv", zip(n[seed], correct[seed], strict=True))
    write_counts(results / "split_seed1" / "b.csv", [(4, 4)])
    write_counts(results / "split_seed2" / "b.csv", [(4, 0)])
    for seed, step in ((1, 500), (1, 1000), (2, 500)):
        write_counts(results / f"short_seed{seed}" / f"step_{step}" / "b.csv", [(4, 1), (4, 2)])
    write_csv(results / "apart_seed1" / "b.csv", "question,n,correct", [("a", 4, 4), ("b", 4, 2)])
    write_csv(results / "apart_seed2" / "b.csv", "question,n,correct", [("c", 4, 1), ("d", 4, 0)])
    write_counts(results / "growing_seed1" / "b.csv", [(4, 4), (4, 1), (4, 0)])
    write_counts(results / "growing_seed2" / "b.csv", [(4, 4), (4, 2)])
    write(results / "verdicts" / "b.csv", "question,correct\nq,pass\nq,fail\nq,0\nq,\n")
    write(results / "credit" / "b.csv", "question,score\na,1\na,0.5\nb,0.5\nb,0\n")
    write(results / "scale" / "b.csv", "question,score\na,10\nb,8\nc,1\nd,6\n")
    write(results / "printed.csv", "model,seed,benchmark,metric,value\nm,1,b,acc,0.4\nm,2,b,acc,0.5\nm,3,b,acc,0.54\n")
    # Questions and seeds are both random, and the logits are symmetric, so the recipe's true mean is one half.
    rng = np.random.default_rng(11)
    rows = []
    for config in range(N_SIMULATED):
        logits = rng.normal(0, 1.5, 100) + rng.normal(0, 0.3, (2, 1))
        for (seed, question), c in np.ndenumerate(rng.binomial(8, 1 / (1 + np.exp(-logits)))):
            rows.append((f"sim{config}", seed, question, 8, c))
        alone = rng.binomial(8, 1 / (1 + np.exp(-rng.normal(0, 1.5, 50))))
        rows += [(f"alone{config}", 0, question, 8, c) for question, c in enumerate(alone)]
    write_csv(results / "simulated.csv", "config,seed,question,n,correct", rows)
    config = write(root / "evalhouse.yml", "k: [3, 5]\n")
    return Warehouse(root / "warehouse").build(results, config=config)


def score(warehouse, run, metric, k=None, columns="value"):
    query = f"select {columns} from scores where run = ? and metric = ? and k is not distinct from ?"
    return warehouse.row(query, run, metric, k)


def test_nothing_sound_is_rejected(warehouse):
    assert warehouse.result.status.rejections == []


@pytest.mark.parametrize(("run", "k"), [("few", 5), ("uneven", 100)])
def test_k_above_any_n_is_null(warehouse, run, k):
    assert warehouse.row(f"select value, se, ci_low, ci_high from pass_at({k}) where run = ?", run) == (None,) * 4
    assert warehouse.rows("from scores where run = ? and k = ?", run, k) == []


def test_small_cases(warehouse):
    assert [score(warehouse, "one_of_four", "pass@k", k)[0] for k in (1, 2, 4)] == [0.25, 0.5, 1]
    assert score(warehouse, "two_of_four", "pass^k", 2) == pytest.approx((1 / 6,))
    assert score(warehouse, "three_questions", "mean", columns="se") == pytest.approx((0.288675,), abs=1e-6)
    assert score(warehouse, "one_of_four", "mean", columns="se") == (None,)


@pytest.mark.parametrize(("run", "correct"), [("none_of_30", 0), ("seven_of_30", 7)])
def test_interval_of_single_verdicts_is_wilsons(warehouse, run, correct):
    expected = stats.binomtest(correct, 30).proportion_ci(method="wilson")
    assert score(warehouse, run, "mean", columns="ci_low, ci_high") == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize(
    ("run", "interval"),
    [("three_of_30", (0.0346, 0.256211)), ("one_quarter", (0.01295, 0.527679)), ("seldom", (0.002116, 0.04004))],
)
def test_the_interval_of_a_low_rate_reaches_below_it(warehouse, run, interval):
    assert score(warehouse, run, "mean", columns="ci_low, ci_high") == pytest.approx(interval, abs=1e-6)


def test_stored_k(warehouse):
    stored = warehouse.column("select k from scores where run = 'uneven' and metric = 'pass@k' order by k")
    assert stored == [1, 2, 3, 4, 5, 8, 16, 32, 64, 99]


def test_ten_thousand_samples_stay_exact(warehouse):
    n, correct = np.array(CASES["many_samples"]).T
    for metric, k, value in warehouse.rows("select metric, k, value from scores where run = 'many_samples'"):
        assert value == pytest.approx(per_question(metric, k, n, correct).mean(), abs=1e-15)
    at_777 = warehouse.value("select value from pass_at(777) where run = 'many_samples'")
    assert at_777 == pytest.approx(per_question("pass@k", 777, n, correct).mean(), abs=1e-13)


def test_a_failed_sample_counts_and_an_unscored_one_does_not(warehouse):
    assert score(warehouse, "verdicts", "mean") == pytest.approx((1 / 3,))
    assert warehouse.column("select rule from findings where run = 'verdicts' and rule != 'unusual_questions'") == [
        "unscored_samples"
    ]


def test_partial_credit_counts_in_the_mean_alone(warehouse):
    assert score(warehouse, "credit", "mean") == (0.5,)
    assert score(warehouse, "credit", "pass@k", 1) == (0.25,)


def test_another_scale_gets_only_a_mean_with_students_interval(warehouse):
    expected = stats.ttest_1samp([10, 8, 1, 6], 0).confidence_interval()
    rows = warehouse.rows("select metric, value, ci_low, ci_high from scores where run = 'scale'")
    assert rows == [pytest.approx(("mean", 6.25, *expected))]
    assert warehouse.rows("from pass_at(1) where run = 'scale'") == []


def test_random_evaluations_match_exact_arithmetic(warehouse):
    for name, n, correct in random_configurations():
        rows = warehouse.rows("select seed, metric, k, value, se, ci_low, ci_high from scores where config = ?", name)
        assert len(rows) >= 13 * len(n)
        for seed, metric, k, *found in rows:
            x = per_question(metric, k, n[int(seed)], correct[int(seed)])
            assert found == pytest.approx([x.mean(), stats.sem(x), *question_interval(x)], abs=1e-9)


def test_pass_at_gives_the_rows_of_scores(warehouse):
    stored = warehouse.frame("from scores where metric = 'pass@k' and k = 5 order by evaluation_id")
    called = warehouse.frame("from pass_at(5) where value is not null order by evaluation_id")
    assert list(called.columns) == list(stored.columns)
    for column in ("evaluation_id", "value", "se", "ci_low", "ci_high"):
        np.testing.assert_allclose(called[column], stored[column], atol=1e-9, rtol=0)


def test_random_seed_means_match_a_two_way_analysis_of_variance(warehouse):
    for name, n, correct in random_configurations():
        query = "select metric, k, value, se_questions, se, ci_low, ci_high from seed_means where config = ?"
        rows = warehouse.rows(f"{query} and coalesce(k, 1) <= 8", name)
        assert len(rows) == 13
        for metric, k, *found in rows:
            x = per_question(metric, k, n, correct)
            s, q = x.shape
            residuals = x - x.mean(0) - x.mean(1, keepdims=True) + x.mean()
            b = max(x.mean(1).var(ddof=1) / s - (residuals**2).sum() / ((s - 1) * (q - 1)) / (s * q), 0)
            u = x.mean(0).var(ddof=1)
            interval = seed_interval([x], stats.t.ppf(0.975, s - 1) * sqrt(b))
            expected = [x.mean(), sqrt(u / q), sqrt(u / q + b), *interval]
            assert found == pytest.approx(expected, abs=1e-7)


def seed_mean(warehouse, columns, config, where="metric = 'mean'"):
    return warehouse.row(f"select {columns} from seed_means where config = ? and {where}", config)


def test_seeds_are_scored_apart_and_never_pooled(warehouse):
    assert seed_mean(warehouse, "value", "split", "metric = 'pass@k' and k = 2") == (0.5,)


def test_a_step_that_a_seed_lacks_has_no_value(warehouse):
    columns = "value, partial_value, n_seeds, n_seeds_expected, se, ci_low, se_questions"
    found = seed_mean(warehouse, columns, "short", "metric = 'mean' and step = 1000")
    assert found == (None, 0.375, 1, 2, None, None, 0.125)


def test_one_seed_has_no_error_for_the_recipe(warehouse):
    found = seed_mean(warehouse, "value, se, ci_low, ci_high, se_questions", "three_questions")
    assert found == (0.5, None, None, None, pytest.approx(0.288675, abs=1e-6))


@pytest.mark.parametrize(("config", "values"), [("apart", [0.75, 0.125]), ("m", [0.4, 0.5, 0.54])])
def test_seeds_without_shared_questions_get_students_interval(warehouse, config, values):
    expected = np.clip(stats.ttest_1samp(values, 0).confidence_interval(), 0, 1)
    found = seed_mean(warehouse, "value, se, ci_low, ci_high", config)
    assert found == pytest.approx((np.mean(values), stats.sem(values), *expected))


def test_a_subset_of_the_questions_is_partial_and_stays_out(warehouse):
    assert warehouse.column("select run from evaluations where is_partial") == ["growing_seed2"]
    assert seed_mean(warehouse, "value, n_seeds", "growing") == (None, 1)


@pytest.mark.parametrize(("table", "prefix"), [("seed_means", "sim"), ("scores", "alone")])
def test_intervals_cover(warehouse, table, prefix):
    count, covered = warehouse.row(
        f"select count(*), avg(({TRUE_MEAN} between ci_low and ci_high)::int) from {table} "
        f"where config like '{prefix}%' and metric = 'mean'"
    )
    assert count == N_SIMULATED
    assert 0.9 <= covered < 1


def test_students_t_matches_scipy(warehouse):
    for df in (1, 1.37, 2, 3, 7.5, 30, 1023, 100_000):
        for t in (0, 1e-4, 0.3, -2.5, 12, 30):
            assert warehouse.value(f"select t_p_value({t}, {df})") == pytest.approx(2 * stats.t.sf(abs(t), df), 1e-6)
        for p in (0.025, 0.5, 0.8, 0.975, 0.9999):
            assert warehouse.value(f"select t_quantile({p}, {df})") == pytest.approx(stats.t.ppf(p, df), 1e-7)
    assert warehouse.row("select t_quantile(0.975, 0), t_p_value(null, 3)") == (None, None)
