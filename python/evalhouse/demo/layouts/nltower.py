"""Simulated results in the layout of the nltower-results card."""

import json
from collections.abc import Iterator
from itertools import batched, product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from evalhouse.demo.writing import write_csv, write_text

N_QUESTIONS, N_SAMPLES = 1024, 64
FULL_ROWS, FULL_RUNS = 11_017, 274

FIRST_ANSWERS = (
    (
        "pass@1 on nltw_hb after 12,000 updates: the mean of two seeds, with its 95% interval",
        """select config, round(value, 3) as pass_at_1, round(ci_low, 3) as ci_low, round(ci_high, 3) as ci_high
        from marts.seed_means
        where benchmark = 'nltw_hb' and step = 12000 and metric = 'pass@k' and k = 1 and value is not null
        order by value desc limit 5""",
    ),
    (
        "Planned runs",
        "select status, count(*) as runs from marts.runs where status is not null group by all order by all",
    ),
)

_SEEDS = (1234, 4321)
_MIXED = ("mixed-133M", "mixed-267M", "mixed-534M", "mixed-1.07B", "mixed-2.14B")
_STAGED = tuple(f"staged-{epochs}ep-lr{rate}" for epochs in (1, 2, 4) for rate in ("2e-4", "5e-5"))
_STEPS = {"base": 6_000, "extended": 12_000}
# Name, difficulty on the logit scale, and the least and most people in a puzzle.
_TESTS = {
    "nltw_m": ("Base test", 0.0, 8, 9),
    "nltw_m0": ("demonstrated-pattern test", -2.0, 8, 9),
    "nltw_hb": ("Extended test", 1.4, 10, 11),
    "nltw_hb12": ("Extended generalization (12 people)", 2.3, 12, 12),
}
_INTERVALS = {
    "base": {"nltw_m": 250, "nltw_m0": 1_000},
    "extended": {"nltw_hb": 500, "nltw_m": 1_000, "nltw_m0": 1_000, "nltw_hb12": 1_000},
}
_ROWS_PER_GROUP = 512


class Run(NamedTuple):
    setting: str
    recipe: str
    init: str
    m: int
    seed: int
    group: str

    @property
    def id(self) -> str:
        return f"{self.setting}_{self.recipe}_{self.init}_m{self.m}_s{self.seed}"


def planned_runs(full: bool) -> list[Run]:
    if not full:
        recipes = [("unified", init, m, "unified") for init in _MIXED[2::2] for m in (0, 8, 32)]
        recipes.append(("rl", _STAGED[2], 0, "staged"))
        return [Run("extended", *recipe[:3], seed, recipe[3]) for recipe in recipes for seed in _SEEDS]
    amounts = (4, 8, 16, 32, 64)
    recipes = [("unified", init, m, "unified") for init in _MIXED for m in (0, *amounts)]
    recipes += [("rl", init, 0, "staged") for init in _STAGED]
    recipes += [("rl", init, 0, "no-mix") for init in _MIXED[1:]]
    recipes += [("pre-mid-rl", init, m, "pre-mid-rl") for init in _STAGED[:4] for m in amounts]
    weights = product(("0.1", "0.5", "1.0"), _MIXED[3:], amounts)
    recipes += [(f"separate-a{weight}", init, m, "separate-loss") for weight, init, m in weights]
    return [Run(setting, *r[:3], seed, r[3]) for setting in _STEPS for r in recipes for seed in _SEEDS]


def _checkpoints(full: bool, rng: np.random.Generator) -> dict[Run, list[tuple[int, str]]]:
    """The steps and tests of each run that has started. Some have not finished."""
    runs = planned_runs(full)
    started = [runs[i] for i in sorted(rng.permutation(len(runs))[:FULL_RUNS])] if full else runs[:-3] + runs[-2:]
    checkpoints = {
        run: sorted(
            (step, test)
            for test, interval in _INTERVALS[run.setting].items()
            for step in range(interval, _STEPS[run.setting] + 1, interval)
            if full or step % 2_000 == 0
        )
        for run in started
    }
    excess = sum(map(len, checkpoints.values())) - FULL_ROWS if full else 8
    for index in rng.permutation(len(started)) if full else [3]:
        points = checkpoints[started[index]]
        cut = min(excess, int(rng.integers(len(points) // 3, len(points) - 1)))
        del points[len(points) - cut :]
        excess -= cut
    return checkpoints


def _start_skill(init: str) -> float:
    return -3.2 + 0.25 * _MIXED.index(init) if init in _MIXED else -2.6 + 0.05 * _STAGED.index(init)


def _gain(run: Run) -> float:
    """How much skill a run gains in the end: most with a moderate amount of midtraining data."""
    mixed_in = 0.0 if run.m == 0 else 1.2 - 0.15 * (np.log2(run.m) - 3.5) ** 2
    return float(2.6 + mixed_in * (1.0 if run.recipe == "unified" else 0.6))


class _Simulator:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.people = {test: rng.integers(low, high + 1, N_QUESTIONS) for test, (*_, low, high) in _TESTS.items()}
        self.ids = {test: [f"{test}-{i:04}" for i in range(N_QUESTIONS)] for test in _TESTS}
        self._difficulty = {
            test: level + 0.6 * (self.people[test] - low) + rng.normal(0, 1.8, N_QUESTIONS)
            for test, (_, level, low, _) in _TESTS.items()
        }
        # For each k, pass@k by the count of correct samples: the simulated authors' own arithmetic.
        counts = np.arange(N_SAMPLES + 1)[:, None]
        misses = np.cumprod(np.clip(1 - counts / (N_SAMPLES - np.arange(N_SAMPLES)), 0, 1), axis=1)
        self._pass_at = {k: 1 - misses[:, k - 1] for k in (1, 2, 4, 8, 16, 32, 64)}

    def evaluate(self, test: str, skill: float | NDArray[np.float64]) -> tuple[NDArray[np.int64], dict[str, float]]:
        """Each question's count of correct samples, and the figures that the card reports."""
        rng = self._rng
        chance = 1 / (1 + np.exp(self._difficulty[test] - skill))
        correct = rng.binomial(N_SAMPLES, chance)
        figures = {f"pass_at_{k}": by_count[correct].mean() for k, by_count in self._pass_at.items()}
        figures["coverage"] = (correct > 0).mean()
        greedy = (rng.random(N_QUESTIONS) < chance**0.85).mean()
        for kind, accuracy in (("sample", correct.mean() / N_SAMPLES), ("greedy", greedy)):
            cap_rate = rng.binomial(N_QUESTIONS, 0.03 * (1 - accuracy)) / N_QUESTIONS
            figures |= {
                f"{kind}_acc": accuracy,
                f"{kind}_box_rate": 1 - cap_rate,
                f"{kind}_cap_rate": cap_rate,
            }
            figures[f"{kind}_mean_tokens"] = 520 - 160 * accuracy + rng.normal(0, 8)
        figures |= {f"pass_at_{k}_head256": self._pass_at[k][correct[:256]].mean() for k in (1, 16, 64)}
        return correct, {name: float(value) for name, value in figures.items()}

    def rows(self, checkpoints: dict[Run, list[tuple[int, str]]]) -> Iterator[tuple[dict[str, Any], Any]]:
        for run, points in checkpoints.items():
            gain = _gain(run) + self._rng.normal(0, 0.12)
            knack = {test: self._rng.normal(0, 0.7, N_QUESTIONS) for test in _TESTS}
            for step, test in points:
                learnt = 1 - np.exp(-step / 3_500)
                correct, figures = self.evaluate(test, _start_skill(run.init) + learnt * (gain + knack[test]))
                row = {
                    "run": run.id,
                    **run._asdict(),
                    "step": step,
                    "test": test,
                    "test_name": _TESTS[test][0],
                }
                row |= {"n_samples": N_SAMPLES, "temperature": 1.0, "n_test": N_QUESTIONS}
                yield {**row, **figures, "simulated": True}, correct


def write(folder: Path, *, full: bool = False) -> None:
    """Write data/evals.parquet, runs.tsv, the starting models' own files, and the size of each puzzle."""
    rng = np.random.default_rng(0)
    simulator = _Simulator(rng)
    (folder / "data").mkdir(parents=True, exist_ok=True)
    _write_table(folder / "data" / "evals.parquet", simulator, simulator.rows(_checkpoints(full, rng)))
    runs = planned_runs(full)
    plans = ([run.id, *run[:5], _STEPS[run.setting], run.group, "simulated"] for run in runs)
    write_csv(folder / "runs.tsv", "id,setting,recipe,init,m,seed,steps,group,note", plans)
    puzzles = (row for test in _TESTS for row in zip(simulator.ids[test], simulator.people[test].tolist(), strict=True))
    write_csv(folder / "puzzles.csv", "qid,people", puzzles)
    for init, test in product((*_MIXED, *_STAGED), _TESTS):
        path = folder / "evals" / test / f"init_{init}.json"
        if full or any(run.init == init for run in runs) or path.exists():
            write_text(path, json.dumps(_checkpoint_file(simulator, init, test)))


def _write_table(path: Path, simulator: _Simulator, rows: Iterator[tuple[dict[str, Any], Any]]) -> None:
    ids = {test: pa.array(ids) for test, ids in simulator.ids.items()}
    writer = None
    for group in batched(rows, _ROWS_PER_GROUP, strict=False):
        correct = np.concatenate([counts for _, counts in group])
        questions = pa.StructArray.from_arrays(
            [
                pa.concat_arrays([ids[row["test"]] for row, _ in group]),
                np.full_like(correct, N_SAMPLES),
                correct,
            ],
            ["qid", "n", "correct"],
        )
        per_q = pa.ListArray.from_arrays(np.arange(len(group) + 1, dtype=np.int32) * N_QUESTIONS, questions)
        table = pa.Table.from_pylist([row for row, _ in group]).append_column("per_q", per_q)
        writer = writer or pq.ParquetWriter(path, table.schema)
        writer.write_table(table)
    if writer:
        writer.close()


def _checkpoint_file(simulator: _Simulator, init: str, test: str) -> dict[str, Any]:
    correct, figures = simulator.evaluate(test, _start_skill(init))
    greedy = {name.removeprefix("greedy_"): figures.pop(name) for name in list(figures) if name.startswith("greedy")}
    sample = {name.removeprefix("sample_").replace("_at_", "@"): value for name, value in figures.items()}
    per_q = [[qid, N_SAMPLES, int(count)] for qid, count in zip(simulator.ids[test], correct, strict=True)]
    return {
        "simulated": True,
        "spec": test,
        "model": f"controlled/{init}",
        "n": N_SAMPLES,
        "temp": 1.0,
        "n_test": N_QUESTIONS,
        "sample": {**sample, "examples": [], "per_q": per_q},
        "greedy": {**greedy, "examples": []},
    }
