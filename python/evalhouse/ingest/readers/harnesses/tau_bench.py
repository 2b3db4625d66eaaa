"""tau-bench trajectories: a reward for each task and trial."""

import re
from collections import Counter
from typing import Any, TypedDict

from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.harnesses.naming import without_word
from evalhouse.ingest.readers.harnesses.samples import Samples, verdict
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.partial_json import only
from evalhouse.ingest.readers.settings import settings_of
from evalhouse.ingest.readers.source_file import SourceFile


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
# The agent's strategy and model, its temperature, the range of tasks, the user's model and strategy, and the time.
_NAME = re.compile(r"(.+)-(\d+\.\d+)_range_(\d+)-(-1|\d+)_user-(.+)-(\w+?)_\d+")
# How many tasks each domain's splits have, the test split first.
_SIZES = {"airline": (50,), "retail": (115, 20, 500)}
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
    domain, folder, named = _domain(file), file.path.parent, _NAME.fullmatch(file.stem)
    stem = named[1] if named else without_word(file.stem, domain) if domain else file.stem
    load.identifier.go_by(folder.parent if folder.name == domain else folder, stem)
    said: dict[str, Any] = {"benchmark": f"tau-bench-{domain}" if domain else "tau-bench"}
    # The file is rewritten after every task, and each trial runs all tasks.
    is_complete, sizes = len(set(n_trials.values())) == 1, _SIZES.get(domain or "", ())
    if named:
        _, temperature, start, end, user, strategy = named.groups()
        said |= {"temperature": temperature, "settings": settings_of({"user_model": user, "user_strategy": strategy})}
        spans = {len(range(size)[int(start) : None if end == "-1" else int(end)]) for size in sizes}
        is_complete &= not spans or len(n_trials) in spans
    part = load.identifier.identify(said) | {"total_questions": sizes[0] if named and sizes else None}
    samples.land(load, **part, is_complete=is_complete, has_every_k=True)


def _domain(file: SourceFile) -> str | None:
    """The domain, such as `retail`. File names lack it, but the agent's instructions begin with it."""
    if found := _POLICY.search(file.content, 0, 2**20):
        return found[1].decode().lower()
    return named[0] if (named := re.search(r"airline|retail", f"{file.stem}/{file.path.parent.name}")) else None
