"""Finds the rows that may not be what they seem: marks of failure, errors scored as wrong, and repeats."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from evalhouse.ingest.readers.table.grid import Indexes
from evalhouse.ingest.readers.table.table import Table
from evalhouse.settings.roles import plain_name

type Flags = NDArray[np.bool_]
type Scores = NDArray[np.float64]


def without_failure_marks(table: Table, scores: Scores, rows: Indexes | None = None) -> tuple[Scores, Flags]:
    """The scores, and flags where -1 marked a failed judgment. If all scores are 1 or -1, it means wrong.

    `rows` gives each score's row, where a row has a list of them.
    """
    is_minus_one = scores == -1
    if not is_minus_one.any():
        return scores, is_minus_one
    tests, _ = table.group(("benchmark", "grader"))
    tests = tests if rows is None else tests[rows]

    def somewhere(flags: Flags) -> Flags:
        return (np.bincount(tests, flags) > 0)[tests]

    is_signed = ~somewhere((np.abs(scores) != 1) & ~np.isnan(scores))
    # A reward may well be -1, and so may a score on a scale that has other negative numbers.
    is_reward = "reward" in plain_name(table.roles["correct"].header) or table.are_scores_rewards
    is_mark = is_minus_one & ~is_signed & ~somewhere((scores < 0) & ~is_minus_one) & (not is_reward)
    return np.where(is_mark, np.nan, np.where(is_minus_one & is_signed, 0, scores)), is_mark


def repeated_rows(table: Table, questions: Indexes) -> Flags:
    """Flags the rows that look duplicated or superseded by a later row, and so may not be samples of their own."""
    evaluations, _ = table.evaluations
    sizes = np.bincount(questions)[questions]
    if "sample" in table.roles or sizes.max() == 1:
        return np.zeros(len(questions), bool)
    lasts = np.zeros(questions.max() + 1, np.int64)
    lasts[questions] = rows = np.arange(len(questions))
    is_earlier = rows != lasts[questions]
    columns = [c.codes for c in (*table.roles.values(), *table.others.values()) if c.lengths is None]
    contents, _ = table.grid.group(questions, *columns)
    verdicts = table.roles["correct"].codes

    def count(flags: Flags) -> Indexes:
        return np.bincount(evaluations, flags)[evaluations]

    n_rows, n_repeated = count(sizes > 0), count(~is_earlier & (sizes > 1))
    # A few questions were judged again, and the others have one row.
    is_stray = 2 * n_repeated <= count(sizes == 1)
    # Samples that never once disagree, although the questions do, are copies.
    has_both = count(verdicts != verdicts[table.evaluations[1]][evaluations]) > 0
    is_copied = (count(contents != contents[lasts[questions]]) == 0) & has_both & (n_repeated >= 3)
    # So are the rows of an evaluation whose second half repeats its first.
    order = np.argsort(evaluations, kind="stable")
    starts = np.searchsorted(evaluations[order], evaluations[order])
    half = (n_rows[order] // 2).astype(np.int64)
    is_first_half, twins = np.zeros(len(rows), bool), rows.copy()
    is_first_half[order] = rows - starts < half
    twins[order] = order[np.where(rows - starts < half, rows + half, rows)]
    is_doubled = (count(contents != contents[twins]) == 0) & (n_rows % 2 == 0) & has_both & (n_repeated >= 3)
    return np.where(is_doubled, is_first_half, is_earlier & (is_stray | is_copied))


def land_marks(table: Table, mark: str, flags: Flags, columns: dict[str, pa.Array], scores: Scores) -> None:
    """`columns` are those of raw.samples."""
    if (rows := np.flatnonzero(flags & ~np.isnan(scores))).size:
        table.load.columns(
            "marked_samples",
            part_id=columns["part_id"].take(rows),
            question=columns["question"].take(rows),
            mark=mark,
            score=scores[rows],
            is_counted=columns["score"].take(rows).is_valid(),
        )
