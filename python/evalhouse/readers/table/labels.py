"""Tables of labels alone, keyed by run or by question, and lists of planned runs."""

import pyarrow as pa

from evalhouse.errors import NotAResultError
from evalhouse.readers import cells
from evalhouse.readers.identity import name_run
from evalhouse.readers.table.casting import ambiguous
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
        if planned and names["run"] is not None:
            table.load.row("planned_runs", **names, planned_steps=steps[planned.codes[row]])
        for name, column in labels.items():
            table.load.row("run_labels", run=names["seeded_run"], label=name, value=column.at(row))
    return "planned-runs" if planned else "run-labels"


def read_question_labels(table: Table) -> str:
    questions, firsts = table.group(("benchmark", "question"))
    labels = _labels(table, questions, "question")
    if table.load.identifier.given.get("shape") != "labels":
        for column in labels.values():
            if _could_be_verdicts(column):
                raise ambiguous(
                    "a column of verdicts, or labels alone",
                    f"{column.header!r}, which could be either",
                    f"Pass --column correct={column.header}, or --set shape=labels.",
                )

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


def _could_be_verdicts(column: Column) -> bool:
    filled = column.filled()
    return bool(filled) and all(cells.is_verdict_word(v) or v in ("0", "1", "0.0", "1.0") for v in filled)


def _labels(table: Table, groups: Indexes, key: str, *, may_be_empty: bool = False) -> dict[str, Column]:
    """The other columns. All must be constant for their key, or the table is not one of labels."""
    labels = {}
    for name, column in table.others.items():
        if column.lengths is None and column.is_constant_within(groups):
            labels[name] = column
        elif key == "question" and _could_be_verdicts(column):
            remedy = f"If it holds the verdicts, pass --column correct={column.header}."
            raise ambiguous("a column of verdicts", f"none by a known name, but {column.header!r}", remedy)
        elif column.lengths is None:
            raise NotAResultError(f"looked for verdicts, figures or labels; {column.header!r} varies within a {key}")
    if not labels and not may_be_empty:
        raise NotAResultError(f"looked for verdicts, figures or labels beside the {key}")
    return labels
