"""A checked build, and pass@10 from it, at the nltower card's size."""

import os
import shutil
import statistics

from benchmarks.answers import time_pass_at
from benchmarks.harness import PEERS, Bench, evalhouse, python, timed
from benchmarks.inputs import TABLE

_ONE_MODEL = {
    "dbt_project.yml": "name: one\nprofile: one\nflags: {send_anonymous_usage_stats: false}",
    "profiles.yml": "one: {target: t, outputs: {t: {type: duckdb, path: one.duckdb}}}",
    "models/one.sql": "select 1 as x",
}


def run(bench: Bench) -> None:
    project = bench.folder / "one-model"
    (project / "models").mkdir(parents=True)
    for name, text in _ONE_MODEL.items():
        (project / name).write_text(text)

    def parse() -> None:
        shutil.rmtree(project / "target", ignore_errors=True)
        python("-m", "dbt.cli.main", "parse", "--project-dir", project, "--profiles-dir", project)

    def build() -> float:
        return bench.cold_build(bench.small_file, bench.folder / "first-warehouse", repeats=1).seconds

    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
    first_ever = build()
    # In turns, as a machine's speed drifts.
    turns = [(timed(parse, repeats=1), build()) for _ in range(5)]
    parsing, empty = map(statistics.median, zip(*turns, strict=True))
    peer = "dbt parse of one model"
    bench.costs("First build of one small file", empty, peer, parsing, "at most 1.7x")
    bench.costs("The same, the first time after installing", first_ever, peer, parsing)

    scorio = timed(lambda: python(PEERS / "pass_at_scorio.py", bench.card / TABLE), repeats=1)
    bench.sooner("Cold checked build", bench.card_build.seconds, "scorio's pass_at_k_ci", scorio, "12x")
    bench.memory("Cold checked build", bench.card_build, "2 GB")
    unchanged = timed(lambda: evalhouse("build", "-w", bench.card_warehouse))
    bench.sooner("Build with nothing changed", unchanged, "the cold build", bench.card_build.seconds, "20x")
    time_pass_at(bench, bench.card, bench.card_warehouse, "", "", "")
