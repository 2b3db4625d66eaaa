"""Makes the columns of a grid, from Arrow arrays or Python values, and says which to leave behind."""

import ast
import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from evalhouse.errors import BadFileError
from evalhouse.readers import limits
from evalhouse.readers.partial_json import as_written
from evalhouse.readers.roles import KNOWN_NAMES, TRANSCRIPTS, plain_name
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table.grid import Column, Grid, as_text
from evalhouse.readers.table.lists import unused_lists


def is_asked_for(file: SourceFile, name: str) -> bool:
    return name in KNOWN_NAMES or name in map(plain_name, file.options.column.values())


def is_transcript(file: SourceFile, header: str) -> bool:
    name = plain_name(header)
    return name.rpartition(".")[2] in TRANSCRIPTS and not is_asked_for(file, name)


def is_prose(file: SourceFile, header: str, values: Iterable[str | None]) -> bool:
    is_long = any(value and len(value) > limits.MAX_LABEL_CHARACTERS for value in values)
    return is_long and not is_asked_for(file, plain_name(header))


def grid_of(columns: Iterable[Column], numbers: Any, unit: str, left_out: Iterable[str] = ()) -> Grid:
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
    return Grid(named, np.asarray(numbers), unit, list(left_out))


def with_lists(file: SourceFile, found: list[Column]) -> list[Column]:
    """The columns, with cells such as `[1, 0]` or `[True, False]` as lists, less those whose lists are unused."""
    firsts = {column.header: _first_list(column) for column in found}
    unused = unused_lists(file, firsts)
    return [c if firsts[c.header] is None else _as_lists(c) for c in found if c.header not in unused]


def _first_list(column: Column) -> list[Any] | None:
    filled = column.filled()
    if not filled or not all(value[0] == "[" and value[-1] == "]" for value in filled):
        return None
    try:
        return next(filter(None, map(_literal_list, filled)), [])
    except (ValueError, SyntaxError):
        return None


def _as_lists(column: Column) -> Column:
    try:
        lists = [_literal_list(value or "[]") for value in column.values]
    except (ValueError, SyntaxError):
        return column
    builder = ColumnBuilder(0)
    builder.extend([lists[code] for code in column.codes])
    return builder.column(column.header)


def _literal_list(text: str) -> list[Any]:
    try:
        return list(as_written(text.encode()))
    except json.JSONDecodeError:
        return list(ast.literal_eval(text))


def _is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def is_flat(kind: pa.DataType) -> bool:
    return not pa.types.is_nested(kind.value_type if _is_list(kind) else kind)


def from_arrow(header: str, values: pa.ChunkedArray) -> Column:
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


class ColumnBuilder:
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
