"""A paired comparison at the nltower card's size, from the start of a process to its answer."""

import subprocess
import sys
from functools import partial

import numpy as np

from benchmarks.harness import Bench, evalhouse, python, timed
from evalhouse import connect
from evalhouse.store.schema import Connection

_TEST = """
from errorbars.compare import paired_compare
for test, rows in last.groupby("test"):
    sides = [rows[rows.run.str.startswith(config + "_s")].per_q for config in sys.argv[2:4]]
    scores = [np.mean([[q["correct"] / q["n"] for q in per_q] for per_q in side], 0) for side in sides]
    print(test, paired_compare(*scores).se_paired)
"""
_LAST = """
rows = rows[rows.run.str.startswith(tuple(config + "_s" for config in sys.argv[2:4]))]
last = rows[rows.step == rows.groupby("test").step.transform("max")]
"""
_IMPORTS = "import sys, numpy as np, pandas as pd\n"
# Both take the questions to be in one order, and know nothing of seeds.
LOADING = f"{_IMPORTS}rows = pd.read_parquet(sys.argv[1], columns=['run', 'step', 'test', 'per_q']){_LAST}{_TEST}"
FILTERING = f"""{_IMPORTS}runs = [f"{{config}}_s{{seed}}" for config in sys.argv[2:4] for seed in (1234, 4321)]
rows = pd.read_parquet(sys.argv[1], columns=["run", "step", "test", "per_q"], filters=[("run", "in", runs)])
{_LAST}{_TEST}"""


def run(bench: Bench) -> None:
    warehouse, parquet = bench.card_warehouse, bench.card / "data" / "evals.parquet"
    with connect(warehouse) as db:
        finished = """
            select config from runs where setting = 'extended' and status = 'finished'
            group by config having count(*) = 2 order by config limit 2
        """
        a, b = (config for (config,) in db.sql(finished).fetchall())
        query = f"from compare('{a}', '{b}')"
        ours = dict(db.sql(f"select benchmark, se_questions {query} where protocol != 'greedy'").fetchall())
        in_sql = timed(lambda: db.execute(query).fetchall())
        averages = {
            call: timed(partial(_fetch, db, call))
            for call in ("overall()", f"compare_overall('{a}', '{b}')", "ranks('nltw_m')")
        }
        board = timed(lambda: db.execute("from leaderboard").fetchall())
    printed = subprocess.check_output([sys.executable, "-c", FILTERING, parquet, a, b], text=True)
    theirs = dict(line.split() for line in printed.splitlines())
    np.testing.assert_allclose([float(theirs[test]) for test in ours], list(ours.values()), rtol=1e-9)

    command = timed(lambda: evalhouse("compare", a, b, "-w", warehouse))
    loading = timed(lambda: python("-c", LOADING, parquet, a, b), repeats=3)
    filtering = timed(lambda: python("-c", FILTERING, parquet, a, b))
    bench.sooner("evalhouse compare", command, "pandas loads the Parquet, then errorbars", loading, "10x")
    bench.sooner("evalhouse compare", command, "the same, reading only the four runs' rows", filtering)
    bench.sooner("compare() on an open connection", in_sql, "the same, reading only the four runs' rows", filtering)
    bench.costs("marts.leaderboard, with every test", board, "one compare()", in_sql)
    for call, seconds in averages.items():
        bench.costs(f"{call.partition('(')[0]}()", seconds, "one compare()", in_sql, "" if "ranks" in call else "2x")


def _fetch(db: Connection, call: str) -> object:
    return db.execute(f"from {call}").fetchall()
