"""The nltower card's layout: its recipe at full size, and each of its invariants broken in one row."""

import json
import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from evalhouse.demo.layouts import nltower
from evalhouse.errors import BadFileError
from support import REPOSITORY, Warehouse, write, write_jsonl

TABLE = "data/evals.parquet"


def put(**values):
    return lambda row: row.update(values)


def shift(name, by):
    return lambda row: row.update({name: row[name] + by})


def question(**values):
    return lambda row: row["per_q"][5].update(values)


def other_seed(row):
    row.update(seed=99, run=row["run"].rsplit("_s", 1)[0] + "_s99")


def one_fewer(row):
    row["per_q"].pop()
    row["n_test"] -= 1


def fewer_samples(row):
    row["n_samples"] = 32
    for item in row["per_q"]:
        item.update(n=32, correct=item["correct"] // 2)


BREAKS = [
    ("correct_at_most_n", question(correct=65)),
    ("correct_not_negative", question(correct=-1)),
    ("has_samples", question(n=0, correct=0)),
    ("no_repeated_question", lambda row: row["per_q"][5].update(qid=row["per_q"][6]["qid"])),
    ("no_missing_key", question(qid=None)),
    ("no_missing_key", question(correct=None)),
    ("no_missing_key", put(step=None)),
    ("no_missing_key", put(run=None)),
    ("no_missing_key", put(test=None)),
    ("has_questions", put(per_q=[])),
    ("questions_as_declared", lambda row: row["per_q"].pop()),
    ("samples_as_declared", question(n=65)),
    ("nltower_n_test", one_fewer),
    ("nltower_n_test", put(n_test=None)),
    ("nltower_n_samples", fewer_samples),
    ("nltower_temperature", put(temperature=0.7)),
    ("nltower_seed", other_seed),
    ("nltower_test", put(test="nltw_xl")),
    ("nltower_run_id", put(m=7)),
    ("nltower_run_id", lambda row: row.update(seed=5555 - row["seed"])),
    ("nltower_same_questions", question(qid="another")),
    ("nltower_mean_tokens", put(sample_mean_tokens=1281.0)),
    ("nltower_mean_tokens", put(greedy_mean_tokens=1281.0)),
    ("tokens_not_negative", put(sample_mean_tokens=-1.0)),
    ("rate_within_0_1", put(greedy_acc=1.2)),
    ("rate_within_0_1", put(sample_box_rate=-0.1)),
    ("finite_figure", put(sample_cap_rate=float("nan"))),
    ("finite_figure", put(pass_at_4=None)),
    ("pass_at_k_never_falls", lambda row: row.update(pass_at_8=row["pass_at_2"])),
    ("reported_equals_recomputed", shift("coverage", -1 / 1024)),
    ("reported_equals_recomputed", shift("sample_acc", 1e-5)),
    ("reported_equals_recomputed", shift("pass_at_16", 1e-5)),
    ("reported_equals_recomputed", shift("pass_at_16_head256", 1e-5)),
]


def row_of(case):
    return 3 + 7 * case


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    nltower.write(folder)
    return folder


@pytest.fixture(scope="module")
def broken(sound, tmp_path_factory):
    root = tmp_path_factory.mktemp("broken")
    rows = pq.read_table(sound / TABLE).to_pylist()
    for case, (_, damage) in enumerate(BREAKS):
        damage(rows[row_of(case)])
    pq.write_table(pa.Table.from_pylist(rows), root / "evals.parquet")
    return Warehouse(root / "warehouse").build(root / "evals.parquet")


@pytest.mark.parametrize("case", range(len(BREAKS)), ids=[rule for rule, _ in BREAKS])
def test_each_invariant_rejects_its_row(broken, case):
    rules = broken.column("select rule from rejections where location = ?", f"row {row_of(case) + 1}")
    assert BREAKS[case][0] in rules


def test_only_those_rows_are_set_aside(broken, sound):
    expected = {f"row {row_of(case) + 1}" for case in range(len(BREAKS))}
    everything = {f"row {i + 1}" for i in range(pq.read_metadata(sound / TABLE).num_rows)}
    assert set(broken.column("select location from rejections")) == expected
    assert set(broken.column("select location from evaluations")) == everything - expected
    for mart in ("scores", "slice_scores", "question_scores", "pass_at(3)"):
        assert broken.rows(f"from {mart} anti join evaluations using (evaluation_id) limit 1") == []
    assert broken.result.exit_code == 3


def test_a_rejection_says_where_what_and_what_to_do(broken):
    message = broken.value("select message from rejections where rule = 'correct_at_most_n'")
    for words in ("evals.parquet, row 4", "correct <= n", "correct = 65 and n = 64 for question nltw_", "Mend"):
        assert words in message


def test_the_seed_mean_that_needed_a_rejected_row_is_null(broken):
    rows = broken.rows("""
        select value, n_seeds from seed_means semi join (from rejections where location = 'row 4') as r
        using (config, step, benchmark) where metric = 'mean'
    """)
    assert rows == [(None, 1), (None, 1)]


def test_a_disagreeing_figure_shows_in_reconciliation(broken):
    names = set(broken.column("select reported_as from reconciliation where not agrees"))
    assert names == {"coverage", "sample_acc", "pass_at_4", "pass_at_8", "pass_at_16", "pass_at_16_head256"}


def test_data_docs_show_the_failures(broken):
    pages = (broken.folder / "current" / "data_docs").rglob("*.html")
    assert any("correct_at_most_n" in page.read_text() for page in pages)


def test_a_users_seed_replaces_the_contract_without_the_files(broken, tmp_path):
    contract = (REPOSITORY / "seeds" / "nltower_contract.csv").read_text() + "test,nltw_xl\n"
    write(tmp_path / "ours" / "seeds" / "nltower_contract.csv", contract)
    copy = Warehouse(shutil.copytree(broken.folder, tmp_path / "warehouse", symlinks=True))
    copy.build(config=write(tmp_path / "evalhouse.yml", "project: ours\n"))
    assert copy.result.n_files_read == 0
    assert copy.value("select count(*) from evaluations where benchmark = 'nltw_xl'") == 2


def test_jsonl_and_checkpoint_files_land_as_the_parquet_does(sound, land, tmp_path):
    row = pq.read_table(sound / TABLE).slice(0, 1)
    pq.write_table(row, tmp_path / "evals.parquet")
    [record] = row.to_pylist()
    write_jsonl(tmp_path / "evals.jsonl", [{**record, "seed": str(record["seed"]), "m": str(record["m"])}])
    native = {"n": 64, "temp": 1.0, "n_test": 1024, "sample": {}, "greedy": {}}
    for name, value in record.items():
        if name.startswith(("pass_at", "coverage")):
            native["sample"][name.replace("_at_", "@")] = value
        elif name.startswith(("sample_", "greedy_")):
            native[name[:6]][name[7:]] = value
    native["sample"]["per_q"] = [list(item.values()) for item in record["per_q"]]
    checkpoint = write(tmp_path / record["test"] / f"{record['run']}_s{record['step']}.json", json.dumps(native))

    def content(path):
        db = land(path)[1]
        tables = (
            "* exclude (location, benchmark_name) from raw.parts",
            "* from raw.figures",
            "* from raw.question_counts",
        )
        return [db.sql(f"select {table} order by all").fetchall() for table in tables]

    assert content(tmp_path / "evals.jsonl") == content(tmp_path / "evals.parquet") == content(checkpoint)


@pytest.mark.parametrize("damage", [put(step="soon"), question(correct=1.5), question(n="many"), put(per_q=7)])
def test_wrong_types_set_the_file_aside(sound, land, tmp_path, damage):
    rows = pq.read_table(sound / TABLE).slice(0, 2).to_pylist()
    damage(rows[1])
    with pytest.raises(BadFileError):
        land(write_jsonl(tmp_path / "evals.jsonl", rows))


def test_planned_runs_and_their_labels(demo):
    statuses = dict(demo.rows("select status, count(*) from runs where setting = 'extended' group by all"))
    assert statuses == {"finished": 12, "unfinished": 1, "missing": 1}
    assert demo.row(
        """select recipe, init, m, "group" from runs where run = 'extended_unified_mixed-534M_m8_s1234'"""
    ) == (
        "unified",
        "mixed-534M",
        8,
        "unified",
    )
    assert demo.value("select count(*) from question_labels where label = 'people' and benchmark = 'nltw_hb'") == 1024


def test_a_starting_model_is_step_0_of_its_configurations(demo):
    where = "step = 0 and benchmark = 'nltw_hb' and metric = 'pass@k' and k = 1"
    own = demo.value(f"select value from scores where run = 'init_mixed-534M' and {where}")
    found = demo.rows(f"select value, n_seeds from seed_means where config like 'extended%534M%' and {where}")
    assert found == [(own, 1)] * 3


def test_the_full_demo_equals_the_cards_recipe_without_a_list_of_runs(tmp_path):
    nltower.write(tmp_path / "results", full=True)
    assert len(pd.read_csv(tmp_path / "results" / "runs.tsv", sep="\t")) == 360
    warehouse = Warehouse(tmp_path / "warehouse").build(tmp_path / "results" / TABLE)
    columns = {"pass_at_1": ("pass@k", 1, "t=1.0"), "pass_at_64": ("pass@k", 64, "t=1.0")}
    columns |= {"greedy_acc": ("mean", "null", "greedy"), "sample_box_rate": ("box_rate", "null", "t=1.0")}
    rows = pd.read_parquet(tmp_path / "results" / TABLE, columns=["run", "seed", "step", "test", *columns])
    assert (len(rows), rows.run.nunique()) == (11_017, 274)
    rows["config"] = rows.run.str.rsplit("_", n=1).str[0]
    assert (rows.groupby("config").seed.nunique() == 1).any()
    groups = rows.groupby(["config", "test", "step"])
    for column, (metric, k, protocol) in columns.items():
        expected = groups[column].mean().where(groups.seed.nunique() == 2)
        found = warehouse.frame(
            f"select config, benchmark, step, value from seed_means where metric = '{metric}' "
            f"and k is not distinct from {k} and protocol = '{protocol}'"
        ).set_index(["config", "benchmark", "step"])
        assert sorted(found.index) == list(expected.index)
        np.testing.assert_allclose(found.value[expected.index], expected, rtol=0, atol=1e-12)
    assert warehouse.result.exit_code == 0
    assert warehouse.row("select count(*), bool_and(agrees) from reconciliation") == (11_017 * 12, True)
