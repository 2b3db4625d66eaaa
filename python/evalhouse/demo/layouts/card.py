"""Simulated results in the layout behind an RLVR model card, and one real card's printed table."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from evalhouse.demo.printed_card import write_printed_card
from evalhouse.demo.word_problems import near_copy, word_problems
from evalhouse.demo.writing import write_csv, write_jsonl, write_text

FIRST_ANSWERS = (
    (
        "Is sim-rlvr-v2 really better than the run that it was trained from?",
        """select benchmark, protocol, round(diff, 3) as diff, round(ci_low, 3) as ci_low,
            round(ci_high, 3) as ci_high, round(p_value, 3) as p_value
        from compare('sim-rlvr-v2', 'sim-rlvr-v1') where benchmark in ('math500', 'gsm8k')""",
    ),
)

# Oldest first: each run's skill on the logit scale, and the mean tokens of its answers.
_RUNS = {"sim-base": (0.0, 630), "sim-rlaif": (-2.4, 360), "sim-rlvr-v1": (-0.25, 540), "sim-rlvr-v2": (-0.12, 630)}
_CHECKPOINTS = {25: -0.24, 50: -0.21, 75: -0.17}
_LEVELS = np.repeat([1, 2, 3, 4, 5], [43, 90, 105, 128, 134])
_PROTOCOLS = {"math500": (1, 4), "gsm8k": (1,), "aime24": (16,), "aime25": (16,), "aime26": (16,)}
_SOURCES = ("math12k", "deepmath", "dapo17k", "deepscaler")
_MAX_TOKENS = 4096

Problem = dict[str, Any]


def write(folder: Path, *, full: bool = False) -> None:
    rng = np.random.default_rng(2881)
    sizes = {"math500": 500, "gsm8k": 1319 if full else 300, "aime24": 30, "aime25": 30, "aime26": 30}
    benchmarks = {name: _problems(rng, name, size) for name, size in sizes.items()}
    for name, problems in benchmarks.items():
        write_jsonl(folder / "data" / f"{name}.jsonl", problems)
        centre: Any = {"math500": 0.9 * _LEVELS - 4.4, "gsm8k": -3.0}.get(name, 5.0)
        difficulty = centre + rng.normal(0, 2.2, len(problems))
        for run, (skill, tokens) in _RUNS.items():
            skills = (
                {None: skill} if run != "sim-rlvr-v2" else {100: skill} | (_CHECKPOINTS if name == "math500" else {})
            )
            quirks = rng.normal(0, 0.5, len(problems))
            for step, level in skills.items():
                tag = run if step is None else f"{run}/checkpoint-{step}"
                for n in _PROTOCOLS[name][step in _CHECKPOINTS :]:
                    samples = _samples(rng, problems, level + quirks - difficulty, n, tokens)
                    _write_evaluation(folder / "evals" / tag / ("greedy" if n == 1 else f"avg{n}"), name, tag, samples)
    write_csv(folder / "lineage.csv", "run,parent", zip(list(_RUNS)[1:], _RUNS, strict=False))
    _write_pool(rng, folder / "data", benchmarks["math500"], 64_686 if full else 4_000)
    _write_judge(rng, folder / "results")
    _write_traits(rng, folder / "results" / "chat_traits.csv")
    write_printed_card(folder / "printed")


def _problems(rng: np.random.Generator, source: str, size: int) -> list[Problem]:
    levels = _LEVELS.tolist() if source == "math500" else [0] * size
    return [
        {"id": f"{source}-{i}", "problem": text, "answer": str(i * 7 % 997), "level": level, "subject": "simulated"}
        | {"source": source}
        for i, (text, level) in enumerate(zip(word_problems(rng, size), levels, strict=True))
    ]


def _samples(rng: np.random.Generator, problems: list[Problem], logits: Any, n: int, tokens: int) -> list[Problem]:
    shape = (len(problems), n)
    lengths = np.minimum(rng.lognormal(np.log(tokens) - 0.32, 0.8, shape), _MAX_TOKENS).astype(int)
    capped = lengths == _MAX_TOKENS
    correct = (rng.logistic(size=shape) < logits[:, None]) & ~capped
    answers = np.array([[int(problem["answer"])] for problem in problems]) + ~correct * rng.integers(1, 5, shape)
    boxed = np.where(capped, None, answers.astype(str))
    return [
        problem
        | {"responses": ["(simulated)"] * n, "correct": correct[i].tolist(), "boxed": boxed[i].tolist()}
        | {"gen_tokens": lengths[i].tolist(), "hit_max": capped[i].tolist()}
        for i, problem in enumerate(problems)
    ]


def _write_evaluation(folder: Path, task: str, tag: str, rows: list[Problem]) -> None:
    write_jsonl(folder / f"{task}.jsonl", [row | {"tag": tag} for row in rows])
    correct, capped, tokens, levels = (
        np.array([row[key] for row in rows]) for key in ("correct", "hit_max", "gen_tokens", "level")
    )
    n = correct.shape[1]
    summary = {
        **{"task": task, "tag": tag, "model": "simulated", "adapter": "", "n": n, "greedy": n == 1},
        **{"temperature": 0.0 if n == 1 else 0.6, "max_tokens": _MAX_TOKENS, "problems": len(rows)},
        **{"acc": correct.mean(), "pass_at_n": correct.any(axis=1).mean(), "boxed_rate": 1 - capped.mean()},
        **{"hit_max_rate": capped.mean(), "mean_gen_tokens": tokens.mean()},
        "acc_by_level": {str(level): correct[levels == level].mean() for level in np.unique(levels)},
        "n_by_level": {str(level): int((levels == level).sum()) for level in np.unique(levels)},
    }
    if (hard := levels >= 3).any():
        summary |= {"acc_L3_5": correct[hard].mean(), "n_L3_5": int(hard.sum())}
    (folder / f"{task}.summary.json").write_text(json.dumps(summary, indent=1))


def _write_pool(rng: np.random.Generator, folder: Path, benchmark: list[Problem], size: int) -> None:
    """The pool has 12 near copies of benchmark problems planted in it, and 20 duplicates."""
    pool = [problem for source in _SOURCES for problem in _problems(rng, source, size // len(_SOURCES))]
    for problem, original in zip(pool[5::97], benchmark[:12], strict=False):
        problem["problem"] = near_copy(rng, original["problem"])
    for problem, original in zip(pool[-20:], pool[6:26], strict=True):
        problem["problem"] = original["problem"].upper()
    write_jsonl(folder / "pool.jsonl", pool)
    counts = rng.binomial(8, rng.beta(0.5, 0.7, len(pool))).tolist()
    rates = [
        {"id": problem["id"], "level": 0, "subject": "simulated", "k": 8, "n_correct": c, "passrate": c / 8}
        | {"mean_len": 900.0 - 50 * c, "trunc_frac": 0.0}
        for problem, c in zip(pool, counts, strict=True)
    ]
    write_jsonl(folder / "passrate_sim-rlvr-v1.jsonl", rates)


def _write_judge(rng: np.random.Generator, folder: Path) -> None:
    """A judge that leans to the reply shown first: once in the card's own layout, and once as a table."""
    leans = rng.normal(0, 1.5, (200, 1))
    a_wins = rng.logistic(size=(200, 2)) < leans + np.array([0.6, -0.6])
    pairs = [
        {"id": f"chat-{i}", "p_a": row.mean(), "consistent": bool(row[0] == row[1]), "items": {}}
        for i, row in enumerate(a_wins)
    ]
    summary = {"a": "gens/sim-rlvr-v2/final.jsonl", "b": "gens/sim-rlaif/final.jsonl", "judge": "simulated-judge"}
    document = {"summary": summary | {"n": 200, "n_valid": 200, "a_win_rate": a_wins.mean()}, "pairs": pairs}
    write_text(folder / "judge_h2h_sim-rlvr-v2.json", json.dumps(document))
    margins = leans + 1.2 + np.array([0.6, -0.6]) + rng.logistic(size=(200, 2))
    verdicts = [
        ["sim-rlvr-v2", "sim-base", "simulated-judge", f"chat-{i}", order, "tie" if abs(x) < 0.3 else "ba"[int(x > 0)]]
        for i, row in enumerate(margins)
        for order, x in zip(("ab", "ba"), row, strict=True)
    ]
    write_csv(folder / "verdicts.csv", "run_a,run_b,judge,prompt,order,winner", verdicts)


def _write_traits(rng: np.random.Generator, path: Path) -> None:
    rows = []
    for run, catchphrase, words in (("sim-rlaif", 0.02, 170), ("sim-rlvr-v1", 0.04, 210), ("sim-rlvr-v2", 0.07, 260)):
        for i, length in enumerate(np.minimum(rng.lognormal(np.log(words), 0.6, 500), 300).astype(int)):
            rows.append([run, f"chat-{i}", rng.random() < catchphrase, length == 300, length])
    write_csv(path, "run,prompt,catchphrase,hit_cap,words", rows)
