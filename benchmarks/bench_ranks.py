"""Rank intervals of a hundred two-seed configurations in 11 million counts: of many steps, or of many questions."""

import subprocess
import sys

from benchmarks.harness import PEERS, Bench, evalhouse, python, timed
from benchmarks.inputs import counts_table
from evalhouse import connect

QUERY = "select config, rank_low, rank_high from ranks()"


def run(bench: Bench) -> None:
    _run(bench, questions=1024, steps=54)
    _run(bench, questions=55_000, steps=1)


def _run(bench: Bench, questions: int, steps: int) -> None:
    folder = bench.folder / f"ranks-{questions}"
    table = counts_table(
        folder / "in" / "counts.parquet", configs=100, seeds=2, questions=questions, n=(64, 64), steps=steps
    )
    evalhouse("build", table, "-w", warehouse := folder / "warehouse")
    peer = PEERS / "ranks_numpy.py"
    printed = subprocess.check_output([sys.executable, peer, table, str(steps - 1)], text=True)
    with connect(warehouse) as db:
        assert {" ".join(map(str, row)) for row in db.execute(QUERY).fetchall()} == set(printed.splitlines())
        in_sql = timed(lambda: db.execute(QUERY).fetchall())
    script = timed(lambda: python(peer, table, steps - 1))
    command = timed(lambda: evalhouse("sql", QUERY, "-w", warehouse))
    bench.sooner(f"ranks() of 100 on {questions:,} questions", in_sql, "NumPy on the Parquet", script, "2x")
    bench.sooner("The same by evalhouse sql", command, "NumPy on the Parquet", script)
