"""From a training loop to a published score: what `log` costs, how soon a watcher publishes, and what it takes idle."""

import random
import shutil
import statistics
import sys
import time
from functools import partial
from pathlib import Path

import pandas as pd

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import evalhouse
from benchmarks.harness import Bench, python, timed
from watching import until, watching

_IDLE_SECONDS = 120
_REFRESHES = 7
_FIRST_CALL = "import sys, evalhouse; evalhouse.log({'accuracy': 1}, sys.argv[1], run='a', benchmark='b')"


def _samples(seed: int, questions: list[str], **more: object) -> list[dict[str, object]]:
    """Simulated: 4,000 samples."""
    rng = random.Random(seed)
    return [
        {"question": question, "sample": sample, "correct": rng.random() < 0.5, "n_tokens": rng.randrange(900), **more}
        for question in questions[:500]
        for sample in range(8)
    ]


def run(bench: Bench) -> None:
    empty, scratch = bench.empty_build.seconds, bench.folder / "logged"
    questions = [f"q{number}" for number in range(500)]
    for name, rows in {
        "dicts": _samples(0, questions),
        "dicts with 2 kB of transcript each": _samples(0, questions, response="word " * 400),
        "a DataFrame": pd.DataFrame(_samples(0, questions)),
    }.items():
        seconds = timed(partial(evalhouse.log, rows, scratch, run="rl", step=1, benchmark="math"), repeats=9)
        bench.costs(f"Logging 4,000 samples as {name}", seconds, "an empty build", empty, "0.01x")
    first = timed(partial(python, "-c", _FIRST_CALL, scratch), repeats=3)
    bench.costs("A process that imports evalhouse and logs once", first, "an empty build", empty)

    with evalhouse.connect(bench.card_warehouse) as db:
        [(run, benchmark, protocol, last_step, evaluation)] = db.sql("""
            select run, benchmark, protocol, step, evaluation_id from evaluations
            semi join question_scores using (evaluation_id)
            order by step desc, run, benchmark, protocol limit 1
        """).fetchall()
        asked = [
            q for (q,) in db.sql(f"select question from question_scores where evaluation_id = {evaluation}").fetchall()
        ]
    small = bench.folder / "small-warehouse"
    new = {"run": "rl", "benchmark": "math"}
    existing = {"run": run, "benchmark": benchmark, "protocol": protocol}
    _watch(bench, "one file", small, new, questions, 0)
    _watch(bench, "11 million counts", bench.card_warehouse, new, questions, 0)
    _watch(bench, "11 million counts, a run of theirs", bench.card_warehouse, existing, asked, last_step + 1)


def _watch(bench: Bench, name: str, built: Path, identity: dict[str, str], questions: list[str], first: int) -> None:
    warehouse = shutil.copytree(built, bench.folder / "watched" / "warehouse", symlinks=True)
    query = "from scores where run = $run and benchmark = $benchmark and protocol is not distinct from $protocol"

    def publish(step: int) -> float:
        rows, link = _samples(step, questions), (warehouse / "current").readlink()
        start = time.perf_counter()
        evalhouse.log(rows, warehouse, step=step, **identity)
        until(lambda: (warehouse / "current").readlink() != link)
        with evalhouse.connect(warehouse) as db:
            assert db.execute(f"{query} and step = {step}", {"protocol": None} | identity).fetchall()
        return time.perf_counter() - start

    with watching(warehouse.parent) as watch:
        publish(first)
        times = []
        for step in range(first + 1, first + 1 + _REFRESHES):
            time.sleep(2)
            times.append(publish(step))
        empty = bench.cold_build(bench.small_file, bench.folder / "small-again").seconds
        bench.costs(f"From `log` to the score, {name}", statistics.median(times), "an empty build", empty, "0.25x")
        if not first:
            before = sum(sum(process.cpu_times()[:2]) for process in watch.family())
            time.sleep(_IDLE_SECONDS)
            used = sum(sum(process.cpu_times()[:2]) for process in watch.family()) - before
            bench.costs(f"CPU of an idle watcher, {name}", used, "the clock", _IDLE_SECONDS, "0.02x")
    shutil.rmtree(warehouse.parent)
