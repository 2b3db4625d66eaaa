"""Loads a file of any kind into a grid, leaving its transcripts and per-token lists behind."""

from collections.abc import Callable, Collection

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from evalhouse.errors import NotAResultError
from evalhouse.readers.roles import plain_name
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table import columns, json_tables, spreadsheets
from evalhouse.readers.table.grid import Grid
from evalhouse.readers.table.lists import unused_lists

_ROWS_SAMPLED = 16


def load_grid(file: SourceFile, wanted: Collection[str] | None = None) -> Grid:
    """With `wanted`, only those columns are kept."""
    names = None if wanted is None else set(map(plain_name, wanted))

    def is_wanted(header: str) -> bool:
        return names is None or plain_name(header) in names

    if file.kind == "jsonl":
        return json_tables.load_jsonl(file, is_wanted)
    if file.kind == "json":
        return json_tables.load_json(file, is_wanted)
    if file.kind == "parquet":
        return _load_parquet(file, is_wanted)
    if file.kind not in ("csv", "xlsx"):
        raise NotAResultError("looked for a table")
    grid = spreadsheets.load_csv(file) if file.kind == "csv" else spreadsheets.load_workbook(file)
    grid.columns = {name: column for name, column in grid.columns.items() if is_wanted(name)}
    return grid


def _load_parquet(file: SourceFile, is_wanted: Callable[[str], bool]) -> Grid:
    parquet = file.parquet()
    left_out = [name for name in parquet.schema_arrow.names if columns.is_transcript(file, name)]
    kinds = {
        field.name: field.type
        for top in parquet.schema_arrow
        if top.name not in left_out and not top.name.startswith("__index_level")
        for field in top.flatten()
        if is_wanted(field.name) and not columns.is_transcript(file, field.name) and columns.is_flat(field.type)
    }
    unused = unused_lists(file, {name: _first_list(parquet, name, kind) for name, kind in kinds.items()})
    # One column at a time, so that only its distinct values are held beside the next.
    found = (
        columns.from_arrow(name, values)
        for header in kinds
        if header not in unused
        for flat in [parquet.read([header]).flatten()]
        for name, values in zip(flat.column_names, flat.columns, strict=True)
    )
    kept = [column for column in found if not columns.is_prose(file, column.header, column.values)]
    return columns.grid_of(kept, np.arange(1, parquet.metadata.num_rows + 1), "row", left_out)


def _first_list(parquet: pq.ParquetFile, name: str, kind: pa.DataType) -> list[object] | None:
    """One of the first cells of a column of lists; None for any other column."""
    if not pa.types.is_nested(kind) or not parquet.metadata.num_rows:
        return None
    first = pa.table(next(parquet.iter_batches(_ROWS_SAMPLED, columns=[name]))).flatten()
    return next(filter(None, first.column(0).to_pylist()), [])
