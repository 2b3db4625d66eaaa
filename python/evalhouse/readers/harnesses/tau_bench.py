"""tau-bench trajectories: a reward for each task and trial."""

import re
from typing import Any, TypedDict

from evalhouse.readers import cells
from evalhouse.readers.harnesses.naming import without_word
from evalhouse.readers.harnesses.samples import Samples, verdict
from evalhouse.readers.landing import Load
from evalhouse.readers.source_file import SourceFile, only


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


def is_results(file: SourceFile) -> bool:
    return file.kind == "json" and file.keys >= {"task_id", "trial", "reward", "traj"}


def read_results(file: SourceFile, load: Load) -> None:
    samples = Samples()
    for trial in file.parsed(_TRIALS):
        reward = verdict(trial["reward"])
        # The two domains number their tasks alike, and only the instruction tells them apart.
        text = ((trial.get("info") or {}).get("task") or {}).get("instruction")
        score = 1.0 if reward is not None and abs(reward - 1) <= 1e-6 else reward
        samples.add(str(trial["task_id"]), score, trial["trial"], cells.text_hash(text) if text else None)
    domain = re.search(r"airline|retail", f"{file.stem}/{file.path.parent.name}")
    folder = file.path.parent
    if domain:
        load.identifier.go_by(folder.parent if folder.name == domain[0] else folder, without_word(file.stem, domain[0]))
    samples.land(load, **load.identifier.identify({"benchmark": f"tau-bench-{domain[0]}" if domain else "tau-bench"}))
