"""The same models on Spark give the same warehouse."""

import shutil
from importlib.util import find_spec

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import evalhouse
from evalhouse.demo.layouts import nltower
from support import Warehouse, cli, require, write, write_csv, write_jsonl

# Every Parquet file counts as large.
CONFIG = "spark: {min_rows: 1}\nk: [3]"


def write_flat_table(path):
    """Three seeds, uneven n, labels of runs and of questions, a column that is neither, and a bad row."""
    rng = np.random.default_rng(0)
    rows = [
        {"Model": model, "seed": seed, "task": task, "qid": f" {q:03}", "n": n, "correct": int(rng.integers(n + 1))}
        | {"lr": None if model == "b" else 1e-5, "level": q % 3, "la`tency": rng.random() if q == 7 else 0.0}
        for model in "ab"
        for seed in (1, 2, 3)
        for task in ("x", "y")
        for q in range(30)
        for n in [int(rng.integers(4, 9))]
    ]
    rows[-1]["correct"] = 99
    path.parent.mkdir(parents=True)
    pq.write_table(pa.Table.from_pylist(rows), path, row_group_size=100)


def break_rows(path):
    table = pq.read_table(path)
    rows = table.to_pylist()
    rows[3]["per_q"][5]["correct"] = 65
    rows[30]["per_q"][1] = rows[30]["per_q"][0]
    rows[60]["per_q"].pop()
    rows[90]["pass_at_8"] += 0.01
    rows[120]["per_q"][0]["n"] = None
    pq.write_table(pa.Table.from_pylist(rows, table.schema), path, row_group_size=100)


@pytest.fixture(scope="module", autouse=True)
def _quick_starting_java():
    """Java's optimizing compiler costs more than it saves on so few rows."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        yield


@pytest.fixture(scope="module")
def engines(tmp_path_factory):
    require(find_spec("pyspark") and shutil.which("java"), "the spark extra or Java 17 is not installed")
    root = tmp_path_factory.mktemp("spark")
    results, config = root / "results", write(root / "evalhouse.yml", CONFIG)
    nltower.write(results / "tower")
    break_rows(results / "tower" / "data" / "evals.parquet")
    write_flat_table(results / "flat [1]: {a}" / "counts.parquet")
    for seed in (1, 2):
        samples = [{"question": q, "sample": s, "score": (q * s * seed % 5) / 4} for q in range(9) for s in range(3)]
        write_jsonl(results / f"partial_seed{seed}" / "b.jsonl", samples)
        draws = [(q, 4, (q + seed) % 5, seed) for q in range(9)]
        write_csv(
            results / f"draw{seed}.csv",
            "question,n,correct,sample_seed,run,task",
            [(*d, "p_seed1", "z") for d in draws],
        )
    write_csv(results / "whole.csv", "question,n,correct,run,task", [(q, 8, q, "p_seed2", "z") for q in range(9)])
    duckdb = Warehouse(root / "duckdb").build(results, config=config)
    ran = cli("build", results, "--config", config, "-w", root / "spark", "--engine", "spark", "--master", "local[2]")
    assert ran.returncode == 3, ran.stderr
    return duckdb, Warehouse(root / "spark"), results


def assert_equal(duckdb, spark):
    tables = duckdb.column("select table_name from information_schema.tables where table_schema = 'marts'")
    for table in (*tables, "rejections", "findings", "reconciliation", "files", "compare('a', 'b', k := 2)"):
        theirs, ours = (warehouse.frame(f"from {table} order by all") for warehouse in (duckdb, spark))
        assert list(theirs.dtypes) == list(ours.dtypes), table
        for name in theirs:
            if theirs[name].dtype == float:
                np.testing.assert_allclose(ours[name], theirs[name], rtol=0, atol=1e-9, err_msg=f"{table}.{name}")
            else:
                assert ours[name].equals(theirs[name]), f"{table}.{name}"


def test_spark_equals_duckdb(engines):
    duckdb, spark, _ = engines
    assert_equal(duckdb, spark)
    assert spark.value("select count(distinct (source_file, location)) from rejections") == 6
    assert spark.value("select bool_and(se_questions > 0) from seed_means where config = 'p' and k = 1")


def test_question_rows_stay_as_parquet(engines):
    _, spark, _ = engines
    assert len(list((spark.folder / "question_rows").iterdir())) == 2
    assert spark.rows("from raw.question_counts semi join raw.question_folders using (load_id)") == []
    assert not (spark.folder / ".work" / "spark").exists()


def test_a_bare_build_stays_on_spark(engines):
    duckdb, spark, results = engines
    [flat] = results.glob("flat*/counts.parquet")
    pq.write_table(pq.read_table(flat).slice(0, 240), flat)
    assert cli("build", "-w", spark.folder).returncode == 3
    assert_equal(duckdb.build(), spark)
    assert spark.value("select count(*) from raw.question_folders") == 2


def test_a_moved_warehouse_goes_back_to_duckdb_and_forgets(engines):
    duckdb, spark, results = engines
    moved = Warehouse(spark.folder.rename(spark.folder.with_name("moved")))
    assert_equal(duckdb, moved.build(engine="duckdb"))
    # The replaced file's rows are kept for as long as a build that has them.
    assert len(list((moved.folder / "question_rows").iterdir())) == 3
    evalhouse.forget(results / "whole.csv", moved.folder)
    assert len(list((moved.folder / "question_rows").iterdir())) == 2
