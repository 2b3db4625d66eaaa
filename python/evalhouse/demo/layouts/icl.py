"""Simulated results in the layout of the icl-selfplay-vs-text-results card."""

import csv
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evalhouse.demo.writing import write_csv, write_jsonl, write_text
from evalhouse.pipeline.project import OUR_PROJECT

N_TRIALS, VOCABULARY = 128, 256

FIRST_ANSWERS = (
    (
        "In-context learning after 17.7B tokens: self-play less web text on the raw suite, with its 95% interval",
        """select size, round(value_a, 3) as self_play, round(value_b, 3) as web_text, round(diff, 3) as diff,
            round(ci_low, 3) as ci_low, round(ci_high, 3) as ci_high
        from marts.icl_gaps
        where arm_a = 'sp' and arm_b = 'dclm' and suite = 'raw' and task is null and round = 2816
        order by n_params""",
    ),
)

_SIZES = {"100k": 0.1, "500k": 0.5, "1M": 1, "3M": 3, "6M": 6, "24M": 24}
_SEEDS = {"sp": ("seed-11", "seed-12", "seed-13", "seed-14"), "up": ("seed-21", "seed-22", "seed-23", "seed-24")}
_TWO_SEED_SIZES = ("1M", "3M", "6M")
# On the logit scale, for the suites raw, text and word.
_TALENT = {"sp": (0.9, 0.1, -0.9), "up": (-0.9, -1.6, -2.2), "dclm": (-1.1, -0.3, 0.3), "sp2dclm": (1.3, 1.4, 1.2)}
_SUITES = ("raw", "text", "word")
_RATES = (0.001, 0.003, 0.01)
_TABLES = {
    "headline": "arm,size,tokens,suite,seed,value",
    "tasks": "arm,size,tokens,suite,task,seed,value",
    "mcurves": "arm,size,tokens,suite,task,m,seed,value",
    "valbpb": "arm,size,seed,tokens,val_bpb",
    "sp_bpb": "size,round,tokens,dclm_bpb",
}

Rows = dict[str, list[tuple[Any, ...]]]
Scores = dict[str, Any]


class Cell(NamedTuple):
    suite: str
    task: str
    m: int
    section: str
    tag: str
    chance: float
    metric: str = "acc"
    # Empty for a cell that is on no curve.
    role: str = ""
    label: str = ""

    @property
    def n_positions(self) -> int:
        return {"reverse": 8, "cipher": 4, "word-reverse": 4}.get(self.task, 1)


class Checkpoint(NamedTuple):
    arm: str
    size: str
    tag: str
    tokens: int
    seeds: tuple[str, ...]


def _cells(full: bool) -> list[Cell]:
    with (OUR_PROJECT / "seeds" / "icl_task_cells.csv").open(newline="") as stream:
        cells = [
            Cell(suite, task, int(m), section, tag, float(chance), metric, role, label)
            for suite, task, m, section, tag, metric, role, chance, label in list(csv.reader(stream))[1:]
        ]
    others = product(("sum", "max", "min", "first", "last"), (2**i for i in range(10)), range(3, 12) if full else ())
    cells += [Cell("raw", task, m, "sweep", f"{task}|{m}|{k}", 1 / VOCABULARY) for task, m, k in others]
    return [*cells, Cell("raw", "max", 64, "control", "max|64|2", 1 / VOCABULARY)]


def _checkpoints(full: bool) -> Iterator[Checkpoint]:
    rounds = (0, 256, 512, 1024, 2048, 2816, 8191) if full else (256, 1024, 2816, 8191)
    millions = (100, 250, 500, 1000, 1617, 3228, 6449, 12891, 17723) if full else (100, 500, 1617, 6449, 17723)
    for size in _SIZES if full else ("100k", "1M", "6M", "24M"):
        programs = {"sp": 1536} | ({} if size == "24M" else {"up": 2048 if size in ("500k", "3M") else 1024})
        for arm, number in product(programs, rounds):
            yield Checkpoint(arm, size, str(number), programs[arm] * 4096 * (number + 1), _SEEDS[arm])
        trainings = [("dclm", "seed-0", millions), ("sp2dclm", "seed-0", (50, 100, 250, 500) if full else (100, 500))]
        for arm, seed, counts in trainings + [("dclm", "seed-1", millions)] * (size in _TWO_SEED_SIZES):
            # A checkpoint is saved at the end of a batch.
            yield from (Checkpoint(arm, size, f"{n}M", round(n * 1e6 / 2**17) * 2**17, (seed,)) for n in counts)


@cache
def _quirk(*names: str) -> float:
    """A number in [-1, 1] that these names always have."""
    return random.Random("/".join(names)).uniform(-1, 1)


def _ability(checkpoint: Checkpoint, cells: list[Cell]) -> NDArray[np.float64]:
    """The chance that each seed gets one position of each cell right."""
    arm, size = checkpoint.arm, checkpoint.size
    growth = (1.2 if arm == "dclm" else 0.8) * np.log10(_SIZES[size]) + 0.9 * np.log10(checkpoint.tokens / 1e10)
    of_cells = [
        _TALENT[arm][_SUITES.index(cell.suite)] + _quirk(cell.suite, cell.task) - 9 * (cell.task == "word-reverse")
        for cell in cells
    ]
    of_seeds = [0.3 * _quirk(arm, size, seed) for seed in checkpoint.seeds]
    shown = np.array([cell.m / (cell.m + 4) for cell in cells])
    chance = np.array([cell.chance for cell in cells])
    learned = shown / (1 + np.exp(-growth - np.add.outer(of_seeds, of_cells)))
    return np.asarray(chance + (1 - chance) * learned)


def _scores(cell: Cell, right: NDArray[np.bool_], p_correct: float) -> Scores:
    """`right` says, for each trial and position, whether the prediction was the target."""
    scores: Scores = {"acc": np.count_nonzero(right.all(1)) / N_TRIALS}
    if cell.section == "control":
        return scores | {"acc_decoupled": 1 / N_TRIALS, "acc_within_4": scores["acc"], "mae": 80 * (1 - scores["acc"])}
    if cell.n_positions > 1:
        return scores | {"p_correct": p_correct, "acc_mean": right.mean(), "acc_by_position": right.mean(0).tolist()}
    return scores | {"p_correct": p_correct}


def _drawn(cell: Cell, ability: NDArray[np.float64], rng: np.random.Generator) -> list[Scores]:
    """The scores of each seed, and last of their ensemble."""
    rates = np.append(ability, ability.mean() ** 0.85)
    right = rng.random((len(rates), N_TRIALS, cell.n_positions)) < rates[:, None, None]
    return [_scores(cell, *pair) for pair in zip(right, 0.8 * np.append(ability, ability.mean()), strict=True)]


def _predicted(
    cell: Cell, ability: NDArray[np.float64], rng: np.random.Generator
) -> tuple[list[Scores], NDArray[np.float16], NDArray[np.int64]]:
    """The same from probabilities, which come with their targets."""
    targets = rng.integers(VOCABULARY, size=(N_TRIALS, cell.n_positions))
    is_target = targets[..., None] == np.arange(VOCABULARY)
    # With Gumbel noise, the target has the highest logit at just the rate `ability`. Seeds share most positions' noise.
    noise = rng.gumbel(size=(len(ability) + 1, *is_target.shape))
    logits = np.where(rng.random((len(ability), *targets.shape, 1)) < 0.7, noise[0], noise[1:])
    odds = np.exp(3 * (logits + np.log(ability / (1 - ability) * (VOCABULARY - 1))[:, None, None, None] * is_target))
    probs = (odds / odds.sum(-1, keepdims=True)).astype(np.float16)
    each = [*probs.astype(float), probs.mean(0, dtype=float)]
    return [_scores(cell, p.argmax(-1) == targets, p[is_target].mean()) for p in each], probs, targets


def _write_checkpoint(
    folder: Path, checkpoint: Checkpoint, cells: list[Cell], rng: np.random.Generator
) -> dict[Cell, list[Scores]]:
    arm, size, tag, tokens, seeds = checkpoint
    keys = [f"{seed}/learner_{tag}.pth" for seed in seeds]
    trees: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    scored, arrays, targets = {}, {}, []
    for cell, ability in zip(cells, _ability(checkpoint, cells).T, strict=True):
        if (arm, size, tag, cell.suite, cell.role) == ("sp", "6M", "2816", "raw", "headline"):
            scored[cell], arrays[f"{cell.section}__{cell.tag}"], answers = _predicted(cell, ability, rng)
            targets += [(cell.section, cell.tag, *at, target) for at, target in np.ndenumerate(answers)]
        else:
            scored[cell] = _drawn(cell, ability, rng)
        tree = "icl_s1" if seeds == ("seed-1",) else "icl_words" if cell.suite == "word" else "icl"
        trees[tree][cell.section][cell.tag] = {
            "n_trials": N_TRIALS * (2 if cell.section == "control" else 1),
            "chance": cell.chance,
            "per_seed": dict(zip(keys, scored[cell], strict=False)),
        } | ({"ensemble": scored[cell][-1]} if len(seeds) > 1 else {})
    meta = {"arm": arm, "size": size, "tag": tag, "tokens": tokens, "seeds": keys, "label": "simulated"}
    for tree, results in trees.items():
        write_text(folder / tree / arm / size / f"{tag}.json", json.dumps({"meta": meta, "results": results}, indent=1))
    if arrays:
        np.savez_compressed(folder / "icl" / arm / size / f"{tag}.probs.npz", allow_pickle=False, **arrays)
        write_csv(folder / "icl" / arm / size / f"{tag}.targets.csv", "section,cell,trial,position,target", targets)
    return scored


def _tabulate(checkpoint: Checkpoint, scored: dict[Cell, list[Scores]], tables: Rows) -> None:
    at = (checkpoint.arm, checkpoint.size, round(checkpoint.tokens / 1e9, 3))
    for (number, seed), suite in product(enumerate(checkpoint.seeds), _SUITES):
        values = {c: scores[number][c.metric] for c, scores in scored.items() if c.suite == suite and c.role}
        headline = fmean(value for cell, value in values.items() if cell.role == "headline")
        tables["headline"].append((*at, suite, seed, round(headline, 5)))
        for cell, value in values.items():
            tables["mcurves"].append((*at, suite, cell.label or cell.task, cell.m, seed, round(value, 5)))
            if cell.role != "curve":
                tables["tasks"].append((*at, suite, cell.task, seed, round(value, 5)))


def _bits_per_byte(size: str, tokens: int) -> float:
    return float(1.0 + 0.7 * _SIZES[size] ** -0.25 + 0.25 * (tokens / 1e9) ** -0.4)


def _write_training(folder: Path, size: str, seed: str, rate: float, losses: dict[int, float]) -> None:
    """`folder` is named after the arm, and `losses` holds the validation loss at each count of tokens."""
    rows = []
    for tokens, loss in losses.items():
        at = {"step": tokens // 2**17, "tokens": tokens}
        rows += [at | {"bpb": loss + 0.01, "lr": rate}, at | {"val_bpb": loss}]
    run = {"arm": folder.name, "size": size, "lr": str(rate), "total_steps": max(losses) // 2**17, "note": "simulated"}
    write_jsonl(folder / size / seed / "log.jsonl", rows)
    write_text(folder / size / seed / "run.json", json.dumps(run))


def _write_trainings(folder: Path, checkpoints: list[Checkpoint], rng: np.random.Generator, tables: Rows) -> None:
    chosen = {c.size: _RATES[2] if _SIZES[c.size] < 1 else _RATES[1] for c in checkpoints}
    runs: dict[tuple[str, str, str], dict[int, float]] = defaultdict(dict)
    for arm, size, tag, tokens, seeds in checkpoints:
        loss = _bits_per_byte(size, tokens * (2 if arm == "sp2dclm" else 1)) + rng.normal(0, 0.005)
        if arm == "sp":
            tables["sp_bpb"].append((size, tag, round(tokens / 1e9, 4), round(loss + 3.5, 4)))
        elif arm != "up":
            runs[arm, size, seeds[0]][tokens] = loss
            tables["valbpb"].append((arm, size, seeds[0], round(tokens / 1e9, 4), round(loss, 4)))
    logs = folder / "training_logs"
    for (arm, size, seed), losses in runs.items():
        _write_training(logs / arm, size, seed, chosen[size], losses)
    for size, rate in product(chosen, _RATES):
        penalty = 0.05 * np.log(rate / chosen[size]) ** 2
        losses = {tokens: _bits_per_byte(size, tokens) + penalty for tokens in (2**25, 2**26, 2**27)}
        _write_training(logs / "lrsweep" / f"lrsweep-{rate}", size, "seed-0", rate, losses)
    write_text(folder / "lr.json", json.dumps(chosen))


def write(folder: Path, *, full: bool = False) -> None:
    """Write results/, training_logs/, lr.json and tables/, and one checkpoint's probabilities."""
    rng = np.random.default_rng(0)
    cells, checkpoints = _cells(full), list(_checkpoints(full))
    tables: Rows = defaultdict(list)
    for checkpoint in checkpoints:
        _tabulate(checkpoint, _write_checkpoint(folder / "results", checkpoint, cells, rng), tables)
    _write_trainings(folder, checkpoints, rng, tables)
    for name, header in _TABLES.items():
        write_csv(folder / "tables" / f"{name}.csv", header, tables[name])
