"""Loads a file of any kind into a grid, leaving its transcripts behind."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.readers import cells, limits
from evalhouse.readers.metrics import parse_metric
from evalhouse.readers.roles import ALIASES, IDENTITY, OUTCOMES, plain_name
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table import columns, spreadsheets
from evalhouse.readers.table.grid import Grid

_RECORDS_PER_CHUNK = 500


def load_grid(file: SourceFile, wanted: set[str] | None = None) -> Grid:
    """With `wanted`, only those columns are kept."""
    grid = _load(file)
    if wanted is not None:
        grid.columns = {name: column for name, column in grid.columns.items() if name in map(plain_name, wanted)}
    return grid


def _load(file: SourceFile) -> Grid:
    if file.kind == "csv":
        return spreadsheets.load_csv(file)
    if file.kind == "xlsx":
        return spreadsheets.load_workbook(file)
    if file.kind == "parquet":
        return _load_parquet(file)
    if file.kind == "jsonl":
        return _from_records(file, file.records(columns.loads_as_written), "line")
    if file.kind == "json":
        return _from_records(file, enumerate(_rows_of(file, file.parsed(columns.loads_as_written)), 1), "row")
    raise NotAResultError("looked for a table")


def _load_parquet(file: SourceFile) -> Grid:
    parquet = file.parquet()
    left_out = [name for name in parquet.schema_arrow.names if columns.is_transcript(file, name)]
    # One column at a time, so that only its distinct values are held beside the next.
    found = (
        columns.from_arrow(name, values)
        for header in parquet.schema_arrow.names
        if header not in left_out and not header.startswith("__index_level")
        for flat in [parquet.read([header]).flatten()]
        for name, values in zip(flat.column_names, flat.columns, strict=True)
        if not columns.is_transcript(file, name) and columns.is_flat(values.type)
    )
    kept = [column for column in found if not columns.is_prose(file, column.header, column.values)]
    return columns.grid_of(kept, np.arange(1, parquet.metadata.num_rows + 1), "row", left_out)


def _rows_of(file: SourceFile, document: Any) -> list[dict[str, Any]]:
    """The rows of a JSON array, of an object of columns, or of the one array that an object holds."""
    if isinstance(document, dict):
        document = _rows_of_columns(file, document) or _rows_of_member(file, document)
    if not isinstance(document, list) or not document or not isinstance(document[0], dict):
        raise NotAResultError("looked for an array of objects, or the layout of a known format")
    for number, row in enumerate(document, 1):
        if not isinstance(row, dict):
            raise BadFileError("a JSON object", repr(row)[:40], location=f"row {number}")
    return document


def _rows_of_member(file: SourceFile, document: dict[str, Any]) -> list[Any]:
    """What the object says of the identity holds for each row."""
    arrays = [value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
    # Many objects hold an array, such as a tokenizer's. Only one that names its results is a table.
    results = {*ALIASES["correct"], *OUTCOMES, "metric", *map(plain_name, file.options.column.values())}
    if len(arrays) != 1 or not any(
        plain_name(key) in results or parse_metric(key).metric != key for key in arrays[0][0]
    ):
        return []
    shared = {key: value for key, value in document.items() if any(plain_name(key) in ALIASES[r] for r in IDENTITY)}
    shared = {key: value for key, value in shared.items() if not isinstance(value, list | dict)}
    return [shared | row if isinstance(row, dict) else row for row in arrays[0]]


def _rows_of_columns(file: SourceFile, document: dict[str, Any]) -> list[dict[str, Any]]:
    """What pandas writes by default, `{column: {row: value}}`, and `{column: [values]}`."""
    values = list(document.values())
    if sum(columns.is_asked_for(file, plain_name(key)) for key in document) < 2:
        return []
    if all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        values = [[value[row] for row in values[0]] for value in values]
    if not all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return []
    return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]


def _flatten(record: dict[str, Any]) -> dict[str, Any]:
    """`{"a": {"b": 1}}` as `{"a.b": 1}`, one level deep."""
    if dict not in map(type, record.values()):
        return record
    flat = {key: value for key, value in record.items() if not isinstance(value, dict)}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update({f"{key}.{inner}": cell for inner, cell in value.items()})
    return flat


def _from_records(file: SourceFile, records: Iterator[tuple[int, Any]], unit: str) -> Grid:
    builders: dict[str, columns.ColumnBuilder] = {}
    left_out: dict[str, None] = {}
    numbers: list[int] = []
    answers = {plain_name(file.options.column.get("answer", "")), *ALIASES["answer"]}
    while chunk := [(number, _flatten(record)) for number, record in islice(records, _RECORDS_PER_CHUNK)]:
        for header in dict.fromkeys(chain.from_iterable(record for _, record in chunk)):
            if columns.is_transcript(file, header):
                left_out[header] = None
            elif header not in builders and header not in left_out:
                if len(builders) == limits.MAX_COLUMNS:
                    raise limits.past_limit("columns", limits.MAX_COLUMNS, "more")
                builders[header] = columns.ColumnBuilder(len(numbers))
        for header, builder in list(builders.items()):
            n_distinct, values = len(builder.distinct), [record.get(header) for _, record in chunk]
            if plain_name(header) in answers:
                values = [cells.brief_answer(value) if isinstance(value, str) else value for value in values]
            builder.extend(values)
            if columns.is_prose(file, header, islice(reversed(builder.distinct), len(builder.distinct) - n_distinct)):
                left_out[header] = None
                del builders[header]
        numbers.extend(number for number, _ in chunk)
    return columns.grid_of((builder.column(header) for header, builder in builders.items()), numbers, unit, left_out)
