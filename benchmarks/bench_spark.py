"""The card on a Spark cluster of two executors on loopback, which must agree with DuckDB."""

import os
from importlib.util import find_spec
from pathlib import Path

import duckdb

from benchmarks.harness import Bench, watched

_CLUSTER = "local-cluster[2,1,2048]"
_TABLES = ("marts.scores", "marts.slice_scores", "marts.seed_means", "marts.leaderboard", "audit.rejections")


def run(bench: Bench) -> None:
    if not (pyspark := find_spec("pyspark")):
        print("| Spark: skipped; run `make bench EXTRAS=dev,spark` | | | | | |")
        return
    os.environ |= {"SPARK_HOME": str(Path(str(pyspark.origin)).parent), "SPARK_SCALA_VERSION": "2.13"}
    os.environ["SPARK_WORKER_DIR"] = str(bench.folder / "spark-work")
    warehouse, options = bench.folder / "spark-warehouse", ("--engine", "spark", "--master", _CLUSTER)
    built = watched("-m", "evalhouse", "build", bench.card, "-w", warehouse, *options)
    with duckdb.connect() as db:
        for name, folder in {"a": bench.card_warehouse, "b": warehouse}.items():
            db.execute(f"attach '{folder}/current/evalhouse.duckdb' as {name} (read_only)")
        gap = max(_largest_gap(db, table) for table in _TABLES)
    assert gap < 1e-9, gap
    work = f"Cold build on Spark, two executors (largest difference {gap:.0e})"
    bench.costs(work, built.seconds, "DuckDB", bench.card_build.seconds)
    large = watched("-m", "evalhouse", "build", bench.large, "-w", bench.folder / "large-spark-warehouse", *options)
    bench.costs("Cold build on Spark, ten times the size", large.seconds, "the card on Spark", built.seconds)
    size = sum(path.stat().st_size for path in (warehouse / "question_rows").rglob("*.parquet"))
    print(f"| Question rows as Parquet | {size / 1e6:.0f} MB | | | | |")


def _largest_gap(db: duckdb.DuckDBPyConnection, table: str) -> float:
    a, b = (db.sql(f"from {name}.{table} order by all").df() for name in "ab")
    floats = a.select_dtypes(float).columns
    assert a.drop(columns=floats).equals(b.drop(columns=floats)) and a.isna().equals(b.isna()), table
    return float((a[floats] - b[floats]).abs().fillna(0).to_numpy().max(initial=0))
