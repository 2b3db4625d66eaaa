"""Comparisons, through the stored functions. Expected values come from SciPy, errorbars and NumPy."""

import json
from itertools import product

import numpy as np
import pandas as pd
import pytest
from errorbars.compare import paired_compare
from scipy import stats

import evalhouse
from references import holm
from support import SHARED_DATA, Warehouse, cli, exact_pass_at, needs_shared_data, write, write_csv

N, Q, N_NULLS = 8, 120, 400
RNG = np.random.default_rng(4)
DIFFICULTY = RNG.normal(0, 1.5, Q)
TOPICS = RNG.integers(9, size=Q)


def counts(skill, n_seeds=1, seed_sd=0.0, difficulty=DIFFICULTY):
    """Correct counts, a row for each seed."""
    logits = skill + RNG.normal(0, seed_sd, (n_seeds, 1)) + RNG.normal(0, 0.5, (n_seeds, len(difficulty))) - difficulty
    return RNG.binomial(N, 1 / (1 + np.exp(-logits)))


PAIR = {"one": counts(0.4), "two": counts(0), "three_seeds": counts(0.8, 3, 0.4), "two_seeds": counts(0, 2, 0.4)}
BOARD = {"top": counts(1.0), "close": counts(0.95), "low": counts(-1), "lowest": counts(-2)}
COURSE = {step: counts(step / 400) for step in (100, 200, 300, 400)}
FLAT = {step: counts(0) for step in range(1, 21)}


def rows_of(config, benchmark, table, step=None, n=N, first_seed=1):
    return pd.concat(
        pd.DataFrame(
            {"config": config, "seed": seed, "step": step, "benchmark": benchmark, "n": n, "correct": row}
        ).assign(question=[f"q{i}" for i in range(len(row))])
        for seed, row in enumerate(np.array(table), first_seed)
    )


def cases():
    yield from (rows_of(name, "pair", table) for name, table in PAIR.items())
    yield from (rows_of(name, "board", table) for name, table in BOARD.items())
    yield from (rows_of("rising", "course", table, step) for step, table in COURSE.items())
    yield from (rows_of("flat", "course", table, step) for step, table in FLAT.items())
    yield rows_of("verdicts_a", "verdicts", [[1] * 50 + [0] * 50], n=1)
    yield rows_of("verdicts_b", "verdicts", [[1] * 60 + [0] * 40], n=1)
    yield rows_of("fewer", "pair", PAIR["two"][:, :100])
    yield rows_of("short", "pair", PAIR["two_seeds"], 500)
    yield rows_of("short", "pair", PAIR["one"], 1000)
    # One model solves some questions always, and the other more of them sometimes.
    yield rows_of("sharp", "curves", [[N] * 60 + [0] * 60])
    yield rows_of("broad", "curves", [[2] * 110 + [0] * 10])
    yield rows_of("tiny_a", "tiny", [[3]])
    yield rows_of("tiny_b", "tiny", [[5]])
    for recipe, m in product(("staged", "unified"), (4, 16)):
        yield rows_of(f"{recipe}{m}", "grid", counts(1.5 * (recipe == "unified"), 2, 0.05))
    for trial in range(N_NULLS):
        difficulty = RNG.normal(0, 1.5, 256)
        yield from (rows_of(name, f"null{trial}", counts(0, 2, 0.25, difficulty)) for name in ("same_a", "same_b"))


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    write_csv(folder / "in" / "pair.csv", "question,topic", [(f"q{i}", f"t{t}") for i, t in enumerate(TOPICS)])
    pd.concat(cases()).astype({"step": "Int64"}).to_parquet(folder / "in" / "counts.parquet", index=False)
    grid = [(f"{recipe}{m}", recipe, m) for recipe, m in product(("staged", "unified"), (4, 16))]
    write_csv(folder / "in" / "configs.csv", "config,recipe,m", grid)
    write_csv(folder / "in" / "printed.csv", "run,benchmark,metric,value", [("printed", "pair", "acc", "41.5%")])
    for run, texts in (("worded_a", "abc"), ("worded_b", "abd")):
        rows = [(f"q{i}", f"What is {text}?", 4, i + (run == "worded_a")) for i, text in enumerate(texts)]
        write_csv(folder / "in" / run / "worded.csv", "question,problem,n,correct", rows)
    for run, protocol, cap in (("warm", "t=1", 1024), ("cold", "greedy", 4096)):
        rows = [(run, "protocols", protocol, cap, f"q{i}", 1, int(i % 3 == 0 or run == "warm")) for i in range(9)]
        write_csv(folder / "in" / f"{run}.csv", "run,benchmark,protocol,max_tokens,question,n,correct", rows)
    real = [SHARED_DATA / "counts" / "jdf-prog+LiveCodeBench"] if SHARED_DATA.is_dir() else []
    built = Warehouse(folder / "warehouse").build(folder / "in", *real, config=write(folder / "empty.yml", ""))
    assert built.result.status.rejections == []
    return built


def compared(warehouse, arguments):
    [row] = warehouse.frame(f"from compare({arguments})").astype(object).to_dict("records")
    return {name: None if pd.isna(value) else value for name, value in row.items()}


def scores(table, k=1):
    return np.vectorize(lambda c: float(exact_pass_at(N, c, k)))(table)


@pytest.mark.parametrize("k", [1, 3, 8])
def test_two_runs_match_errorbars(warehouse, k):
    a, b = scores(PAIR["one"][0], k), scores(PAIR["two"][0], k)
    expected, row = paired_compare(a, b), compared(warehouse, f"'one', 'two', k := {k}")
    found = [row[name] for name in ("diff", "se_questions", "se", "ci_low", "ci_high", "p_value", "p_questions")]
    wanted = [expected.mean_diff, *[expected.se_paired] * 2, expected.ci_low, expected.ci_high, *[expected.p_value] * 2]
    assert found == pytest.approx(wanted, abs=1e-8)
    assert (row["n_gained"], row["n_lost"]) == ((a > b).sum(), (a < b).sum())
    assert row["detectable_diff"] == pytest.approx(stats.t.ppf([0.975, 0.8], Q - 1).sum() * expected.se_paired)
    assert "not their recipes" in row["verdict"]


def test_clustered_errors_match_errorbars(warehouse):
    a, b = PAIR["one"][0] / N, PAIR["two"][0] / N
    expected, row = paired_compare(a, b, TOPICS), compared(warehouse, "'one', 'two', cluster := 'topic'")
    assert [row["se_clustered"], row["ci_low"], row["p_value"]] == pytest.approx(
        [expected.se_clustered, expected.ci_low_clustered, expected.p_value_clustered], abs=1e-8
    )
    alone = warehouse.value("select se from clustered_scores('topic') where config = 'one'")
    assert alone == pytest.approx(paired_compare(a, np.zeros(Q), TOPICS).se_clustered)


def test_one_cluster_has_no_error(warehouse):
    row = compared(warehouse, "'one', 'two', slice := 'topic=t3', cluster := 'topic'")
    assert (row["n_questions"], row["se"], row["p_value"]) == ((TOPICS == 3).sum(), None, None)


@pytest.mark.parametrize(("a", "b", "k"), [("three_seeds", "two_seeds", 1), ("three_seeds", "two", 4)])
def test_seeds_add_their_share(warehouse, a, b, k):
    xa, xb = scores(PAIR[a], k), scores(PAIR[b], k)
    d = xa.mean(0) - xb.mean(0)
    questions, seeds, spread = d.var(ddof=1) / Q, 0, 0
    for x in (x for x in (xa, xb) if len(x) > 1):
        s, v = len(x), x.mean(1).var(ddof=1)
        residual = ((x - x.mean(0) - x.mean(1, keepdims=True) + x.mean()) ** 2).sum() / (s - 1) / (Q - 1)
        seeds += max(v / s - residual / s / Q, 0)
        spread += (v / s) ** 2 / (s - 1)
    df = max(1, (questions + seeds) ** 2 / (questions**2 / (Q - 1) + spread))
    t = stats.t(df, d.mean(), np.sqrt(questions + seeds))
    row = compared(warehouse, f"'{a}', '{b}', k := {k}")
    assert seeds > 0
    assert [row[name] for name in ("se", "df", "ci_low", "ci_high", "p_value", "share_seeds")] == pytest.approx(
        [t.args[2], df, *t.interval(0.95), 2 * min(t.cdf(0), t.sf(0)), seeds / (questions + seeds)]
    )
    assert row["p_questions"] == pytest.approx(stats.ttest_1samp(d, 0).pvalue, abs=1e-9)


def test_equal_recipes_are_seldom_told_apart(warehouse):
    rows = warehouse.frame("from compare('same_a', 'same_b')")
    assert len(rows) == N_NULLS
    assert (rows.p_value < 0.05).mean() <= 0.07
    assert (rows.p_questions < 0.05).mean() > 0.3
    assert (rows.best_buy == "seeds").mean() > 0.6


def test_the_variance_is_split_to_say_what_to_buy(warehouse):
    a, b = PAIR["one"][0] / N, PAIR["two"][0] / N
    share = ((a * (1 - a) + b * (1 - b)) / (N - 1)).mean() / (a - b).var(ddof=1)
    row = compared(warehouse, "'one', 'two'")
    assert (row["share_samples"], row["share_questions"]) == pytest.approx((share, 1 - share))
    assert (row["share_seeds"], row["best_buy"]) == (None, "samples")
    assert compared(warehouse, "'sharp', 'broad'")["best_buy"] == "questions"
    assert compared(warehouse, "'one', 'two', k := 8")["share_samples"] is None


def test_single_verdicts_get_mcnemars_test(warehouse):
    row = compared(warehouse, "'verdicts_a', 'verdicts_b'")
    assert (row["p_value"], row["p_questions"]) == pytest.approx((0.001953125,) * 2)
    assert row["verdict"].startswith("These two checkpoints differ: verdicts_a is behind verdicts_b by 10.0 points")


@pytest.mark.parametrize("name", ["one", "three_seeds", "verdicts_a"])
def test_a_run_against_itself(warehouse, name):
    row = compared(warehouse, f"'{name}', '{name}'")
    assert (row["diff"], row["p_value"]) == (0, 1)


def test_only_the_same_questions_are_paired(warehouse):
    row = compared(warehouse, "'one', 'fewer'")
    assert (row["n_questions"], row["n_unmatched"]) == (100, 20)
    assert row["value_a"] == pytest.approx(PAIR["one"][0, :100].mean() / N)
    outcomes = warehouse.rows("select question, outcome from compare_questions('worded_a', 'worded_b') order by 1")
    assert outcomes == [("q0", "gained"), ("q1", "gained"), ("q2", "unmatched")]


def test_the_last_complete_step_is_the_default(warehouse):
    row = compared(warehouse, "'short', 'one'")
    assert row["step_a"] == 500
    assert "short lacks seed 2 at step 1000" in row["verdict"]
    assert compared(warehouse, "'short', 'one', step_a := 1000")["diff"] is None


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("'one', 'two', k := 9", "k = 9 is above n = 8"),
        ("'one', 'printed'", "printed gives neither a standard error nor its number of questions"),
        ("'tiny_a', 'tiny_b'", "one question gives no error"),
    ],
)
def test_no_p_value_is_invented(warehouse, arguments, reason):
    row = compared(warehouse, arguments)
    assert (row["p_value"], row["se"], row["ci_low"]) == (None, None, None)
    assert reason in row["verdict"]


def test_other_protocols_are_compared_only_when_named(warehouse):
    with pytest.raises(evalhouse.EvalhouseError, match=r"(?s)same benchmark, protocol.*protocol t=1.*protocol greedy"):
        evalhouse.compare("warm", "cold", warehouse.folder)
    [(verdict,)] = evalhouse.compare("warm", "cold", warehouse.folder, protocol_a="t=1", protocol_b="greedy")[
        "verdict"
    ].fetchall()
    assert "The token caps differ: 1024 against 4096. The protocols differ: t=1 against greedy." in verdict


def test_adjusted_p_values(warehouse):
    query = "select holm(p, $1), benjamini_hochberg(p, $1) from (select unnest($1) as p)"
    np.testing.assert_allclose(warehouse.rows(query, [0.01, 0.03, 0.04]), [[0.03, 0.03], [0.06, 0.04], [0.06, 0.04]])
    ps = np.random.default_rng(0).beta(0.4, 2, 40).round(2)
    np.testing.assert_allclose(warehouse.rows(query, ps.tolist()), np.c_[holm(ps), stats.false_discovery_control(ps)])
    assert warehouse.rows(query, [0.02, None]) == [(0.02, 0.02), (None, None)]


def test_the_leaderboard_marks_who_cannot_be_told_from_the_leader(warehouse):
    board = warehouse.frame("from leaderboard where benchmark = 'board'")
    assert list(board.config) == sorted(BOARD, key=lambda name: -BOARD[name].sum())
    ps = [stats.ttest_rel(BOARD[name][0], BOARD[board.config[0]][0]).pvalue for name in board.config[1:]]
    assert list(board.p_holm[1:]) == pytest.approx(holm(ps, 6), abs=1e-9)
    assert list(board.is_tied_with_leader) == [True, True, False, False]
    assert warehouse.column("select step from leaderboard where config = 'short'") == [500]
    assert warehouse.column("select config from leaderboard_at(8, benchmark := 'curves')") == ["broad", "sharp"]


def test_configurations_are_matched_on_all_labels_but_one(warehouse):
    rows = warehouse.frame("from matched('recipe', baseline := 'staged')")
    assert sorted(zip(rows.a, rows.b, strict=True)) == [("unified16", "staged16"), ("unified4", "staged4")]
    assert list(rows.p_holm) == pytest.approx(holm(rows.p_family))
    assert warehouse.rows("select distinct label_a, label_b from matched('m')") == [("16", "4")]


def test_a_crossing_is_claimed_only_outside_the_band(warehouse):
    curve = warehouse.frame("from crossover('sharp', 'broad')")
    expected = [0.5 - 110 / 120 * float(exact_pass_at(N, 2, k)) for k in range(1, N + 1)]
    assert list(curve["diff"]) == pytest.approx(expected)
    assert curve.is_crossing.all()
    assert (curve.ahead.iloc[0], curve.ahead.iloc[-1]) == ("sharp", "broad")
    widths = (curve.band_high - curve["diff"]) / curve.se
    assert widths.between(stats.t.ppf(0.975, Q - 1), stats.t.ppf(1 - 0.025 / N, Q - 1)).all()


def test_the_band_holds_for_all_k_at_once(warehouse):
    misses = "select bool_or(ahead is not null) from crossover('same_a', 'same_b') group by benchmark"
    assert np.mean(warehouse.column(misses)) <= 0.07


@pytest.mark.parametrize(("name", "course"), [("rising", COURSE), ("flat", FLAT)])
def test_the_trend_of_one_seed_takes_the_more_cautious_of_two_tests(warehouse, name, course):
    steps, table = list(course), np.concatenate(list(course.values())) / N
    changes = np.polyfit(steps, table, 1)[0] * np.ptp(steps)
    paired, line = stats.ttest_1samp(changes, 0), stats.linregress(steps, table.mean(1))
    scatter = stats.t.ppf(0.975, len(steps) - 2) * line.stderr * np.ptp(steps)
    high = max(paired.confidence_interval().high, changes.mean() + scatter)
    found = warehouse.row(f"select fitted_change, ci_high, p_value, n_steps from trend('{name}')")
    assert found == pytest.approx((changes.mean(), high, max(paired.pvalue, line.pvalue), len(steps)))


def test_the_best_checkpoint_is_scored_on_other_questions(warehouse):
    [row] = warehouse.frame("from best_checkpoint('flat')").itertuples()
    table = np.concatenate(list(FLAT.values()))
    order = warehouse.column(f"select i from range({Q}) as t (i) order by md5('q' || i)")
    halves = order[::2], order[1::2]
    picks = [len(table) - 1 - table[::-1, half].sum(1).argmax() for half in halves]
    held_out = sum(table[pick, half].sum() for pick, half in zip(picks, halves[::-1], strict=True)) / N / Q
    assert (row.best_seen_value, row.held_out_value) == pytest.approx((table.mean(1).max() / N, held_out))
    assert (row.last_step, row.selection_bias > 0) == (20, True)


@needs_shared_data
def test_the_real_grpo_run_is_ahead_at_1_and_behind_at_10_and_neither_significantly(warehouse):
    grpo, base = warehouse.column("select run from runs where run ilike '%qwen%' order by run ilike '%grpo%' desc")
    for k, diff in ((1, 0.15148514851485148 - 0.1386138613861386), (10, 0.18811881188118812 - 0.19801980198019803)):
        row = compared(warehouse, f"'{grpo}', '{base}', k := {k}")
        assert row["diff"] == pytest.approx(diff)
        assert row["verdict"].startswith("No significant difference between these two checkpoints")
        assert f"{grpo} is {'ahead' if k == 1 else 'behind'}" in row["verdict"]
    assert warehouse.rows(f"select distinct seems_to_cross, is_crossing from crossover('{grpo}', '{base}')") == [
        (True, False)
    ]


def test_the_command(warehouse):
    text = " ".join(cli("compare", "three_seeds", "two_seeds", "-w", warehouse.folder).stdout.split())
    for part in (
        "3 seeds",
        "both questions and training seeds",
        "gained",
        "More seeds would help most",
        "very roughly",
    ):
        assert part in text
    text = " ".join(cli("compare", "one", "two", "-k", 8, "-w", warehouse.folder).stdout.split())
    assert "questions and samples together" in text
    [row] = json.loads(cli("compare", "one", "two", "-k", 3, "--format", "json", "-w", warehouse.folder).stdout)
    assert row["value_a"] == pytest.approx(scores(PAIR["one"], 3).mean())


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["three_seed", "o'ne"], 1, "Did you mean 'three_seeds'"),
        (["one", "sharp"], 1, "no complete results with the same benchmark"),
        (["one", "two", "-k", 0], 2, "k must be"),
    ],
)
def test_the_command_explains_what_it_cannot_compare(warehouse, arguments, code, message):
    result = cli("compare", *arguments, "-w", warehouse.folder)
    assert (result.returncode, result.stdout) == (code, "")
    assert message in result.stderr
