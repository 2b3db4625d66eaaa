"""Tables of labels alone, keyed by run or by question, and lists of planned runs."""

import numpy as np
import pyarrow as pa

from evalhouse.errors import NotAResultError
from evalhouse.readers import cells
from evalhouse.readers.identity import name_run
from evalhouse.readers.roles import ALIASES, QUESTION_KINDS, plain_name
from evalhouse.readers.table.casting import ambiguous, could_be_verdicts, numbers_in
from evalhouse.readers.table.grid import Column, Indexes
from evalhouse.readers.table.table import Table


def read_run_labels(table: Table) -> str:
    runs, firsts = table.group(("run", "config", "seed"))
    planned = table.roles.get("planned_steps")
    labels = _labels(table, runs, "run", may_be_empty=planned is not None)
    steps = table.grid.parse(planned, cells.integer) if planned else []
    for row in firsts:
        run, config, seed = (table.roles[r].at(row) if r in table.roles else None for r in ("run", "config", "seed"))
        names = name_run(run, config, seed)
        if names["run"] is None:
            continue
        if planned:
            table.load.row("planned_runs", **names, planned_steps=steps[planned.codes[row]])
        for name, column in labels.items():
            table.load.row("run_labels", run=names["seeded_run"], label=name, value=column.at(row))
    return "planned-runs" if planned else "run-labels"


def read_question_labels(table: Table) -> str:
    questions, firsts = table.group(("benchmark", "question"))
    labels = _labels(table, questions, "question")
    if table.load.identifier.given.get("shape") != "labels":
        for column in labels.values():
            if could_be_verdicts(column) or _could_be_counts(column, labels):
                raise ambiguous(
                    "a column of verdicts or counts, or labels alone",
                    f"{column.header!r}, which could be either",
                    f"Pass --column correct={column.header}, --set shape=wide for a column of each model, "
                    "or --set shape=labels.",
                )

    firsts = firsts[[table.roles["question"].at(row) is not None for row in firsts]]

    def at_firsts(column: Column) -> pa.Array:
        return pa.array(column.values, pa.string()).take(column.codes[firsts])

    given, in_file = table.load.identifier.given.get("benchmark"), table.roles.get("benchmark")
    for name, column in labels.items():
        table.load.columns(
            "question_labels",
            benchmark=at_firsts(in_file) if in_file else given or table.file.stem,
            is_benchmark_guessed=not in_file and not given,
            question=at_firsts(table.roles["question"]),
            label=name,
            value=at_firsts(column),
        )
    return "question-labels"


def _could_be_counts(column: Column, beside: dict[str, Column]) -> bool:
    """Whether it stays between 0 and a column with a name for n."""
    n = next((beside[name] for name in ALIASES["n"] if name in beside), None)
    if n is None or n is column or plain_name(column.header) in QUESTION_KINDS:
        return False
    counts, sizes = numbers_in(column), numbers_in(n)
    if counts is None or sizes is None or np.nanmin(counts) < 0:
        return False
    return not (np.take(counts, column.codes) > np.take(sizes, n.codes)).any()


def _labels(table: Table, groups: Indexes, key: str, *, may_be_empty: bool = False) -> dict[str, Column]:
    """The other columns. All must be constant for their key, or the table is not one of labels."""
    labels = {}
    for name, column in table.others.items():
        if column.lengths is None and column.is_constant_within(groups):
            labels[name] = column
        elif key == "question" and could_be_verdicts(column):
            remedy = f"If it holds the verdicts, pass --column correct={column.header}."
            raise ambiguous("a column of verdicts", f"none by a known name, but {column.header!r}", remedy)
        elif column.lengths is None:
            raise NotAResultError(f"looked for verdicts, figures or labels; a column varies within a {key}")
    if not labels and not may_be_empty:
        raise NotAResultError(f"looked for verdicts, figures or labels beside the {key}")
    return labels
