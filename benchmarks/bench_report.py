"""The report and plots at the nltower card's size, beside a cold build of the same results, and the table."""

import os
from unittest import mock

from benchmarks.bench_commands import finished_pair
from benchmarks.harness import Bench, evalhouse, timed


def run(bench: Bench) -> None:
    warehouse, build, page = bench.card_warehouse, bench.card_build.seconds, bench.folder / "report.html"

    def report() -> None:
        evalhouse("report", "-w", warehouse, "-o", page)

    with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(bench.folder / "empty-cache")):
        first, later = timed(report, repeats=1), timed(report, repeats=3)
    bench.costs("evalhouse report, the first on a machine", first, "a cold build", build, "under 0.33x")
    bench.costs("evalhouse report", later, "a cold build", build, "under 0.33x")
    print(f"| The report's size | {page.stat().st_size / 1e6:.1f} MB | | | | under 10 MB |", flush=True)
    for chart, kind in (("learning-curves", "pdf"), ("leaderboard", "svg"), ("pass-at-k", "png"), ("scores", "pdf")):
        arguments = ("plot", chart, "-w", warehouse, "-o", bench.folder / f"plot.{kind}")
        seconds = timed(lambda arguments=arguments: evalhouse(*arguments), repeats=3)
        bench.costs(f"evalhouse plot {chart}, as {kind.upper()}", seconds, "a cold build", build)
    pair = finished_pair(warehouse)
    card = timed(lambda: evalhouse("card", *pair, "-w", warehouse), repeats=5)
    for rows, names in (("two configurations", pair), ("every configuration", [])):
        seconds = timed(lambda names=names: evalhouse("table", *names, "-w", warehouse), repeats=5)
        bench.costs(f"evalhouse table, of {rows}", seconds, "evalhouse card, of two", card, "under 2x")
