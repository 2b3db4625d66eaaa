"""maj@k, G-Pass@k, difficulty, slices and suites."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

from evalhouse.pipeline.udfs.majority import majority_at
from support import SHARED_DATA, Warehouse, needs_shared_data, write, write_csv, write_jsonl

# Each level's questions, and correct samples out of four a question.
LEVELS = {3: (105, 335), 4: (128, 312), 5: (134, 189), 1: (43, 150)}
YEARS = {"aime24": [4, 0, 1], "aime25": [2, 2], "aime26": [0, 0, 0, 3, 1]}


def voted(answers):
    return {"question": "q", "pred": list(answers), "correct": [answer == "A" for answer in answers]}


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions") / "in"
    ballots = {"".join(order): order for order in [*permutations("ABCD"), "AABC"]} | {"blank": ["A", None, None, "B"]}
    write_jsonl(folder / "votes.jsonl", [{"run": run, **voted(answers)} for run, answers in ballots.items()])
    write_jsonl(folder / "many" / "many.jsonl", [voted("A" * 257)])
    rows = [
        (f"{level}-{i}", level, 4, total // size + (i < total % size))
        for level, (size, total) in LEVELS.items()
        for i in range(size)
    ]
    write_csv(folder / "levels" / "math.csv", "question,level,n,correct", rows)
    for year, counts in YEARS.items():
        for run in ("whole", "lacking")[: 1 + (year != "aime26")]:
            write_csv(folder / run / f"{year}.csv", "question,n,correct", [(i, 4, c) for i, c in enumerate(counts)])
    tasks = [("a", "x", 1, 1), *((name, "y", 1, 0) for name in "bcd")]
    write_csv(folder / "tasks" / "mixed.csv", "question,family,n,correct", tasks)
    for run, counts in (("solver1", [0, 4, 4]), ("solver2", [0, 4, 1])):
        write_csv(folder / run / "solved.csv", "question,n,correct", [(i, 4, c) for i, c in enumerate(counts)])
    write_csv(folder / "rounded" / "rounded.csv", "question,n,correct", [("q", 2000, 1333)])
    printed = [("rounded", "rounded", "acc", "66.6%")]
    write_csv(folder / "printed.csv", "run,benchmark,metric,value", printed)
    real = [SHARED_DATA / "qwen-math"] if SHARED_DATA.is_dir() else []
    config = write(folder.parent / "settings.yml", "slices:\n  L3-5: {level: [3, 4, 5]}\n  ends: {level: [1, 5]}\n")
    built = Warehouse(folder.parent / "warehouse").build(folder, *real, config=config)
    assert built.result.status.rejections == []
    return built


def by_enumeration(samples, k):
    shares = []
    for drawn in combinations(samples, k):
        votes = Counter(answer for answer in drawn if answer is not None)
        leaders = [answer for answer, n in votes.items() if n == max(votes.values())]
        shares.append(Fraction(leaders.count(0), len(leaders) or 1))
    return float(sum(shares) / len(shares))


def test_the_majority_udf_matches_every_possible_draw():
    rng = np.random.default_rng(0)
    for n in rng.integers(1, 10, 80).tolist():
        samples = [[0, 1, 2, 3, None][i] for i in rng.integers(5, size=n)]
        sizes = Counter(answer for answer in samples if answer is not None)
        ks = list(range(1, n + 1))
        found = majority_at(list(sizes.values()), [size * (answer == 0) for answer, size in sizes.items()], n, ks)
        assert found == pytest.approx([by_enumeration(samples, k) for k in ks], abs=1e-12)


def test_tied_answers_share_the_credit_in_any_order(warehouse):
    found = dict(
        warehouse.rows("select run, value from scores where benchmark = 'votes' and metric = 'maj@k' and k = 4")
    )
    assert (found.pop("AABC"), found.pop("blank")) == (1, 0.5)
    assert list(found.values()) == [0.25] * 24


def test_a_majority_needs_answers_and_at_most_256_samples(warehouse):
    assert warehouse.rows("from scores where metric = 'maj@k' and run in ('many', 'levels')") == []
    assert warehouse.value("select value from scores where metric = 'mean' and run = 'many'") == 1


@needs_shared_data
def test_qwen_maths_majority(warehouse):
    query = "select value from scores where metric = 'maj@k' and k = 8 and n_questions = 100"
    assert warehouse.value(query) == pytest.approx(0.925)


def test_g_pass_takes_its_ceiling_exactly(warehouse):
    assert warehouse.row("select g_pass_at_k(100, 55, 100, 0.55::double), g_pass_at_k(100, 54, 100, 0.55)") == (1, 0)
    for n, c, k, tau, least in [(40, 17, 10, 0.3, 3), (40, 17, 10, 0, 1), (64, 60, 16, 1, 16), (9, 8, 7, 0.5, 4)]:
        expected = stats.hypergeom.sf(least - 1, n, c, k)
        assert warehouse.value(f"select g_pass_at_k({n}, {c}, {k}, {tau})") == pytest.approx(expected)
    value = warehouse.value("select value from g_pass_at(3, 0.5) where run = 'whole' and benchmark = 'aime25'")
    assert value == pytest.approx(0.5)


def test_a_union_of_slices_is_weighted_by_question(warehouse):
    query = "select slice, (value, n_questions) from slice_scores where run = 'levels' and metric = 'mean'"
    found = dict(warehouse.rows(query))
    assert found["L3-5"] == pytest.approx((0.569482, 367), abs=1e-6)
    assert found["level=5"] == pytest.approx((189 / 536, 134))
    assert found["ends"] == pytest.approx(((150 + 189) / 4 / 177, 177))


def test_a_suite_is_its_benchmarks_questions_together(warehouse):
    x = np.concatenate(list(YEARS.values())) / 4
    rows = warehouse.rows("select run, suite, value, se, benchmark_mean from suite_scores where metric = 'mean'")
    by_year = np.mean([np.mean(counts) / 4 for counts in YEARS.values()])
    assert rows == [pytest.approx(("whole", "AIME", x.mean(), stats.sem(x), by_year))]
    assert warehouse.value("select n_questions from compare('whole', 'whole', benchmark := 'AIME')") == len(x)


def test_means_by_question_and_by_task_are_each_named(warehouse):
    assert warehouse.row("select value, cluster_mean from clustered_scores('family')") == (0.25, 0.5)


def test_difficulty(warehouse):
    assert warehouse.rows("select question, status, n_solving, mean_score from difficulty('solver*')") == [
        ("0", "never_solved", 0, 0),
        ("2", "sometimes_solved", 2, 0.625),
        ("1", "always_solved", 2, 1),
    ]


def test_a_printed_figure_agrees_within_half_its_last_digit(warehouse):
    assert warehouse.rows("select reported, recomputed, agrees from reconciliation") == [(0.666, 0.6665, True)]
