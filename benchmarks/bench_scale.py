"""Ten times the card's size, a tight memory limit, and inputs of other shapes."""

import shutil
from functools import partial

from benchmarks.answers import time_pass_at
from benchmarks.harness import Bench, evalhouse, timed, watched
from benchmarks.inputs import counts_table, next_checkpoint
from evalhouse import connect

# Each has about as many counts as the card.
_SHAPES = {
    "n = 10,000": {"configs": 550, "seeds": 2, "questions": 10_000, "n": (10_000, 10_000)},
    "n from 32 to 64": {"configs": 5_500, "seeds": 2, "questions": 1_000, "n": (32, 64)},
    "8 seeds": {"configs": 1_375, "seeds": 8, "questions": 1_000, "n": (64, 64)},
    "100,000 questions": {"configs": 55, "seeds": 2, "questions": 100_000, "n": (64, 64)},
}


def run(bench: Bench) -> None:
    card, large = bench.card_build, bench.large_build
    bench.costs("Cold build, ten times the size", large.seconds, "the card's size", card.seconds, "at most 8x")
    bench.memory("Cold build, ten times the size", large, "2 GB")
    size = (bench.large_warehouse / "current" / "evalhouse.duckdb").stat().st_size
    with connect(bench.large_warehouse) as db:
        [(n_counts,)] = db.sql("select count(*) from marts.question_scores").fetchall()
    print(f"| Its file | {size / n_counts:.1f} bytes a count | | | | at most 7 |")
    time_pass_at(bench, bench.large, bench.large_warehouse, ", ten times the size", "3x", "12x")
    ranks, nothing = (
        timed(partial(evalhouse, "sql", query, "-w", bench.large_warehouse), repeats=7)
        for query in ("from marts.leaderboard", "select 1")
    )
    bench.costs("`evalhouse sql`, the leaderboard, ten times the size", ranks, "`select 1`", nothing, "at most 2x")

    copy = shutil.copytree(bench.large_warehouse, bench.folder / "refreshed", symlinks=True)
    runs, empty = [], []
    for number in range(3):
        source = next_checkpoint(bench.card, bench.folder / f"new-{number}", number)
        runs.append(watched("-m", "evalhouse", "build", source, "-w", copy))
        empty.append(bench.cold_build(bench.small_file, bench.folder / "small-again", repeats=1))
    work = "One more checkpoint of an existing run, ten times the size"
    bench.costs(work, sorted(runs)[1].seconds, "an empty build", sorted(empty)[1].seconds, "at most 1.5x")
    bench.memory(work, max(runs, key=lambda run: run.gigabytes), "2 GB")
    shutil.rmtree(copy)

    (config := bench.folder / "tight.yml").write_text("memory_limit: 300MB")
    tight = watched("-m", "evalhouse", "build", bench.card, "--config", config, "-w", bench.folder / "tight")
    bench.costs("Cold build with `memory_limit: 300MB`", tight.seconds, "the default limit", card.seconds)
    bench.memory("Cold build with `memory_limit: 300MB`", tight)

    for name, shape in _SHAPES.items():
        table = counts_table(bench.folder / "shape" / "counts.parquet", **shape)
        built = bench.cold_build(table, warehouse := bench.folder / "shape-warehouse", repeats=1)
        work = f"Cold build of a flat table, {name} ({built.gigabytes:.1f} GB)"
        bench.costs(work, built.seconds, "the card", card.seconds)
        answer, usual = (
            timed(lambda folder=folder: evalhouse("sql", "from pass_at(10)", "-w", folder), repeats=3)
            for folder in (warehouse, bench.card_warehouse)
        )
        bench.costs(f"`evalhouse sql`, pass@10, {name}", answer, "the card", usual)
