"""Ten times the card's size, a tight memory limit, and inputs of other shapes."""

import shutil

from benchmarks.answers import time_pass_at
from benchmarks.harness import Bench, evalhouse, timed, watched
from benchmarks.inputs import counts_table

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
    bench.memory("Cold build, ten times the size", large, "4 GB")
    time_pass_at(bench, bench.large, bench.large_warehouse, ", ten times the size", "5x")

    copy = shutil.copytree(bench.large_warehouse, bench.folder / "refreshed", symlinks=True)
    files = [shutil.copytree(bench.small_file.parent, bench.folder / f"new-{i}") for i in range(3)]
    refresh = timed(lambda: evalhouse("build", files.pop(), "-w", copy), repeats=3)
    work = "One new evaluation, ten times the size"
    bench.costs(work, refresh, "an empty build", bench.empty_build.seconds, "at most 1.5x")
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
