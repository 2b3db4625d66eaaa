"""Picks columns out of a plain table by their usual names."""

import pyarrow as pa

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.grid import Column, Grid
from evalhouse.settings.roles import ALIASES, plain_name

IDS = ("prompt_id", "id", *ALIASES["question"][1:])
# In a table of prompts, `id` and `idx` may be mere row numbers, so they are tried last.
PROMPTS = (*(name for name in IDS if name not in ("id", "idx")), "prompt", "question", "id", "idx")


def first_of(grid: Grid, *names: str) -> Column | None:
    return next((grid.columns[n] for n in names if n in grid.columns and grid.columns[n].lengths is None), None)


def asked_or_first_of(file: SourceFile, grid: Grid, role: str, *names: str) -> Column | None:
    """The column that --column gives for the role, where it gives one."""
    asked = file.options.column.get(role)
    return first_of(grid, *names) if asked is None else required(grid, first_of(grid, plain_name(asked)), repr(asked))


def required(grid: Grid, column: Column | None, what: str) -> Column:
    """The column, which must be there and have no blank."""
    if column is None:
        raise BadFileError(f"a column for {what}", ", ".join(grid.headers))
    if None in column.values:
        row = int((column.codes == column.values.index(None)).argmax())
        raise BadFileError(f"a value in column {column.header!r}", "a blank", location=grid.location(row))
    return column


def texts(column: Column | None) -> pa.Array | None:
    return column and column.texts()


def numbers(grid: Grid, column: Column | None) -> pa.Array | None:
    return column and grid.array(column, cells.number, pa.float64())


def without_level_zero(level: Column) -> Column:
    """The level 0 means that a problem has none."""
    return Column.of(level.header, [None if value == "0" else value for value in level.values], level.codes)


def has_verdicts(file: SourceFile, grid: Grid) -> bool:
    return "correct" in file.options.column or not grid.columns.keys().isdisjoint(ALIASES["correct"])
