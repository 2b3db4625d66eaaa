"""Pooled seed variance, overall scores and ranks: cases worked by hand, and a random sweep against NumPy and SciPy."""

import json
from itertools import combinations

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import expit

import evalhouse
from references import holm, moments, pooled_p, pooled_terms, seed_interval
from support import Warehouse, cli, exact_pass_at, write, write_csv

N, Q = 8, 60
RNG = np.random.default_rng(14)
DIFFICULTY = {benchmark: RNG.normal(0.5, 1.5, Q) for benchmark in ("sweep_x", "sweep_y")}
SWEEP = {
    f"recipe{i}": {
        benchmark: RNG.binomial(N, expit(0.45 * i + RNG.normal(0, 0.2, (n_seeds, 1)) - difficulty))
        for benchmark, difficulty in DIFFICULTY.items()
    }
    for i, n_seeds in enumerate([2, 1, 2, 3, 1, 2, 2])
}
REPORTED_SEEDS = {
    **{"ra": (0.48, 0.52), "rb": (0.49, 0.51), "rc": (0.47, 0.53), "rd": (0.5, 0.5)},
    **{"re": (0.19, 0.21), "rf": (0.78, 0.82), "rg": (0.56,)},
}
A, B = [(4, 3, 1, 0), (4, 4, 2, 2)], [(3, 1, 0, 0), (2, 2, 1, 1)]
# Each has a standard error of 0.01.
LADDER = {"first": 0.5, "second": 0.485, "third": 0.458, "fourth": 0.43}
VERDICTS = {f"solver{i}": RNG.binomial(1, expit(0.5 * i - DIFFICULTY["sweep_x"])) for i in range(7)}
TRAINED = {
    step: {name: RNG.binomial(N, expit(0.3 * step - DIFFICULTY["sweep_x"]))[None] for name in ("long", "short")}
    for step in (1, 2, 3, 4)
}
SETTINGS = "suites: {both: ['sweep_*']}\n"


def rows_of(config, benchmark, table, n=N, step=None):
    return [
        (config, seed, step, benchmark, f"q{question}", n, correct)
        for (seed, question), correct in np.ndenumerate(np.array(table))
    ]


def counts():
    for config, tables in SWEEP.items():
        for benchmark, table in tables.items():
            yield from rows_of(config, benchmark, table)
    for config, table in {"a": A, "a2": A, "a3": A, "b": B, "b2": B, "b3": B, "c": [(2, 1, 0, 0)]}.items():
        yield from rows_of(config, "four", table, 4)
    yield from rows_of("a", "two", [(2, 0), (4, 1)], 4) + rows_of("b", "two", [(1, 0), (1, 1)], 4)
    yield from rows_of("lone", "thirty", [[0] * 30], 1) + rows_of("lone", "hundred", [[0, 1] * 50], 1)
    yield from rows_of("nothing", "thirty", [[0] * 30], 1)
    for config, verdicts in VERDICTS.items():
        yield from rows_of(config, "verdicts", [verdicts], 1)
    yield from rows_of("two_seeds", "unpooled", [np.arange(Q) % 9] * 2)
    yield from rows_of("agreeing", "unpooled", [np.arange(Q) % 7] * 2)
    yield from rows_of("mixed", "sampled", [[1, 1]], 4) + rows_of("mixed", "once", [[1, 0]], 1)
    for name in ("twin1", "twin2", "twin3"):
        yield from rows_of(name, "twins", [[1, 2, 3]])
    # The second benchmark stops a step sooner.
    for step in (1, 2, 3, 4):
        for benchmark in ("long", "short")[: 1 + (step < 4)]:
            yield from rows_of("trained", benchmark, TRAINED[step][benchmark], step=step)
            yield from rows_of("untrained", benchmark, TRAINED[1][benchmark], step=step)


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweeps")
    write_csv(folder / "in" / "counts.csv", "config,seed,step,benchmark,question,n,correct", counts())
    reported = [(name, *seed) for name, values in REPORTED_SEEDS.items() for seed in enumerate(values)]
    write_csv(
        folder / "in" / "seeds.csv",
        "config,seed,value,benchmark,metric",
        [(*row, "figures", "acc") for row in reported],
    )
    ladder = [(name, "ladder", "acc", value, 0.01) for name, value in LADDER.items()]
    write_csv(folder / "in" / "errors.csv", "model,benchmark,metric,value,stderr", ladder)
    halves = [("sweep_x", f"q{i}", "odd" if i % 2 else "even") for i in range(Q)]
    write_csv(folder / "in" / "labels.csv", "benchmark,question,half", halves)
    write_csv(folder / "in" / "configs.csv", "config,dose", [(name, name[-1]) for name in SWEEP])
    built = Warehouse(folder / "warehouse").build(folder / "in", config=write(folder / "evalhouse.yml", SETTINGS))
    assert built.result.status.rejections == []
    return built


def tables(config, benchmarks=DIFFICULTY, k=1, questions=slice(None)):
    chance = np.vectorize(lambda c: float(exact_pass_at(N, c, k)))
    return [chance(SWEEP[config][benchmark][:, questions]) for benchmark in benchmarks]


def sweep_p(a, b, *arguments, **options):
    scores = {name: tables(name, *arguments, **options) for name in SWEEP}
    return pooled_p(scores[a], scores[b], scores.values())


def pooled_row(warehouse, config, benchmark, columns):
    where = "config = ? and benchmark = ? and metric = 'mean'"
    return warehouse.row(f"select {columns} from seed_means where {where}", config, benchmark)


@pytest.mark.parametrize(
    ("config", "share", "half_width"),
    [
        ("ra", 0.000372656, 0.053597),
        ("rd", 0.000272656, 0.045846),
        ("re", 0.0001995, 0.039216),
        ("rg", 0.000716613, 0.085193),
    ],
)
def test_reported_seeds_are_pooled(warehouse, config, share, half_width):
    columns = "power(pooled_se, 2), pooled_ci_high - value, value - pooled_ci_low, pool_df"
    found = pooled_row(warehouse, config, "figures", columns)
    assert found[0] == pytest.approx(share, abs=1e-9)
    assert found[1:] == pytest.approx((half_width, half_width, 6), abs=1e-6)


def test_one_reported_seed_is_tested_by_the_pool_alone(warehouse):
    p_value, p_pooled, high, verdict = warehouse.row(
        "select p_value, p_pooled, pooled_ci_high, verdict from compare('rg', 'ra')"
    )
    assert (p_value, p_pooled) == (None, pytest.approx(0.142803, abs=1e-6))
    assert high == pytest.approx(0.06 + 0.033004 * stats.t.ppf(0.975, 4.023245), abs=1e-5)
    assert "rough pool" in verdict


@pytest.mark.parametrize(
    ("config", "interval"), [("a", (0.191817, 0.965699)), ("b", (0.057909, 0.715658)), ("c", (0, 0.698699))]
)
def test_counted_seeds_are_pooled(warehouse, config, interval):
    assert pooled_row(warehouse, config, "four", "pooled_ci_low, pooled_ci_high") == pytest.approx(interval, abs=1e-6)


def test_the_pooled_test_stands_beside_the_plain_one(warehouse):
    found = warehouse.row("select p_value, p_pooled from compare('a', 'b', benchmark := 'four')")
    assert found == pytest.approx((0.207304, 0.086581), abs=1e-6)
    assert warehouse.value("select p_pooled from compare('a', 'c')") == pytest.approx(0.052275, abs=1e-6)


def test_two_configurations_make_no_pool(warehouse):
    assert pooled_row(warehouse, "a", "two", "pooled_se, pooled_ci_low, pooled_ci_high, pool_df") == (None,) * 4
    assert warehouse.row("select p_pooled, pooled_ci_low from compare('a', 'b', benchmark := 'two')") == (None, None)


def test_a_family_without_a_pool_has_only_the_seeds_degrees_of_freedom(warehouse):
    t, df = warehouse.row("select diff / se, df from compare('two_seeds', 'agreeing')")
    assert df > 10
    found = warehouse.value("select p_family from leaderboard where benchmark = 'unpooled' and rank = 2")
    assert found == pytest.approx(2 * stats.t.sf(abs(t), 2))


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("benchmark := 'sweep_x'", {}),
        ("benchmark := 'sweep_x', k := 4", {"k": 4}),
        # These pools are not stored.
        ("benchmark := 'sweep_x', k := 3", {"k": 3}),
        ("benchmark := 'sweep_x', slice := 'half=odd'", {"questions": slice(1, None, 2)}),
    ],
)
@pytest.mark.parametrize(("a", "b"), [("recipe3", "recipe2"), ("recipe4", "recipe5"), ("recipe1", "recipe4")])
def test_a_pooled_test(warehouse, a, b, arguments, options):
    found = warehouse.value(f"select p_pooled from compare('{a}', '{b}', {arguments})")
    assert found == pytest.approx(sweep_p(a, b, ["sweep_x"], **options), rel=1e-6)


def test_a_suite_has_a_pool_of_its_own(warehouse):
    scores = {name: [np.hstack(tables(name))] for name in SWEEP}
    found = warehouse.value("select p_pooled from compare('recipe3', 'recipe4', benchmark := 'both')")
    assert found == pytest.approx(pooled_p(scores["recipe3"], scores["recipe4"], scores.values()), rel=1e-6)


def test_a_verdict_says_first_what_it_is_about(warehouse):
    def sentences(a, b):
        return warehouse.value(f"select verdict from compare('{a}', '{b}', benchmark := 'sweep_x')").split(". ")

    for a, b, opening in [
        ("recipe4", "recipe1", "These two checkpoints differ:"),
        ("recipe6", "recipe1", "These two checkpoints differ:"),
        ("recipe6", "recipe0", "A real difference between these recipes:"),
    ]:
        first, second, *_ = sentences(a, b)
        assert first.startswith(opening)
        assert second.startswith("If seeds vary as in the other configurations, the recipes differ")
    first, second, *_ = sentences("recipe1", "recipe1")
    assert first.startswith("No significant difference between these two checkpoints:")
    assert "are not told apart" in second


def test_two_runs_that_solve_nothing_have_no_interval(warehouse):
    *found, verdict = warehouse.row("select diff, p_value, ci_low, ci_high, verdict from compare('lone', 'nothing')")
    assert found == [0, 1, None, None]
    assert "interval" not in verdict
    assert warehouse.row("select band_low, is_crossing from crossover('lone', 'nothing')") == (None, False)


def test_families_use_the_pooled_p(warehouse):
    board = warehouse.frame("from leaderboard where benchmark = 'sweep_x' and rank > 1")
    ps = [sweep_p(config, leader, ["sweep_x"]) for config, leader in zip(board.config, board.leader, strict=True)]
    assert list(board.p_holm) == pytest.approx(holm(ps, 21), rel=1e-6)
    assert set(board.family_size) == {21}
    pairs = warehouse.frame("from matched('dose', benchmark := 'sweep_x')")
    ps = [sweep_p(a, b, ["sweep_x"]) for a, b in zip(pairs.a, pairs.b, strict=True)]
    assert list(pairs.p_holm) == pytest.approx(holm(ps), rel=1e-6)
    card = "model_card(['recipe4'], baseline := 'recipe1', benchmarks := ['sweep_x', 'sweep_y'], metrics := ['mean'])"
    found = warehouse.column(f"select base_p_holm from {card} where is_named")
    assert found == pytest.approx(holm([sweep_p("recipe4", "recipe1", [name]) for name in DIFFICULTY]), rel=1e-6)


def test_the_overall_score_of_one_seed(warehouse):
    query = "select value, ci_low, ci_high, n_benchmarks, n_seeds from overall(['thirty', 'hundred']) where config = ?"
    assert warehouse.row(query, "lone") == pytest.approx((0.25, 0.201916, 0.324387, 2, 1), abs=1e-6)
    assert warehouse.row(query, "nothing") == (None, None, None, 1, None)
    assert "lacks hundred" in warehouse.value("select note from overall(['thirty', 'hundred']) where value is null")


def test_benchmarks_are_averaged_within_each_seed(warehouse):
    found = warehouse.row("select value_a, value_b, diff, se, df, p_value, p_pooled from compare_overall('a', 'b')")
    assert found[:-1] == pytest.approx((0.53125, 0.25, 0.28125, 0.204920, 2.059190, 0.300275), abs=1e-6)
    assert found[-1] is None


@pytest.mark.parametrize("k", [1, 3, 4])
def test_overall_scores_of_a_sweep(warehouse, k):
    sweep = [tables(name, k=k) for name in SWEEP]
    rows = warehouse.frame(f"from overall('sweep_*', k := {k}) order by config")
    assert len(rows) == len(SWEEP)
    for row, scores in zip(rows.itertuples(), sweep, strict=True):
        s, m, v, e = moments(scores)
        share, _, df, pool_df = pooled_terms(scores, sweep)
        own = seed_interval(scores, stats.t.ppf(0.975, s - 1) * np.sqrt(max(v - e, 0) / s) if s > 1 else 0)
        pooled = seed_interval(scores, stats.t.ppf(0.975, df) * np.sqrt(share))
        found = [row.value, row.ci_low, row.ci_high, row.pooled_ci_low, row.pooled_ci_high, row.pool_df]
        assert found == pytest.approx([m, *own, *pooled, pool_df], abs=1e-7)
    found = warehouse.value(f"select p_pooled from compare_overall('recipe3', 'recipe1', k := {k})")
    assert found == pytest.approx(sweep_p("recipe3", "recipe1", k=k), rel=1e-6)


def test_the_overall_score_of_one_benchmark_is_its_seed_mean(warehouse):
    columns = "config, value, se, ci_low, ci_high, pooled_ci_low, pooled_ci_high"
    at_2 = "benchmark = 'sweep_y' and k = 2 and metric = 'pass@k'"
    means = warehouse.rows(f"select {columns} from seed_means where {at_2} and n_seeds > 1 order by 1")
    found = warehouse.rows(f"select {columns} from overall('sweep_y', k := 2) where n_seeds > 1 order by 1")
    assert len(means) == 5
    assert found == [pytest.approx(row) for row in means]


def test_the_default_average_at_k_leaves_out_benchmarks_with_fewer_samples(warehouse):
    found = warehouse.row("select n_benchmarks, value_a from compare_overall('mixed', 'mixed', k := 2)")
    assert found == pytest.approx((1, float(exact_pass_at(4, 1, 2))))


def test_a_suite_counts_once_in_an_overall_score(warehouse):
    query = "select by_benchmark from compare_overall('recipe1', 'recipe2', benchmarks := ['both', 'sweep_x'])"
    assert [line["weight"] for line in warehouse.value(query)] == [0.75, 0.25]


def test_wins_and_losses_hold_after_holms_correction(warehouse):
    for a, b in [("recipe0", "recipe6"), ("recipe6", "recipe0"), ("recipe2", "recipe3"), ("recipe4", "recipe1")]:
        is_clear = holm([sweep_p(a, b, [name]) for name in DIFFICULTY]) < 0.05
        is_ahead = np.array([x.mean() > y.mean() for x, y in zip(tables(a), tables(b), strict=True)])
        found = warehouse.row(f"select n_wins, n_losses, n_ties from compare_overall('{a}', '{b}')")
        assert found == ((is_clear & is_ahead).sum(), (is_clear & ~is_ahead).sum(), (~is_clear).sum())


def test_the_overall_score_is_at_the_last_step_with_every_benchmark(warehouse):
    mean = np.mean([table.mean() for table in TRAINED[3].values()]) / N
    step, value, note = warehouse.row(
        "select step, value, note from overall(['long', 'short']) where config = 'trained'"
    )
    assert (step, value, note) == (3, pytest.approx(mean), "A later step of trained has no overall score")
    step, value, lines = warehouse.row(
        "select step_a, value_a, by_benchmark from compare_overall('trained', 'untrained')"
    )
    assert (step, value) == (3, pytest.approx(mean))
    assert np.mean([line["value_a"] for line in lines]) == pytest.approx(mean)


def test_trend_and_best_checkpoint_take_the_overall_score(warehouse):
    steps = [1, 2, 3]
    scores = {name: np.vstack([TRAINED[step][name] for step in steps]) / N for name in ("long", "short")}
    changes = [2 * np.polyfit(steps, table, 1)[0] for table in scores.values()]
    parts = np.array([stats.sem(change) ** 2 / 4 for change in changes])
    change, df = np.mean(changes), parts.sum() ** 2 / (parts**2 / (Q - 1)).sum()
    means = np.mean([table.mean(1) for table in scores.values()], 0)
    p = max(2 * stats.t.sf(abs(change) / np.sqrt(parts.sum()), df), stats.linregress(steps, means).pvalue)
    found = warehouse.row("select fitted_change, p_value, n_steps from trend('trained', benchmark := 'overall')")
    assert found == pytest.approx((change, p, 3))

    order = warehouse.column(f"select i from range({Q}) as t (i) order by md5('q' || i)")
    halves = order[::2], order[1::2]
    totals = [sum(table[:, half].mean(1) for table in scores.values()) / 2 for half in halves]
    held_out = (totals[0][totals[1].argmax()] + totals[1][totals[0].argmax()]) / 2
    query = "select best_seen_value, held_out_value from best_checkpoint('trained', benchmarks := ['long', 'short'])"
    assert warehouse.row(query) == pytest.approx((means.max(), held_out))


def rank_intervals(values, p_of):
    pairs = list(combinations(values, 2))
    clear = [pair for pair, p in zip(pairs, holm([p_of(*pair) for pair in pairs]), strict=True) if p < 0.05]
    worse, better = zip(*(sorted(pair, key=values.get) for pair in clear), strict=True)
    return {name: (1 + worse.count(name), len(values) - better.count(name)) for name in values}


def ranks(warehouse, arguments):
    rows = warehouse.rows(f"select config, rank_low, rank_high from ranks({arguments}) where rank is not null")
    return {name: (low, high) for name, low, high in rows}


@pytest.mark.parametrize(("benchmarks", "k"), [(["sweep_x"], 1), (["sweep_x", "sweep_y"], 1), (["sweep_y"], 3)])
def test_ranks_of_a_sweep(warehouse, benchmarks, k):
    values = {name: moments(tables(name, benchmarks, k))[1] for name in SWEEP}
    expected = rank_intervals(values, lambda a, b: sweep_p(a, b, benchmarks, k))
    assert len(set(expected.values())) > 3
    assert ranks(warehouse, f"{benchmarks}, k := {k}") == expected


def test_ranks_of_single_verdicts_rest_on_mcnemars_test(warehouse):
    def mcnemar(a, b):
        d = VERDICTS[a] - VERDICTS[b]
        return stats.binomtest((d > 0).sum(), (d != 0).sum()).pvalue

    assert ranks(warehouse, "'verdicts'") == rank_intervals({name: x.mean() for name, x in VERDICTS.items()}, mcnemar)


def test_ranks_of_reported_figures(warehouse):
    expected = rank_intervals(LADDER, lambda a, b: 2 * stats.norm.sf(abs(LADDER[a] - LADDER[b]) / np.hypot(0.01, 0.01)))
    assert expected == {"first": (1, 2), "second": (1, 3), "third": (2, 4), "fourth": (3, 4)}
    assert ranks(warehouse, "'ladder'") == expected
    assert warehouse.column("select config from ranks('ladder') where could_be_best") == ["first", "second"]


def test_equals_may_have_any_rank(warehouse):
    assert warehouse.rows("select rank, rank_low, rank_high from ranks('twins')") == [(1, 1, 3)] * 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("overall(['four', 'fuor'])", "No benchmark or suite is called fuor"),
        ("ranks('four', k := 0)", "k must be"),
        ("overall([])", "at least one"),
    ],
)
def test_a_wrong_argument_is_named(warehouse, call, message):
    with pytest.raises(duckdb.InvalidInputException, match=message):
        warehouse.rows(f"from {call}")


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ("select verdict from compare_overall('a', 'lone')", "share no benchmark"),
        ("select verdict from compare_overall('a', 'c', benchmarks := ['four', 'two'])", "do not both have two"),
        ("select verdict from compare_overall('a', 'b', k := 5)", "k = 5 is above n = 4"),
        ("select note from overall('four', k := 5) where config = 'a'", "lacks this score"),
        ("select reason from why_no_rows('recipe_1')", "called recipe_1. The nearest is recipe1."),
        ("select reason from why_no_rows('a', 'lone')", "no complete results with the same benchmark"),
        ("select reason from why_no_rows('a', benchmark := 'twins')", "a has no result on twins"),
        ("select reason from why_no_rows('a')", "fewer than two complete, numbered checkpoints"),
        ("select reason from why_no_rows('first', 'second')", "first has no question rows"),
        ("select reason from why_no_rows(benchmark := 'ladder')", "no question rows"),
        ("select reason from why_no_rows('a', slice := 'half=2')", "No slice is called half=2"),
        ("select reason from why_no_rows(label := 'size')", "No label is called size"),
        ("select reason from why_no_rows(k := 3)", "pass@3 is stored for no evaluation"),
    ],
)
def test_what_has_no_answer_says_why(warehouse, call, reason):
    assert reason in " ".join(warehouse.column(call))


def test_an_empty_answer_points_to_the_reasons(warehouse):
    assert "why_no_rows" in cli("sql", "from trend('a')", "-w", warehouse.folder).stderr
    assert cli("sql", "from trend('trained')", "-w", warehouse.folder).stderr == ""


def test_the_command_opens_with_the_overall_score(warehouse):
    lines = cli("compare", "recipe6", "recipe0", "-w", warehouse.folder).stdout.splitlines()
    assert lines[0] == "Overall: the plain average of 2 benchmarks"
    assert lines[1].split()[1] == f"{moments(tables('recipe6'))[1]:.4f}"
    assert "  For recipe6: 2 wins, 0 losses, 0 ties." in lines
    for name, table in zip(DIFFICULTY, tables("recipe0"), strict=True):
        [line] = [line for line in lines if line.startswith(name)]
        assert (line.split()[2], line.split()[-1]) == (f"{100 * table.mean():.1f}", "win")
    rows = json.loads(cli("compare", "recipe6", "recipe0", "--format", "json", "-w", warehouse.folder).stdout)
    assert [row["benchmark"] for row in rows] == list(DIFFICULTY)


def test_the_overall_comparison_from_python(warehouse):
    found = evalhouse.compare_overall("recipe6", "recipe0", warehouse.folder, benchmarks=["sweep_y"]).df()
    expected = evalhouse.compare("recipe6", "recipe0", warehouse.folder, benchmark="sweep_y").df()
    columns = ["diff", "se", "ci_low", "p_value", "p_pooled", "pooled_ci_high"]
    pd.testing.assert_frame_equal(found[columns], expected[columns])
