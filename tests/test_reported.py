"""Reported figures in tests, boards, suites and cards, and what evalhouse.yml says of benchmarks."""

import json

import numpy as np
import pytest
import yaml
from scipy import stats

import evalhouse
from references import wilson
from support import Warehouse, cli, content, write, write_csv

CURVE = {100: 0.3, 200: 0.42, 300: 0.41, 400: 0.5, 500: 0.47}
SETTINGS = {
    "lineage": {"rl": "paper"},
    "suites": {"tasks": ["task_*"], "mixed": ["small", "big"]},
    "benchmarks": {
        "math_500": {"n_questions": 500, "label": "MATH-500"},
        "graded": {"grader": "strict"},
        "cost": {"higher_is_better": False},
        "absent": {"label": "Absent"},
    },
}


def verdicts(run, benchmark, correct, size, protocol="greedy", grader="exact"):
    return [(run, benchmark, protocol, grader, f"q{i}", 1, int(i < correct)) for i in range(size)]


def write_results(folder):
    rows = [
        *verdicts("rl", "aime24", 15, 30),
        *verdicts("rl", "aime24", 12, 30, protocol="t=1"),
        *verdicts("sft", "aime24", 9, 30),
        *verdicts("rl", "math_500", 450, 500),
        *verdicts("rl", "small", 9, 10),
        *verdicts("rl", "big", 50, 100),
        *verdicts("rl", "graded", 5, 10, grader="lenient"),
        *verdicts("sft", "graded", 5, 10, grader="lenient"),
        *verdicts("rl", "graded", 2, 10, grader="strict"),
    ]
    write_csv(folder / "mine.csv", "run,benchmark,protocol,grader,question,n,correct", rows)
    write(folder / "paper.csv", "Model,AIME24,math_500,small,big\npaper,28.0%,82.0%,20%,40%\nother,60.0%,,,\n")
    write(folder / "unscaled.csv", "model,benchmark,metric,value\nunscaled,math_500,score,85\n")
    figures = [
        ("high", None, "errors", "acc", 0.4, 0.01, None),
        ("low", None, "errors", "acc", 0.3, 0.01, None),
        ("sized", None, "errors", "acc", 0.25, None, 200),
        ("bare", None, "errors", "acc", 0.35, None, None),
        ("high", None, "cost", "score", 12, 1, None),
        ("low", None, "cost", "score", 20, 1, None),
        *((run, None, "text", "ppl", 30, 1, None) for run in ("high", "low")),
        *(
            ("run", step, task, "acc", value + shift, 0.02, None)
            for step, value in CURVE.items()
            for task, shift in (("task_a", 0), ("task_b", 0.2))
        ),
    ]
    write_csv(folder / "figures.csv", "model,step,benchmark,metric,value,stderr,n_questions", figures)
    twins = [("agreeing", seed, "seeded", "acc", 0.3, 30) for seed in (1, 2)]
    write_csv(folder / "seeds.csv", "config,seed,benchmark,metric,value,n_questions", twins)


def build(folder, benchmarks=None):
    settings = SETTINGS | {"benchmarks": SETTINGS["benchmarks"] | (benchmarks or {})}
    settings["sources"] = ["in", {"path": "in/paper.csv", "set": {"shape": "wide"}}]
    built = Warehouse(folder / "warehouse").build(config=write(folder / "evalhouse.yml", json.dumps(settings)))
    assert built.result.status.rejections == []
    return built


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    """It follows the remedy for AIME24 and aime24, which are apart at first."""
    folder = tmp_path_factory.mktemp("reported")
    write_results(folder / "in")
    apart = build(folder)
    assert apart.rows("from compare('rl', 'other')") == []
    remedy = apart.value("select remedy from findings where rule = 'similar_names'")
    return build(folder, yaml.safe_load(remedy.partition("evalhouse.yml: ")[2])["benchmarks"])


def test_a_figure_with_an_error_or_a_size_has_an_interval(warehouse):
    found = dict(warehouse.rows("select run, [se, ci_low, ci_high] from scores where benchmark = 'errors'"))
    assert found["high"] == pytest.approx([0.01, *wilson(0.4, 0.24 / 0.01**2 + 1, 0.24)])
    sized = stats.binomtest(50, 200).proportion_ci(method="wilson")
    assert found["sized"] == pytest.approx([stats.sem([1] * 50 + [0] * 150), *sized])
    assert found["bare"] == [None] * 3
    found = warehouse.row("select ci_low, ci_high from scores where benchmark = 'cost' and run = 'high'")
    assert found == pytest.approx(stats.norm.interval(0.95, 12, 1))


def test_seeds_that_agree_keep_the_error_of_their_questions(warehouse):
    found = warehouse.row("select ci_low, ci_high from seed_means where config = 'agreeing'")
    assert found == pytest.approx(tuple(stats.binomtest(9, 30).proportion_ci(method="wilson")))


def test_two_figures_are_tested_unpaired(warehouse):
    query = "select se, p_value, ci_low, is_paired, verdict from compare('high', 'low', benchmark := 'errors')"
    *found, verdict = warehouse.row(query)
    se = np.hypot(0.01, 0.01)
    assert found == pytest.approx([se, 2 * stats.norm.sf(0.1 / se), 0.1 - stats.norm.ppf(0.975) * se, False], 1e-4, 0)
    assert verdict.startswith("These two checkpoints differ: high is ahead of low by 10.0 points")
    assert "unpaired" in verdict


def test_figures_have_no_questions_to_list(warehouse):
    with pytest.raises(evalhouse.EvalhouseError, match="high has no question rows"):
        evalhouse.compare("high", "low", warehouse.folder, detail="questions")


def test_a_bare_figure_is_set_beside_another_untested(warehouse):
    diff, p, verdict = warehouse.row("select diff, p_value, verdict from compare('high', 'bare')")
    assert (diff, p) == (pytest.approx(0.05), None)
    assert verdict.startswith("Not tested, as bare gives neither a standard error nor its number of questions")


def test_a_typed_baseline_is_compared_on_the_headline(warehouse):
    rows = warehouse.frame("from compare('rl', 'paper')").set_index("benchmark")
    assert dict(rows["diff"]) == pytest.approx({"aime24": 0.22, "math_500": 0.08, "small": 0.7, "big": 0.1})
    assert "The protocols differ: greedy against unknown." in rows.verdict["aime24"]
    # evalhouse.yml gives the size of this one.
    se = np.hypot(stats.sem([1] * 450 + [0] * 50), stats.sem([1] * 410 + [0] * 90))
    assert dict(rows.p_value.dropna()) == {"math_500": pytest.approx(2 * stats.norm.sf(0.08 / se), 1e-4)}
    other_protocol = "select diff from compare('rl', 'paper', protocol := 't=1')"
    assert warehouse.value(other_protocol) == pytest.approx(0.12)


def test_a_typed_baseline_is_ranked(warehouse):
    board = "select config, note is not null from leaderboard where benchmark = 'aime24' and protocol = 'greedy'"
    assert warehouse.rows(f"{board} order by rank") == [("other", True), ("rl", False), ("sft", False), ("paper", True)]
    assert warehouse.column("select config from ranks('aime24')") == ["other", "rl", "sft", "paper"]


def test_a_typed_baseline_is_on_the_card(warehouse):
    lines = cli("card", "rl", "-w", warehouse.folder).stdout.splitlines()
    scores, difference = (
        [cell.strip() for cell in line.split("|")[2:-1]] for line in lines if line.startswith("| math_500")
    )
    assert (scores[0][:4], scores[1][:4], scores[1][-1], difference[0][:4]) == ("82.0", "90.0", "▲", "+8.0")


def test_a_percentage_among_fractions_is_not_ranked_or_compared(warehouse):
    rank, note = warehouse.row("select rank, note from leaderboard where config = 'unscaled'")
    diff, verdict = warehouse.row("select diff, verdict from compare('unscaled', 'rl')")
    value, overall_note = warehouse.row("select value, note from overall('math_500') where config = 'unscaled'")
    assert (rank, diff, value) == (None, None, None)
    assert all("% sign" in text for text in (note, verdict, overall_note))
    assert warehouse.column("select run from findings where rule = 'mixed_scales'") == ["unscaled"]


def test_an_average_is_plain_and_a_suite_says_how_it_weighs(warehouse):
    assert dict(warehouse.rows("select config, value from overall('mixed')")) == pytest.approx(
        {"rl": 0.7, "paper": 0.3}
    )
    rows = warehouse.rows("select value, weighting from suite_scores where suite = 'mixed' and k is null order by 1")
    assert rows == [(pytest.approx(0.3), "benchmarks"), (pytest.approx(59 / 110), "questions")]
    # Like with like: the paper's figures get the same weights.
    found = warehouse.value("select diff from compare('rl', 'paper', benchmark := 'mixed')")
    assert found == pytest.approx((59 - 42) / 110)


def test_figures_give_a_suite_score_a_trend_and_a_best_checkpoint(warehouse):
    found = warehouse.row("select value, se, n_benchmarks from suite_scores where suite = 'tasks' and step = 400")
    assert found == pytest.approx((0.6, 0.02 / np.sqrt(2), 2))
    line = stats.linregress(list(CURVE), list(CURVE.values()))
    se = 0.02 * 400 / np.sqrt(np.var(list(CURVE)) * len(CURVE))
    p = max(line.pvalue, 2 * stats.norm.sf(line.slope * 400 / se))
    found = warehouse.row("select fitted_change, p_value, is_paired from trend('run', benchmark := 'task_a')")
    assert found == pytest.approx((line.slope * 400, p, False))
    for benchmark in ("tasks", "overall"):
        columns = "best_step, best_seen_value, last_value, held_out_value, note"
        *found, note = warehouse.row(f"select {columns} from best_checkpoint('run', benchmark := '{benchmark}')")
        assert found == pytest.approx([400, 0.6, 0.57, None])
        assert "No questions can be held out" in note


def test_the_headline_is_what_most_have_unless_the_settings_say_otherwise(warehouse):
    rows = warehouse.rows("select benchmark, (protocol, grader, n_questions, higher_is_better, label) from benchmarks")
    assert (
        dict(rows).items()
        >= {
            "aime24": ("greedy", "exact", 30, True, "aime24"),
            "math_500": ("greedy", "exact", 500, True, "MATH-500"),
            "graded": ("greedy", "strict", 10, True, "graded"),
            "cost": (None, None, None, False, "cost"),
        }.items()
    )
    assert warehouse.column("select config from leaderboard where benchmark = 'cost' order by rank") == ["high", "low"]
    assert warehouse.column("select benchmark from findings where rule = 'unmet_benchmark_setting'") == ["absent"]


def test_a_cost_and_a_perplexity_stay_out_of_the_default_average(warehouse):
    found = warehouse.row("select n_benchmarks, diff, len(by_benchmark) from compare_overall('high', 'low')")
    assert found == pytest.approx((1, 0.1, 3))
    with pytest.raises(evalhouse.UsageError, match="Higher is better on errors and lower on cost"):
        evalhouse.compare_overall("high", "low", warehouse.folder, benchmarks=["errors", "cost"])


def test_an_alias_names_one_benchmark(tmp_path):
    config = write(tmp_path / "evalhouse.yml", "benchmarks: {a: {aliases: [x]}, b: {aliases: [x]}}")
    with pytest.raises(evalhouse.UsageError, match="'x' is a name of more than one benchmark"):
        evalhouse.build(tmp_path, tmp_path / "warehouse", config=config)


def test_a_refresh_reaches_other_families_suites_and_pools(tmp_path):
    def add(config, benchmarks):
        rows = [
            (config, seed, benchmark, question, 4, (question + seed * len(config)) % 5)
            for benchmark in benchmarks
            for seed in (1, 2)
            for question in range(7)
        ]
        write_csv(tmp_path / "in" / f"{config}.csv", "config,seed,benchmark,question,n,correct", rows)

    config = write(tmp_path / "evalhouse.yml", "sources: [in]\nsuites: {all: ['t?']}")
    own = "select value, se, ci_low, ci_high from seed_means where config = 'a' order by all"
    add("a", ["t1", "t2"])
    add("bb", ["t1", "t2"])
    warehouse = Warehouse(tmp_path / "warehouse").build(config=config)
    before = warehouse.rows(own)
    assert warehouse.column("select distinct config from suite_scores order by 1") == ["a", "bb"]
    add("ccc", ["t1", "t2", "t3"])
    warehouse.build()
    assert warehouse.rows(own) == [pytest.approx(row) for row in before]
    assert warehouse.column("select distinct pool_df from seed_means where config = 'a'") == [3]
    assert warehouse.column("select distinct config from suite_scores") == ["ccc"]
    assert content(warehouse) == content(Warehouse(tmp_path / "fresh").build(config=config))
