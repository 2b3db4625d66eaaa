"""Verdicts of a pairwise judge: a plain table, or a head-to-head file with one entry a prompt."""

from pathlib import PurePosixPath

import numpy as np
import pyarrow as pa

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.card.columns import PROMPTS, asked_or_first_of, first_of, required, texts
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.grid import Column, Grid

_A, _B = ("run_a", "model_a"), ("run_b", "model_b")
_SCORES: dict[str, float | None] = {
    **dict.fromkeys(("a", *_A), 1.0),
    **dict.fromkeys(("b", *_B), 0.0),
    **dict.fromkeys(("tie", "draw", "equal", "tie_(bothbad)"), 0.5),
    **dict.fromkeys(("invalid", "error"), None),
}
_TURNS = {
    **dict.fromkeys(("ab", "a_b", "a", "a_first", "original", "forward"), 1),
    **dict.fromkeys(("ba", "b_a", "b", "b_first", "swapped", "reverse", "reversed"), 2),
}


def is_verdicts(file: SourceFile, grid: Grid) -> bool:
    return all(first_of(grid, *names) for names in (_A, _B, ["winner", "order", "prompt"]))


def read_verdicts(file: SourceFile, load: Load, grid: Grid) -> None:
    a, b = required(grid, first_of(grid, *_A), "run_a"), required(grid, first_of(grid, *_B), "run_b")
    prompts = required(grid, asked_or_first_of(file, grid, "question", *PROMPTS), "the prompt")
    winner, order = first_of(grid, "winner"), first_of(grid, "order")
    if winner is None:
        raise BadFileError("a column for the winner", ", ".join(grid.headers))
    numbering = _numbering(order)
    cases, rows = grid.group(*(column.codes for column in (a, b, winner, order) if column))
    turns, scores = [], []
    for row in rows:
        runs = (str(a.at(row)), str(b.at(row)))
        try:
            written = order.at(row) if order else None
            shown = None if written is None or numbering else _turn(written, runs)
            turns.append(shown or numbering.get(written, 1))
            scores.append((_score(winner.at(row), runs, shown), shown is not None))
        except ValueError as error:
            raise BadFileError(*error.args, location=grid.location(row)) from None
    load.columns(
        "judge_verdicts",
        position=np.arange(len(grid)),
        run_a=texts(a),
        run_b=texts(b),
        judge=texts(first_of(grid, "judge")) or load.identifier.given.get("judge"),
        prompt=texts(prompts),
        turn=pa.array(turns).take(cases),
        is_order_known=pa.array([is_known for _, is_known in scores]).take(cases),
        score=pa.array([score for score, _ in scores], pa.float64()).take(cases),
    )


def _numbering(order: Column | None) -> dict[str | None, int]:
    """Orders that are numbered can be told apart, but do not say which run came first."""
    for first, second in (("1", "2"), ("0", "1")):
        if order and set(order.filled()) <= {first, second}:
            return {first: 1, second: 2}
    return {}


def _word(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").replace(",", " ").split())


def _turn(order: str, runs: tuple[str, str]) -> int:
    if order in runs:
        return runs.index(order) + 1
    if _word(order) not in _TURNS:
        raise ValueError("an order that is ab, ba or the run shown first", repr(order[:60]))
    return _TURNS[_word(order)]


def _score(winner: str | None, runs: tuple[str, str], turn: int | None) -> float | None:
    if winner in runs:
        return float(winner == runs[0])
    if winner is None or cells.is_blank(winner):
        return None
    word = _word(winner)
    if word in ("first", "second") and turn:
        return float((word == "first") == (turn == 1))
    if word not in _SCORES:
        raise ValueError(
            "a winner that is a, b, tie, one of the runs or, with an order, first or second", repr(winner[:60])
        )
    return _SCORES[word]


def is_head_to_head(file: SourceFile) -> bool:
    return file.kind == "json" and file.keys >= {"summary", "pairs"} and "a_win_rate" in file.document["summary"]


def read_head_to_head(file: SourceFile, load: Load) -> None:
    summary, given = file.document["summary"], load.identifier.given
    verdicts = [
        (str(pair["id"]), turn, score)
        for pair in file.document["pairs"]
        for turn, score in enumerate(_scores_of(pair["p_a"], pair.get("consistent")), 1)
    ]
    if not verdicts:
        raise BadFileError("at least one pair", "none")
    prompts, turns, scores = zip(*verdicts, strict=True)
    load.columns(
        "judge_verdicts",
        position=np.arange(len(verdicts)),
        run_a=given.get("run_a") or _run_of(summary["a"]),
        run_b=given.get("run_b") or _run_of(summary["b"]),
        judge=given.get("judge") or summary.get("judge"),
        prompt=prompts,
        turn=turns,
        is_order_known=False,
        score=scores,
        reported_win_rate=summary["a_win_rate"],
    )


def _scores_of(p_a: float | None, is_consistent: object) -> list[float | None]:
    """The verdicts behind a mean. This judge allows no tie, so a half is one verdict for each side."""
    return [1.0, 0.0] if p_a == 0.5 and not is_consistent else [p_a] * (2 if is_consistent else 1)


def _run_of(replies: str) -> str:
    """`gens/x/final.jsonl` holds the replies of the run x, and `gens/x/checkpoint-50.jsonl` of x/checkpoint-50."""
    path = PurePosixPath(replies.replace("\\", "/"))
    if path.suffix not in (".jsonl", ".json"):
        return replies
    parts = [part for part in (path.parent.name, path.stem) if part not in ("", "gens", "final")]
    return "/".join(parts) or path.stem
