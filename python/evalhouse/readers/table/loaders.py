"""Loads a CSV, JSON or Parquet file into a grid, leaving its transcripts behind."""

import ast
import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.readers import limits
from evalhouse.readers.metrics import parse_metric
from evalhouse.readers.roles import IDENTITY, KNOWN_NAMES, TRANSCRIPTS, plain_name
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table.grid import Column, Grid, as_text

_HEADER_SEARCH_LINES = 30
_RECORDS_PER_CHUNK = 2_000
# Numbers stay as they were written, so that the question 1.10 is not 1.1.
_AS_WRITTEN = json.JSONDecoder(parse_float=str, parse_constant=str)


def _loads_as_written(data: bytes) -> Any:
    return _AS_WRITTEN.decode(data.decode())


def load_grid(file: SourceFile, wanted: set[str] | None = None) -> Grid:
    """With `wanted`, only those columns are kept."""
    grid = _load(file)
    if wanted is not None:
        grid.columns = {name: column for name, column in grid.columns.items() if name in map(plain_name, wanted)}
    return grid


def _load(file: SourceFile) -> Grid:
    if file.kind == "csv":
        return _load_csv(file)
    if file.kind == "parquet":
        return _load_parquet(file)
    if file.kind == "jsonl":
        return from_records(file, file.records(_loads_as_written), "line")
    if file.kind == "json":
        return from_records(file, enumerate(_rows_of(file.parsed(_loads_as_written)), 1), "row")
    raise NotAResultError("looked for a table")


def _is_asked_for(file: SourceFile, name: str) -> bool:
    return name in KNOWN_NAMES or name in map(plain_name, file.options.column.values())


def _is_transcript(file: SourceFile, header: str) -> bool:
    name = plain_name(header)
    return name.rpartition(".")[2] in TRANSCRIPTS and not _is_asked_for(file, name)


def _is_prose(file: SourceFile, header: str, values: Iterable[str | None]) -> bool:
    is_long = any(value and len(value) > limits.MAX_LABEL_CHARACTERS for value in values)
    return is_long and not _is_asked_for(file, plain_name(header))


def _grid(columns: Iterable[Column], numbers: Any, unit: str) -> Grid:
    named: dict[str, Column] = {}
    for column in columns:
        name = plain_name(column.header)
        if name in named:
            raise BadFileError(
                "each column once",
                f"{named[name].header!r} and {column.header!r}",
                rule="unambiguous_column",
                remedy="Rename or remove one of them.",
            )
        if name:
            named[name] = column
    return Grid(named, np.asarray(numbers), unit)


def _load_csv(file: SourceFile) -> Grid:
    text = io.StringIO(file.text())
    lines = [line[:50_000] for line in islice(text, _HEADER_SEARCH_LINES)]
    # The header is the line that, split at one of the separators, has the most names that mean something.
    candidates = [
        (
            sum(_is_asked_for(file, plain_name(cell)) or parse_metric(cell).is_rate for cell in cells),
            len(cells) > 1,
            -at,
            separator,
            cells,
        )
        for separator in ",;\t|"
        for at, cells in enumerate(next(csv.reader([line], delimiter=separator), []) for line in lines)
    ]
    n_known, _, at, separator, headers = max(candidates)
    if not n_known:
        raise NotAResultError(f"looked for a header with known column names, found {lines[0][:80].strip()!r}")
    text.seek(0)
    n_above = sum(1 for _ in islice(text, 1 - at))
    body = text.read().encode()
    names = [str(i) for i in range(len(headers))]
    ragged: list[Any] = []

    def note(row: Any) -> str:
        is_empty = not row.text.strip(f"{separator} \t")
        ragged.extend([] if is_empty else [row])
        return "skip" if is_empty else "error"

    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(body or b"\n"),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**26),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=note,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        if not ragged:
            raise
        row = ragged[0]
        observed = f"{row.actual_columns} in {row.text[:60]!r}"
        raise BadFileError(f"{len(names)} cells", observed, location=f"row {n_above + row.number}") from None
    columns = [
        _from_arrow(header, table[name])
        for header, name in zip(headers, names, strict=True)
        if not _is_transcript(file, header)
    ]
    is_filled = np.zeros(table.num_rows, bool)
    for column in columns:
        is_filled |= np.array([value is not None for value in column.values], bool)[column.codes]
    rows = np.flatnonzero(is_filled)
    if len(rows) < table.num_rows:
        columns = [column.take(rows) for column in columns]
    kept = (_with_lists(column) for column in columns)
    return _grid((c for c in kept if not _is_prose(file, c.header, c.values)), rows + n_above + 1, "row")


def _with_lists(column: Column) -> Column:
    """A column whose cells are lists written out, such as `[1, 0]` or `[True, False]`, as lists."""
    filled = column.filled()
    if not filled or not all(value[0] == "[" and value[-1] == "]" for value in filled):
        return column
    try:
        lists = [literal_list(value or "[]") for value in column.values]
    except (ValueError, SyntaxError):
        return column
    builder = _ColumnBuilder(0)
    builder.extend([lists[code] for code in column.codes])
    return builder.column(column.header)


def literal_list(text: str) -> list[Any]:
    try:
        return list(_AS_WRITTEN.decode(text))
    except json.JSONDecodeError:
        return list(ast.literal_eval(text))


def _load_parquet(file: SourceFile) -> Grid:
    parquet = file.parquet()
    headers = [name for name in parquet.schema_arrow.names if not _is_transcript(file, name)]
    # One column at a time, so that only its distinct values are held beside the next.
    columns = (
        _from_arrow(name, values)
        for header in headers
        if not header.startswith("__index_level")
        for flat in [parquet.read([header]).flatten()]
        for name, values in zip(flat.column_names, flat.columns, strict=True)
        if not _is_transcript(file, name) and _is_flat(values.type)
    )
    kept = [column for column in columns if not _is_prose(file, column.header, column.values)]
    return _grid(kept, np.arange(1, parquet.metadata.num_rows + 1), "row")


def _is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def _is_flat(kind: pa.DataType) -> bool:
    return not pa.types.is_nested(kind.value_type if _is_list(kind) else kind)


def _from_arrow(header: str, values: pa.ChunkedArray) -> Column:
    lengths = None
    if _is_list(values.type):
        lengths = pc.list_value_length(values).fill_null(0).to_numpy()
        values = pc.list_flatten(values)
    if pa.types.is_dictionary(values.type):
        values = values.cast(values.type.value_type)
    if pa.types.is_null(values.type) or values.type in (pa.float16(), pa.float32()):
        values = values.cast(pa.string())
    encoded = values.dictionary_encode(null_encoding="encode").combine_chunks()
    texts = [as_text(value) for value in encoded.dictionary.to_pylist()]
    return Column.of(header, texts, encoded.indices.to_numpy(), lengths)


def _rows_of(document: Any) -> list[dict[str, Any]]:
    """The rows of a JSON array, or of the one array that an object holds beside facts about all of them."""
    shared: dict[str, Any] = {}
    if isinstance(document, dict):
        arrays = [
            value for value in document.values() if isinstance(value, list) and value and isinstance(value[0], dict)
        ]
        shared = {key: value for key, value in document.items() if plain_name(key) in IDENTITY}
        document = arrays[0] if len(arrays) == 1 else None
    if not isinstance(document, list) or not document or not isinstance(document[0], dict):
        raise NotAResultError("looked for an array of objects, or the layout of a known format")
    return [{**shared, **row} for row in document] if shared else document


class _ColumnBuilder:
    def __init__(self, n_rows_before: int) -> None:
        self.distinct: dict[str | None, int] = {}
        self._codes: list[Any] = []
        self._lengths: list[Any] = []
        self._has_lists = False
        self.extend([None] * n_rows_before)

    def extend(self, cells: list[Any]) -> None:
        if list in set(map(type, cells)):
            self._has_lists = True
            lists = [cell if isinstance(cell, list) else [] if cell is None else [cell] for cell in cells]
            self._lengths.append(np.fromiter(map(len, lists), np.int32))
            cells = list(chain.from_iterable(lists))
        else:
            self._lengths.append(np.fromiter((cell is not None for cell in cells), np.int32))
            cells = [cell for cell in cells if cell is not None]
        code_of = self.distinct
        self._codes.append(np.array([code_of.setdefault(as_text(cell), len(code_of)) for cell in cells], np.int32))

    def column(self, header: str) -> Column:
        codes, lengths = np.concatenate(self._codes), np.concatenate(self._lengths)
        if self._has_lists:
            return Column(header, list(self.distinct), codes, lengths)
        if not lengths.all():
            spread = np.full(len(lengths), self.distinct.setdefault(None, len(self.distinct)), np.int32)
            spread[lengths == 1] = codes
            codes = spread
        return Column(header, list(self.distinct), codes)


def _flatten(record: dict[str, Any]) -> dict[str, Any]:
    """`{"a": {"b": 1}}` as `{"a.b": 1}`, one level deep."""
    if dict not in map(type, record.values()):
        return record
    flat = {key: value for key, value in record.items() if not isinstance(value, dict)}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update({f"{key}.{inner}": cell for inner, cell in value.items()})
    return flat


def from_records(file: SourceFile, records: Iterator[tuple[int, Any]], unit: str) -> Grid:
    builders: dict[str, _ColumnBuilder] = {}
    dropped: set[str] = set()
    numbers: list[int] = []
    while chunk := [(number, _flatten(record)) for number, record in islice(records, _RECORDS_PER_CHUNK)]:
        for header in dict.fromkeys(chain.from_iterable(record for _, record in chunk)):
            if header not in builders and header not in dropped and not _is_transcript(file, header):
                if len(builders) == limits.MAX_COLUMNS:
                    raise limits.past_limit("columns", limits.MAX_COLUMNS, "more")
                builders[header] = _ColumnBuilder(len(numbers))
        for header, builder in list(builders.items()):
            n_distinct = len(builder.distinct)
            builder.extend([record.get(header) for _, record in chunk])
            if _is_prose(file, header, islice(reversed(builder.distinct), len(builder.distinct) - n_distinct)):
                dropped.add(header)
                del builders[header]
        numbers.extend(number for number, _ in chunk)
    return _grid((builder.column(header) for header, builder in builders.items()), numbers, unit)
