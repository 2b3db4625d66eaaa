"""The demo's whole results tree, against its own files, pandas and SciPy."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from evalhouse.demo.run import RESULTS_FOLDER
from icl_support import TOKENS_PER_ROUND

KEYS = ["arm", "size", "tokens", "suite"]
N_PARAMS = {"100k": 65_728, "1M": 984_192, "6M": 6_033_664, "24M": 24_253_184}


@pytest.fixture(scope="module")
def tree(demo):
    return demo.folder / RESULTS_FOLDER / "icl"


@pytest.fixture(scope="module")
def seeds(demo):
    """The seeds' values, by arm, size, tokens, suite and task. A headline's task is empty."""
    query = "select *, '' as task from marts.icl_headline union all by name from marts.icl_tasks"
    return {key: rows.to_numpy() for key, rows in demo.frame(query).groupby([*KEYS, "task"])["value"]}


def test_every_file_is_read_and_every_mart_has_rows(demo, tree):
    statuses = demo.column("select status from audit.files where starts_with(path, ?)", f"{tree}/")
    assert statuses == ["loaded"] * sum(path.is_file() for path in tree.rglob("*"))
    assert demo.rows("from audit.findings where rule like 'icl%'") == []
    marts = demo.column("select table_name from information_schema.tables where table_schema = 'marts'")
    counts = [demo.value(f"select count(*) from marts.{name}") for name in marts if name.startswith("icl_")]
    assert len(counts) == 12
    assert all(counts)


@pytest.mark.parametrize(("name", "more"), [("headline", []), ("tasks", ["task"]), ("mcurves", ["task", "m"])])
def test_the_cells_give_the_authors_three_tables(demo, tree, name, more):
    ours, keys = demo.frame(f"from marts.icl_{name}"), [*KEYS, *more, "seed"]
    ours = ours.assign(tokens=(ours.tokens / 1e9).round(3), **({"task": ours.label} if name == "mcurves" else {}))
    both = pd.read_csv(tree / "tables" / f"{name}.csv").merge(ours, "outer", keys, validate="1:1")
    assert both.value_y.to_numpy() == approx(both.value_x.to_numpy(), abs=5.1e-6)
    assert set(both.basis) == {"computed"}
    query = "select count(*) filter (where agrees) from audit.icl_reconciliation where kind = ?"
    assert demo.value(query, name) == len(both)


def test_a_headline_is_the_mean_of_the_studys_cells(demo, tree):
    raw, words = (
        json.loads((tree / "results" / name / "sp/24M/1024.json").read_text())["results"]
        for name in ("icl", "icl_words")
    )

    def score(cell, metric="acc"):
        return cell["per_seed"]["seed-11/learner_1024.pth"][metric]

    expected = {
        "raw": [
            score(raw["v4"]["palin|m=32|k=8"], "acc_mean"),
            score(raw["v4"]["stack|m=32|L=4"]),
            score(raw["v3"]["assoc|m=128|V=16"]),
            *(score(raw["sweep"][f"{task}|64|2"]) for task in ("sum", "max", "min", "first", "last")),
        ],
        "text": [
            *(score(raw["printable"][f"{task}|m=64|k=2"]) for task in ("sum", "max", "min", "first", "last")),
            *(score(raw["printable"][tag]) for tag in ("stack|m=32|L=4", "assoc|extra=112|V=16")),
            *(score(raw["printable"][tag]) for tag in ("reverse|m=32|k=8", "cipher|m=64|k=4")),
        ],
        "word": [score(words["words"][tag]) for tag in ("wordcls|m=32|C=2", "wordcls|m=32|C=4", "wordseen|m=32|C=4")],
    }
    query = "select suite, value from marts.icl_headline where (arm, size, tokens, seed) = (?, ?, ?, ?)"
    found = dict(demo.rows(query, "sp", "24M", 1025 * TOKENS_PER_ROUND, "seed-11"))
    assert found == approx({suite: np.mean(values) for suite, values in expected.items()})


def test_chance_stands_beside_accuracy(demo):
    chances = dict(demo.rows("select suite, avg(chance) from marts.icl_summary group by suite"))
    assert chances == approx({"raw": 1 / 256, "text": (8 / 26 + 0.1) / 9, "word": 1 / 3})


@pytest.mark.parametrize(
    ("section", "cell", "expected"),
    [
        ("sweep", "max|64|2", ("max", 64, 128, False)),
        ("control", "max|64|2", ("max", 64, 128, True)),
        ("v4", "stack|m=32|L=4", ("stack", 32, 128, False)),
        ("printable", "assoc|extra=112|V=16", ("assoc", 128, 128, False)),
    ],
)
def test_the_three_grammars_and_the_control_cells(demo, section, cell, expected):
    query = "select distinct task, m, n_trials, acc_decoupled is not null from marts.icl_cells"
    assert demo.row(f"{query} where section = ? and cell = ?", section, cell) == expected


def test_the_second_seed_joins_its_checkpoint(demo):
    rows = demo.rows("select distinct size, n_seeds from marts.icl_summary where arm = 'dclm'")
    assert sorted(rows) == [("100k", 1), ("1M", 2), ("24M", 1), ("6M", 2)]


def test_the_summary_is_the_t_interval(demo, seeds):
    for row in demo.frame("from marts.icl_summary").itertuples():
        values = seeds[row.arm, row.size, row.tokens, row.suite, ""]
        half = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values) if len(values) > 1 else np.nan
        expected = (values.mean(), half, *np.clip([values.mean() - half, values.mean() + half], 0, 1))
        assert (row.value, row.half_width, row.ci_low, row.ci_high) == approx(expected, abs=1e-6, nan_ok=True)


def test_a_gap_is_welchs(demo, seeds):
    query = "from marts.icl_gaps where arm_a = 'sp' and n_seeds_b > 1 and se > 0"
    gaps = demo.frame(query).fillna({"task": ""})
    assert set(gaps.arm_b) == {"dclm", "up"}
    for row in gaps[::3].itertuples():
        a = seeds["sp", row.size, row.tokens_a, row.suite, row.task]
        b = seeds[row.arm_b, row.size, row.tokens_b, row.suite, row.task]
        if np.ptp(a) and np.ptp(b):
            test = stats.ttest_ind(a, b, equal_var=False)
            expected = (a.mean() - b.mean(), test.df, test.pvalue, *np.clip(test.confidence_interval(), -1, 1))
            assert (row.diff, row.df, row.p_value, row.ci_low, row.ci_high) == approx(expected, abs=1e-4)


def test_arms_match_by_round_or_within_two_percent(demo):
    query = "select distinct round(tokens_a / tokens_b, 2) from marts.icl_gaps where arm_a = 'sp' and arm_b = ?"
    assert (demo.value(query, "up"), demo.value(query, "dclm")) == (1.5, 1)


def test_one_seed_borrows_the_variance_of_its_arms_other_sizes(demo, seeds):
    [row] = demo.frame("""from marts.icl_gaps
        where (arm_a, arm_b, size, suite, round) = ('sp', 'dclm', '24M', 'raw', 2816) and task is null""").itertuples()
    own = seeds["sp", "24M", row.tokens_a, "raw", ""].var(ddof=1) / 4
    pooled = np.mean([seeds["dclm", size, row.tokens_b, "raw", ""].var(ddof=1) for size in ("1M", "6M")])
    df = (own + pooled) ** 2 / (own**2 / 3 + pooled**2 / 2)
    assert row.variance_borrowed_for == "dclm"
    assert (row.df, row.ci_high - row.diff) == approx((df, stats.t.ppf(0.975, df) * np.sqrt(own + pooled)), abs=1e-5)


@pytest.mark.parametrize("suite", ["raw", "text", "word"])
def test_a_slope_is_least_squares_on_log_size(demo, suite):
    where = f"where (arm_a, arm_b, suite, round) = ('sp', 'dclm', '{suite}', 2816) and task is null"
    gaps = dict(demo.rows(f"select size, diff from marts.icl_gaps {where}"))
    fit = stats.linregress(np.log10(list(N_PARAMS.values())), [gaps[size] for size in N_PARAMS])
    expected = (4, fit.slope, fit.stderr, fit.slope + stats.t.ppf(0.975, 2) * fit.stderr, fit.pvalue)
    found = demo.row(f"select n_sizes, slope, se, ci_high, p_value from marts.icl_gap_slopes {where}")
    assert found == approx(expected, abs=1e-4)


def test_a_warm_start_stands_beside_its_start_and_training_from_scratch(demo, seeds):
    rows = demo.frame("from marts.icl_warm_starts").fillna({"task": ""})
    assert len(rows) == sum(key[0] == "sp2dclm" for key in seeds)
    for row in rows.itertuples():
        warm, scratch = (seeds[arm, row.size, row.tokens, row.suite, row.task].mean() for arm in ("sp2dclm", "dclm"))
        start = seeds["sp", row.size, 8192 * TOKENS_PER_ROUND, row.suite, row.task].mean()
        assert (row.value, row.diff, row.start_value) == approx((warm, warm - scratch, start))


def test_losses_come_from_the_logs_and_stand_beside_accuracy(demo, tree):
    log = pd.read_json(tree / "training_logs/dclm/6M/seed-1/log.jsonl", lines=True).dropna(subset="val_bpb")
    where = "where (arm, size, seed) = ('dclm', '6M', 'seed-1')"
    for query in (f"from marts.icl_val_bpb {where}", f"from marts.icl_bpb_accuracy {where} and suite = 'raw'"):
        found = dict(demo.rows(f"select tokens, val_bpb {query}"))
        assert found == approx(dict(zip(log.tokens, log.val_bpb, strict=True)))


def test_self_play_has_the_losses_of_its_table(demo, tree):
    table = pd.read_csv(tree / "tables/sp_bpb.csv").query("size == '6M'")
    found = demo.rows("select distinct tokens, val_bpb from marts.icl_bpb_accuracy where (arm, size) = ('sp', '6M')")
    assert dict(found) == dict(zip((table["round"] + 1) * TOKENS_PER_ROUND, table.dclm_bpb, strict=True))


def test_the_sweeps_best_rate_stands_beside_the_chosen(demo, tree):
    rows = demo.rows("select size, best_lr, chosen_lr from marts.icl_lr_sweep where is_best")
    assert sorted(rows) == sorted((size, lr, lr) for size, lr in json.loads((tree / "lr.json").read_text()).items())


def test_only_cells_with_probabilities_have_a_computed_ensemble(demo):
    rows = demo.rows("select arm, size, count(*) from marts.icl_ensembles where basis = 'computed' group by all")
    assert rows == [("sp", "6M", 8)]
    assert demo.rows("from marts.icl_ensembles where arm in ('dclm', 'sp2dclm')") == []
