"""`<model>[/checkpoint-N]/{greedy,avgN}/<task>.jsonl`, and the `<task>.summary.json` beside it."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers.card.columns import without_level_zero
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.column_roles import cast_roles
from evalhouse.ingest.readers.table.loaders import load_grid
from evalhouse.ingest.readers.table.questions import read_lists
from evalhouse.ingest.readers.table.table import Table

_COLUMNS = {
    "question": "id",
    "text": "problem",
    "correct": "correct",
    "answer": "boxed",
    "tokens": "gen_tokens",
    "truncated": "hit_max",
}
_TAG = re.compile(r"(.*?)(?:(?:^|[-_/])(?:checkpoint|ckpt|step)[-_]?(\d{1,15}))?", re.DOTALL)
_PROTOCOL_FOLDER = re.compile(r"avg\d+")
_FIGURES = {
    "acc": "mean",
    "boxed_rate": "box_rate",
    "hit_max_rate": "cap_rate",
    "mean_gen_tokens": "mean_tokens",
}


def is_scored(file: SourceFile) -> bool:
    keys = file.keys
    return file.kind == "jsonl" and keys >= {"id", "responses", "correct", "gen_tokens", "hit_max"}


def is_summary(file: SourceFile) -> bool:
    return file.kind == "json" and file.keys >= {"task", "n", "problems", "acc", "pass_at_n"}


def _said(file: SourceFile, load: Load, tag: object) -> dict[str, Any]:
    """The run and step in the writer's tag. With no tag, the path gives them."""
    folder = file.path.parent
    load.identifier.go_by(folder.parent if _PROTOCOL_FOLDER.fullmatch(folder.name) else folder)
    found = _TAG.fullmatch(str(tag or ""))
    assert found
    return {name: value for name, value in zip(("run", "step"), found.groups(), strict=True) if value}


def _link(file: SourceFile) -> str:
    return f"rlvr:{file.path.parent / file.stem.removesuffix('.summary')}"


def read_scored(file: SourceFile, load: Load) -> None:
    asked = {role: name for role, name in _COLUMNS.items() if name in file.keys} | file.options.column
    # Name the column as --column would, so that one long answer does not get it dropped as prose.
    file = replace(file, options=file.options.model_copy(update={"column": asked}))
    grid = load_grid(file, {*asked.values(), "tag", "level", "subject"})
    tags = grid.columns.pop("tag", None)
    if "level" in grid.columns:
        grid.columns["level"] = without_level_zero(grid.columns["level"])
    roles, labels = cast_roles(grid, asked)
    said = _said(file, load, tags and tags.at(0)) | {"benchmark": file.stem}
    lengths = roles["correct"].lengths
    if lengths is None:
        raise BadFileError("a list of verdicts in 'correct'", "single values")
    if lengths.max() == 1:
        said["temperature"] = 0
    if tags and len(tags.values) > 1:
        roles["run"] = tags
    # A label that is the same for every problem would be taken for the run's.
    labels = {name: column for name, column in labels.items() if len(column.values) > 1}
    part_fields = {"link": _link(file), "is_identity_guessed": True, "settings": None}
    read_lists(Table(file, load, grid, roles, labels, said, part_fields))


def read_summary(file: SourceFile, load: Load) -> None:
    summary = file.document
    said = _said(file, load, summary.get("tag")) | {"benchmark": summary["task"]}
    said |= {name: summary[name] for name in ("temperature", "max_tokens") if summary.get(name) is not None}
    if summary.get("greedy"):
        said["temperature"] = 0
    part_id = load.part(
        **load.identifier.identify(said),
        link=_link(file),
        declared_questions=summary["problems"],
        declared_samples=summary["n"],
    )
    report = partial(_report, load, part_id)
    for name, metric in _FIGURES.items():
        if summary.get(name) is not None:
            report(name, summary[name], metric)
    report("pass_at_n", summary["pass_at_n"], "pass@k", k=summary["n"])
    levels = summary.get("acc_by_level") or {}
    sizes = summary.get("n_by_level") or {}
    for level in sorted(levels.keys() - {"0"}):
        report(f"acc_by_level.{level}", levels[level], "mean", slice=f"level={level}", n_questions=sizes.get(level))
    # `acc_L3_5` covers every level from 3 up, so it means levels 3 to 5 only if there is no higher one.
    if "acc_L3_5" in summary and levels.keys() <= set("012345"):
        report("acc_L3_5", summary["acc_L3_5"], "mean", slice="L3-5", n_questions=summary.get("n_L3_5"))


def _report(load: Load, part_id: int, name: str, value: float, metric: str, **more: Any) -> None:
    is_rate = metric != "mean_tokens"
    load.row("figures", part_id=part_id, name=name, metric=metric, value=float(value), is_rate=is_rate, **more)
