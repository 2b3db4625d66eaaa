"""Typed columns of a grid, and the checkpoints that its rows name."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.icl import checkpoints
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.table.grid import Grid, Indexes

# Nothing is trained on this many billions of tokens, so such a number is a count.
_MOST_BILLIONS = 100_000


def values(grid: Grid, name: str, parse: Callable[[str], Any], kind: pa.DataType, *, may_be_blank: bool = False) -> Any:
    column = grid.columns.get(name)
    if column is None or column.lengths is not None:
        raise BadFileError(f"a column {name!r} of single values", ", ".join(grid.columns))
    array = grid.array(column, parse, kind)
    if array.null_count and not may_be_blank:
        row = array.is_null().index(True).as_py()
        raise BadFileError(f"a value in column {column.header!r}", "a blank", location=grid.location(row))
    return array


def texts(grid: Grid, name: str, parse: Callable[[str], str] = str) -> Any:
    return values(grid, name, parse, pa.string())


def integers(grid: Grid, name: str) -> Any:
    return values(grid, name, cells.integer, pa.int64())


def group(grid: Grid, *names: str) -> tuple[Indexes, Indexes]:
    """Each row's group, and each group's first row, by those of the columns that the grid has."""
    return grid.group(*(grid.columns[name].codes for name in names if name in grid.columns))


def token_parser(grid: Grid, *, in_billions: bool) -> Callable[[str], dict[str, Any]]:
    """Reads the column `tokens` in the table's usual unit, unless its numbers can only be in the other."""
    column = grid.columns["tokens"]
    if in_billions:
        numbers = grid.parse(column, lambda text: cells.number(text.rstrip("MB")))
        in_billions = not any(number >= _MOST_BILLIONS for number in numbers if number)
    else:
        in_billions = any(float(text) % 1 for text in column.filled() if text.replace(".", "", 1).isdecimal())
    return lambda text: checkpoints.parse_tokens(text, in_billions=in_billions)


def said_in(grid: Grid, rows: Indexes, *, in_billions: bool) -> list[dict[str, Any]]:
    """What these rows say of their checkpoints."""
    said: list[dict[str, Any]] = [{} for _ in rows]
    for name in grid.columns.keys() & {"arm", "size", "round", "tokens"}:
        column = grid.columns[name]
        parse = token_parser(grid, in_billions=in_billions) if name == "tokens" else str
        parsed = grid.parse(column, cells.integer if name == "round" else parse)
        for fields, code in zip(said, column.codes[rows], strict=True):
            if parsed[code] is not None:
                fields |= parsed[code] if name == "tokens" else {name: parsed[code]}
    return said


def add_checkpoints(grid: Grid, load: Load, kind: str, fallbacks: dict[str, dict[str, Any]]) -> Indexes:
    """Land the checkpoints that a table names. Returns each row's checkpoint_id."""
    groups, firsts = group(grid, "arm", "size", "tokens", "round")
    for number, said in enumerate(said_in(grid, firsts, in_billions=kind == "figures")):
        load.row(
            "icl_checkpoints",
            checkpoint_id=checkpoints.first_id(load) + number,
            kind=kind,
            location=grid.location(int(firsts[number])),
            **checkpoints.merged(load, said, fallbacks),
        )
    return groups.astype(np.int64) + checkpoints.first_id(load)
