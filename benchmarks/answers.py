"""pass@10 from a warehouse, beside scripts on the raw file."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.harness import PEERS, Bench, evalhouse, python, timed
from benchmarks.inputs import TABLE
from evalhouse import connect

QUERY = "from pass_at(10)"


def time_pass_at(bench: Bench, source: Path, warehouse: Path, size: str, target: str, open_target: str) -> None:
    with connect(warehouse) as db:
        ours = db.execute(f"select sum(value), sum(se) {QUERY} where step > 0").fetchall()[0]
        connected = timed(lambda: db.sql(QUERY).to_arrow_table())
    scripts = {}
    for name in ("NumPy", "Polars"):
        arguments = (PEERS / f"pass_at_{name.lower()}.py", source / TABLE, "10")
        np.testing.assert_allclose(
            list(map(float, subprocess.check_output([sys.executable, *arguments]).split())), ours
        )
        scripts[f"a {name} script"] = timed(partial(python, *arguments), repeats=7)
    command = timed(lambda: evalhouse("sql", QUERY, "-w", warehouse), repeats=7)
    for name, seconds in scripts.items():
        bench.sooner(f"`evalhouse sql`, pass@10{size}", command, name, seconds, target)
    bench.sooner(
        f"pass@10 on an open connection{size}", connected, "the faster script", min(scripts.values()), open_target
    )
