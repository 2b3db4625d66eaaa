"""tau-bench trajectories: a reward for each task and trial."""

import re
from collections import Counter
from typing import Any, TypedDict

from evalhouse.readers import cells
from evalhouse.readers.harnesses.naming import known, range_of_questions, without_word
from evalhouse.readers.harnesses.samples import Samples, verdict
from evalhouse.readers.landing import Load
from evalhouse.readers.partial_json import only
from evalhouse.readers.source_file import SourceFile


class _Task(TypedDict, total=False):
    instruction: Any


class _Info(TypedDict, total=False):
    task: _Task


class _Trial(TypedDict):
    task_id: Any
    trial: int
    reward: Any
    info: _Info


_TRIALS = only(list[_Trial])
_SETTINGS = re.compile(r"-(\d+\.\d+)_range_(\d+)-(-1|\d+)_user-")
_POLICY = re.compile(rb"# (airline|retail) agent policy", re.IGNORECASE)


def is_results(file: SourceFile) -> bool:
    return file.kind == "json" and file.keys >= {"task_id", "trial", "reward", "traj"}


def read_results(file: SourceFile, load: Load) -> None:
    samples = Samples()
    n_trials: Counter[str] = Counter()
    for trial in file.parsed(_TRIALS):
        reward, task = verdict(trial["reward"]), str(trial["task_id"])
        # The two domains number their tasks alike, and only the instruction tells them apart.
        text = ((trial.get("info") or {}).get("task") or {}).get("instruction")
        score = 1.0 if reward is not None and abs(reward - 1) <= 1e-6 else reward
        samples.add(task, score, trial["trial"], cells.text_hash(text) if text else None)
        n_trials[task] += 1
    said: dict[str, Any] = {"benchmark": "tau-bench"}
    if domain := _domain(file):
        folder = file.path.parent
        load.identifier.go_by(folder.parent if folder.name == domain else folder, without_word(file.stem, domain))
        said["benchmark"] += f"-{domain}"
    if named := _SETTINGS.search(file.stem):
        temperature, start, end = named.groups()
        said |= known(temperature=temperature, limit=range_of_questions(start, end))
    # The file is rewritten after every task, and each trial runs all tasks.
    samples.land(load, **load.identifier.identify(said), is_complete=len(set(n_trials.values())) == 1, has_every_k=True)


def _domain(file: SourceFile) -> str | None:
    """The name that the harness gives a file leaves it out, but the agent's instructions begin with it."""
    if found := _POLICY.search(file.content, 0, 2**20):
        return found[1].decode().lower()
    return named[0] if (named := re.search(r"airline|retail", f"{file.stem}/{file.path.parent.name}")) else None
