"""`evalhouse.log`: what it takes, what it refuses, and how calls add up or replace each other."""

import os
import random
import re
import subprocess
import sys
import zipfile
from fractions import Fraction

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import evalhouse
from evalhouse.pipeline.preview_result import Preview
from support import REPOSITORY, Warehouse, content, copy_warehouse, exact_pass_at, write, write_csv, write_jsonl

KEY = "sk-" + "a1B2" * 8
ROWS = [{"question": f"q{q}", "sample": s, "correct": s <= q} for q in range(3) for s in range(4)]


def verdicts(questions, correct, **more):
    return [{"question": f"q{q}", "correct": correct, **more} for q in questions]


def inbox_of(warehouse):
    return sorted(path.name for path in (warehouse.folder / "inbox").glob("*.logged") if path.name[0] != ".")


SHAPES = {
    "dicts": ROWS,
    "generator": iter(ROWS),
    "numpy": [{**row, "correct": np.bool_(row["correct"]), "sample": np.int64(row["sample"])} for row in ROWS],
    "columns": {name: np.array([row[name] for row in ROWS]) for name in ROWS[0]},
    "pandas": pd.DataFrame(ROWS),
    "pandas-index": pd.DataFrame(ROWS).set_index("question"),
    "polars": pl.DataFrame(ROWS),
    "arrow": pa.Table.from_pylist(ROWS),
    "duckdb": duckdb.connect().from_arrow(pa.Table.from_pylist(ROWS)),
    "counts": [{"question": f"q{q}", "n": 4, "correct": q + 1} for q in range(3)],
    "lists": [{"question": f"q{q}", "correct": [s <= q for s in range(4)]} for q in range(3)],
    "transcripts": [{**row, "response": "half a pair \ud83d", "note": None} for row in ROWS],
}


def random_calls(seed):
    """Calls that each give some questions some samples, and the counts that are left when the later replace."""
    rng, calls, counts = random.Random(seed), [], {}
    for _ in range(rng.randint(2, 6)):
        scores = {q: [rng.random() < 0.5 for _ in range(3)] for q in rng.sample(range(8), rng.randint(1, 8))}
        calls.append([{"question": f"q{q}", "correct": one} for q, all in scores.items() for one in all])
        counts |= {f"q{q}": (3, sum(all)) for q, all in scores.items()}
    return calls, counts


@pytest.fixture(scope="module")
def logged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("logged")
    warehouse = Warehouse(folder / "warehouse")

    def log(run, rows, **identity):
        return evalhouse.log(rows, warehouse.folder, run=run, **{"step": 10, "benchmark": run} | identity)

    for name, rows in SHAPES.items():
        log(name, rows, step=np.int64(10), benchmark="shapes")
    log("renamed", [{"item": row["question"], "fine": row["correct"]} for row in ROWS], benchmark="shapes",
        column={"question": "item", "correct": "fine"})  # fmt: skip
    for rank in range(4):
        log("ranks", verdicts(range(rank, 8, 4), rank == 0))
        log("numbered", verdicts(range(2), rank == 0, sample=rank))
        log("seeds", verdicts(range(2), rank == 0), sample_seed=rank)
        log("twice", verdicts(range(4), False) + verdicts([4], True))
        log("resharded", verdicts(range(rank, 8, 4), False, train_loss=0.31))
        log("pooled", verdicts(range(2), rank == 0) + verdicts([2 + rank], True))
    for rank in range(3):
        log("resharded", verdicts(range(rank, 8, 3), rank < 2, train_loss=0.33))
    for correct in (True, False, True):
        log("back", verdicts(range(2), correct, timestamp="2030-01-01" if not correct else "2020-01-01"))
    wrong, right = [], []
    for answer in "12":
        wrong += verdicts(range(4), False, extracted_answer=answer, n_tokens=10, cost=1)
        right += verdicts([0], True, extracted_answer="3", n_tokens=50, cost=5)
    log("amended", wrong)
    log("amended", right)
    for batch in (ROWS[:7], ROWS[7:9], ROWS[9:]):
        log("batches", batch, benchmark="shapes")
    for method in ("direct", "reasoned"):
        log("methods", verdicts(range(2), method == "direct", method=method))
    for budget in (1, 2):
        log("budgets", verdicts(range(2), budget == 1), budget=budget)
    log("fewer", ROWS)
    log("fewer", [row for row in ROWS if row["sample"] > 1])
    log("no-ids", [{"correct": False}] * 5)
    log("no-ids", [{"correct": True}, {"correct": False}])
    log("broken", [{"question": "q", "n": 4, "correct": 1}])
    log("broken", [{"question": "q", "n": 4, "correct": 5}])
    for value in (0.25, 0.5):
        log("figure", {"accuracy": value})
    log("summary", {"correct": 27, "total": 30})
    for step, loss in ((1, 3.0), (2, 9.0), (3, float("nan")), (2, 2.0)):
        log("curve", {"loss": loss, "accuracy": 0.5}, step=step, benchmark=None)
    log("beside", verdicts([0], True))
    write_csv(folder / "beside" / "step_10" / "beside.csv", "question,correct", [("q1", 0)])
    for seed in range(30):
        for rows in random_calls(seed)[0]:
            log(f"random{seed}", rows)
    config = write(folder / "evalhouse.yml", "pool_reruns: [{run: pooled}]")
    return warehouse.build(folder / "beside", config=config)


def counts_of(warehouse, run):
    query = "select question, n, correct from question_scores join evaluations using (evaluation_id) where run = ?"
    rows = warehouse.rows(query, run)
    return {question: (n, correct) for question, n, correct in rows}


def score_of(warehouse, run, metric="mean"):
    return warehouse.value("select value from scores where run = ? and metric = ? and coalesce(k, 2) = 2", run, metric)


def findings_of(warehouse, run):
    return set(warehouse.column("select rule from findings where run = ?", run)) - {"unusual_questions"}


@pytest.mark.parametrize("name", [*SHAPES, "renamed", "batches"])
def test_every_shape_gives_the_same_score(logged, name):
    exact = sum(exact_pass_at(4, correct, 2) for correct in (1, 2, 3)) / 3
    query = "select step, benchmark, value from scores where run = ? and metric = 'pass@k' and k = 2"
    assert logged.row(query, name) == (10, "shapes", pytest.approx(float(exact)))


def test_ranks_add_up_without_a_finding(logged):
    assert counts_of(logged, "ranks") == {f"q{q}": (1, int(q % 4 == 0)) for q in range(8)}
    assert counts_of(logged, "numbered") == counts_of(logged, "seeds") == {"q0": (4, 1), "q1": (4, 1)}
    assert not findings_of(logged, "ranks") | findings_of(logged, "numbered") | findings_of(logged, "seeds")


def test_the_same_rows_count_once_without_a_finding(logged):
    assert counts_of(logged, "twice") == {f"q{q}": (1, int(q == 4)) for q in range(5)}
    assert not findings_of(logged, "twice")


def test_a_restart_with_other_ranks_replaces_the_step_and_says_so(logged):
    assert counts_of(logged, "resharded") == {f"q{q}": (1, int(q % 3 < 2)) for q in range(8)}
    messages = logged.column("select message from findings where run = 'resharded' and rule = 'superseded'")
    assert len(messages) == 4
    assert all("This version (0.0) is superseded by the later one (0.75)" in message for message in messages)


def test_other_settings_replace_nothing(logged):
    assert [score_of(logged, f"methods@method={name}") for name in ("direct", "reasoned")] == [1, 0]
    assert [score_of(logged, f"budgets@budget={number}") for number in (1, 2)] == [1, 0]


def test_the_last_call_counts_whatever_dates_the_rows_hold(logged):
    assert score_of(logged, "back") == 1


def test_a_question_that_is_logged_again_is_replaced_in_every_metric(logged):
    scores = [score_of(logged, "amended", metric) for metric in ("mean", "maj@k", "mean_tokens", "cost")]
    assert scores == [0.25, 0.25, (3 * 10 + 50) / 4, (3 * 1 + 5) / 4]
    assert findings_of(logged, "amended") == {"logged_again"}


def test_no_sample_of_a_replaced_question_is_left(logged):
    assert counts_of(logged, "fewer") == {"q0": (2, 0), "q1": (2, 0), "q2": (2, 1)}
    assert score_of(logged, "no-ids") == 0.5


@pytest.mark.parametrize("seed", range(30))
def test_each_question_has_its_last_results(logged, seed):
    assert counts_of(logged, f"random{seed}") == random_calls(seed)[1]


def test_pool_reruns_brings_back_what_was_replaced(logged):
    assert counts_of(logged, "pooled")["q0"] == (4, 1)


def test_rows_that_fail_a_check_replace_nothing(logged):
    assert score_of(logged, "broken") == 0.25
    assert logged.column("select rule from rejections") == ["correct_at_most_n"]


def test_figures_and_curves_can_be_logged_a_record_at_a_time(logged):
    assert score_of(logged, "figure") == 0.5
    assert score_of(logged, "summary") == pytest.approx(float(Fraction(27, 30)))
    losses = logged.rows("select step, value from training_curves where run = 'curve' and metric = 'loss' order by 1")
    assert losses == [(1, 3), (2, 2), (3, None)]


def test_logged_rows_add_up_with_a_file(logged):
    assert counts_of(logged, "beside") == {"q0": (1, 1), "q1": (1, 0)}


def test_the_inbox_is_cleared_and_nothing_is_missing_even_in_a_copy(logged, tmp_path):
    assert inbox_of(logged) == []
    copy = Warehouse(copy_warehouse(logged.folder, tmp_path / "copy", "kept")).build()
    assert not copy.result.is_published
    assert list(copy.result.status.files) == ["loaded"]
    assert content(copy) == content(logged)


@pytest.mark.parametrize(
    ("rows", "identity", "words"),
    [
        ([], {}, "hold no results"),
        ([{"colour": "red"}] * 2, {}, "looked for counts"),
        (verdicts([1, 2], "maybe"), {}, "line 1: expected a verdict .* found 'maybe'"),
        (pd.DataFrame(verdicts([1, 2], "maybe")), {}, "row 1: expected a verdict .* found 'maybe'"),
        ([1, 0], {}, "a row that is of type int"),
        ("results.csv", {}, "To read a file, name it in `build`"),
        (None, {}, "Expected a list of dicts"),
        (pd.DataFrame({"question": [1, "a"], "correct": [1, 0]}), {}, "column question"),
        (ROWS, {"run": None}, "Name the run of"),
        (ROWS, {"benchmark": None}, "Name the benchmark of"),
        (ROWS, {"step": 1.5}, "a whole number as the step"),
        (ROWS, {"stepp": 1}, "did you mean 'step'"),
    ],
)
def test_a_wrong_call_raises_and_writes_nothing(tmp_path, rows, identity, words):
    with pytest.raises(evalhouse.UsageError, match=words):
        evalhouse.log(rows, tmp_path / "warehouse", **{"run": "a", "benchmark": "math"} | identity)
    assert not (tmp_path / "warehouse").exists()


def test_a_rank_must_give_ids(tmp_path, monkeypatch):
    monkeypatch.setenv("RANK", "0")
    assert evalhouse.log([{"correct": 1}] * 2, tmp_path, run="a", benchmark="math").exists()
    monkeypatch.setenv("RANK", "10")
    with pytest.raises(evalhouse.UsageError, match="Give each row its `question`"):
        evalhouse.log([{"correct": 1}] * 2, tmp_path, run="a", benchmark="math")


def test_no_secret_and_no_transcript_is_written(tmp_path):
    more = {"api_key": "hunter2hunter2", "note": f"with {KEY}", "response": "a transcript", "subject": "algebra"}
    path = evalhouse.log(verdicts(range(3), True, **more), tmp_path, run=f"a-{KEY}", benchmark="math", hf_token="xyzzy")
    with zipfile.ZipFile(path) as archive:
        written = path.name.encode() + b"".join(map(archive.read, archive.namelist()))
    assert b"algebra" in written
    assert [text for text in (KEY, "hunter2", "xyzzy", "a transcript") if text.encode() in written] == []


@pytest.mark.parametrize("run", ["../../up", ".hidden", "日本語" * 100, "a b\n*"])
def test_any_name_gives_one_visible_file_in_the_inbox(tmp_path, run):
    path = evalhouse.log(ROWS, tmp_path, run=run, benchmark=run)
    assert [path.name] == inbox_of(Warehouse(tmp_path))


KILLED_WRITER = """
import os, sys, evalhouse
evalhouse.log([{"question": 1, "correct": 1}], sys.argv[1], run="whole", benchmark="math")
assert not {"dbt", "great_expectations", "filelock"} & sys.modules.keys()
os.fsync = lambda descriptor: os.kill(os.getpid(), 9)
evalhouse.log([{"question": 1, "correct": 1}], sys.argv[1], run="killed", benchmark="math")
"""


def test_a_killed_writer_leaves_no_result_and_its_scrap_is_cleared(tmp_path):
    warehouse = Warehouse(tmp_path / "warehouse")
    assert subprocess.run([sys.executable, "-c", KILLED_WRITER, warehouse.folder], check=False).returncode == -9
    assert warehouse.build().column("select run from evaluations") == ["whole"]
    [scrap] = (warehouse.folder / "inbox").glob(".partial*")
    os.utime(scrap, (0, 0))
    assert not warehouse.build().result.is_published
    assert not scrap.exists()


def test_logged_rows_outlast_a_rollback_and_leave_by_forget(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warehouse = Warehouse(tmp_path / "warehouse")

    def steps():
        return warehouse.rows("select run, step from evaluations order by all")

    write_jsonl(tmp_path / "file" / "math.jsonl", ROWS)
    evalhouse.log(ROWS, run="a", step=1, benchmark="math")
    warehouse.build(tmp_path)
    # `build` takes a table as `log` does.
    result = evalhouse.build(pd.DataFrame(ROWS).assign(step=2), set={"run": "a", "benchmark": "math"})
    assert (result.n_files_read, inbox_of(warehouse)) == (1, [])
    evalhouse.rollback()
    assert steps() == [("a", 1), ("file", None)]
    evalhouse.build([row | {"run": "b", "benchmark": "math"} for row in ROWS], resume=True)
    assert steps() == [("a", 1), ("a", 2), ("b", None), ("file", None)]
    assert list(evalhouse.status().files) == ["loaded"]

    evalhouse.log(ROWS, run="a", step=3, benchmark="math")
    evalhouse.forget([tmp_path, "warehouse/inbox/a@[23]@*"])
    assert (steps(), inbox_of(warehouse)) == ([("a", 1), ("b", None)], [])

    evalhouse.log(ROWS, run="a", step=2, benchmark="math")
    damaged = evalhouse.log(ROWS, run="damaged", benchmark="math")
    damaged.write_bytes(damaged.read_bytes()[:-50])
    write_jsonl(tmp_path / "empty" / "nothing.txt", [])
    both = evalhouse.preview([tmp_path / "empty"]) + evalhouse.preview()
    assert "1 to read, 1 rejected, 1 skipped" in str(Preview(both))
    assert warehouse.build().column("select source_file from rejections") == [f"inbox/{damaged.name}"]
    assert (steps(), inbox_of(warehouse)) == ([("a", 1), ("a", 2), ("b", None)], [damaged.name])


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [example] = re.findall(r"```python\n(.*?)```", (REPOSITORY / "docs" / "logging.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
    warehouse = Warehouse("warehouse").build()
    assert warehouse.rows("select step, value from scores where metric = 'mean' order by 1") == [
        (100, 14 / 64),
        (200, 34 / 64),
    ]
    assert warehouse.rows("select step, value from training_curves order by 1") == [(100, 1), (200, 0.5)]
