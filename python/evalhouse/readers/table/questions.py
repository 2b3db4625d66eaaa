"""Tables with a row for each question or each sample: counts, samples and parallel lists."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from evalhouse.errors import BadFileError
from evalhouse.readers import cells
from evalhouse.readers.roles import plain_name
from evalhouse.readers.table import doubts
from evalhouse.readers.table.grid import Column, Indexes
from evalhouse.readers.table.table import Table

_NAMED_ID = re.compile(r"([A-Za-z][\w+-]*)/\d+")
_PER_SAMPLE: dict[str, tuple[str, Callable[[str], Any], pa.DataType]] = {
    "answer": ("answer", cells.brief_answer, pa.string()),
    "tokens": ("n_tokens", cells.integer, pa.int64()),
    "truncated": ("is_truncated", cells.score, pa.float64()),
}


def read_counts(table: Table) -> str:
    n = table.roles.get("n")
    table.load.columns(
        "question_counts",
        **_questions(table),
        n=table.grid.array(n, cells.integer, pa.int64()) if n else int(table.load.identifier.given["n_samples"]),
        correct=table.grid.array(table.roles["correct"], cells.integer, pa.int64()),
    )
    return "counts"


def read_samples(table: Table) -> str:
    doubts.refuse_counts_without_n(table)
    doubts.refuse_ids_of_samples(table)
    doubts.refuse_hidden_groups(table)
    sample = table.roles.get("sample")
    indexes = None if sample is None else _sample_indexes(table, sample)
    table.load.columns("samples", **_questions(table), sample_index=indexes, **_per_sample(table))
    return "samples"


def read_lists(table: Table) -> str:
    lengths = table.roles["correct"].lengths
    assert lengths is not None
    for role in _PER_SAMPLE.keys() & table.roles.keys():
        column = table.roles[role]
        if column.lengths is None:
            del table.roles[role]
        elif (uneven := np.flatnonzero(column.lengths != lengths)).size:
            row = int(uneven[0])
            expected = f"{lengths[row]} items in {column.header!r}, as in {table.roles['correct'].header!r}"
            raise BadFileError(expected, str(column.lengths[row]), location=table.grid.location(row))
    if not lengths.all():
        raise BadFileError("at least one verdict", "none", location=table.grid.location(int(lengths.argmin())))
    rows = np.repeat(np.arange(len(lengths)), lengths)
    questions = {name: values.take(rows) for name, values in _questions(table).items() if values is not None}
    indexes = np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]
    table.load.columns("samples", **questions, sample_index=indexes, **_per_sample(table))
    return "lists"


def _sample_indexes(table: Table, sample: Column) -> pa.Array:
    if all(value.isascii() and value.isdigit() and len(value) < 10 for value in sample.filled()):
        return table.grid.array(sample, int, pa.int64())
    return pa.array(sample.codes)


def _per_sample(table: Table) -> dict[str, pa.Array]:
    scores = table.grid.array(table.roles["correct"], cells.score, pa.float64())
    if max_score := table.load.identifier.given.get("max_score"):
        if (highest := pc.max(scores).as_py() or 0) > float(max_score) or float(max_score) <= 0:
            raise BadFileError(f"scores of at most {max_score}", str(highest), remedy="Correct max_score.")
        scores = pc.divide(scores, float(max_score))
    found = {"score": scores}
    for role, (name, parse, kind) in _PER_SAMPLE.items():
        if (column := table.roles.get(role)) and len(column.codes) == len(scores):
            if plain_name(column.header) == "finish_reason":
                parse, kind = cells.is_capped, pa.bool_()
            found[name] = table.grid.array(column, parse, kind)
    return found


def _questions(table: Table) -> dict[str, Any]:
    """Land the table's parts and labels. Returns the columns that say, for each row, which question it is."""
    grid = table.grid
    evaluations, firsts = table.evaluations
    ids, text = table.roles.get("question"), table.roles.get("text")
    doubts.refuse_stray_blanks(table)
    benchmark = _benchmark_in_ids(ids) if ids and "benchmark" not in table.roles else None
    if text is None and ids and any(value.count(" ") > 3 for value in ids.filled()):
        text = ids
    hashes = None if text is None else grid.parse(text, cells.text_hash)
    if ids is None and text is not None and hashes is not None:
        ids = Column.of(text.header, [h if h is None else cells.id_from_hash(h) for h in hashes], text.codes)
    said = {"benchmark": benchmark} if benchmark else {}
    part_ids = np.array(
        [table.load.part(**table.identify(row, **said), has_counts=True, has_ids=ids is not None) for row in firsts]
    )
    positions = _positions(evaluations)
    if ids is None or len(ids.values) > 1:
        table.take_run_labels(part_ids.tolist(), firsts)
    if ids is not None:
        _land_question_labels(table, ids, part_ids[evaluations])
    return {
        "part_id": pa.array(part_ids[evaluations]),
        "position": pa.array(positions),
        "question": pa.array(positions) if ids is None else pa.array(ids.values, pa.string()).take(ids.codes),
        "question_hash": None if text is None else pa.array(hashes, pa.int64()).take(text.codes),
    }


def _positions(groups: Indexes) -> Indexes:
    """Each row's place among the rows of its group."""
    sizes = np.bincount(groups)
    positions = np.empty(len(groups), np.int32)
    positions[np.argsort(groups, kind="stable")] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return positions


def _benchmark_in_ids(ids: Column) -> str | None:
    """`HumanEval`, when every id is like `HumanEval/0`."""
    names = set()
    for value in ids.filled():
        if not (found := _NAMED_ID.fullmatch(value)):
            return None
        names.add(found[1])
    return names.pop() if len(names) == 1 else None


def _land_question_labels(table: Table, ids: Column, part_ids: Indexes) -> None:
    if not table.others:
        return
    benchmarks, _ = table.group(["benchmark"])
    questions, firsts = table.grid.group(benchmarks, ids.codes)
    for name, column in table.others.items():
        if column.lengths is not None:
            continue
        rows = firsts if column.is_constant_within(questions) else table.grid.group(questions, column.codes)[1]
        # A label with a few slips is landed, and a finding names them. Any other column is about samples.
        if len(rows) - len(firsts) <= max(len(firsts) > 2, len(firsts) // 50):
            rows = rows[np.array([value is not None for value in column.values])[column.codes[rows]]]
            table.load.columns(
                "question_labels",
                part_id=part_ids[rows],
                question=pa.array(ids.values, pa.string()).take(ids.codes[rows]),
                label=name,
                value=pa.array(column.values, pa.string()).take(column.codes[rows]),
            )
