"""Makes the columns of a grid, from Arrow arrays or Python values, and says which to leave behind."""

import ast
import json
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from evalhouse.errors import ambiguous
from evalhouse.ingest.readers import limits
from evalhouse.ingest.readers.partial_json import as_written
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.grid import Column, Grid, as_text
from evalhouse.ingest.readers.table.lists import unused_lists
from evalhouse.settings.roles import ALIASES, KNOWN_NAMES, TRANSCRIPTS, is_setting, plain_name

_ERROR = re.compile(r"(.*\.)?(error|exception)(_message|_msg|\..*)?")
_ERRORED_STATUS = re.compile(r"(\w+[_ ])?(error(ed)?|exception)|crashed|rate.?limit(ed)?", re.IGNORECASE)
# Errors of the model's service. Others, such as a failing test's, just mean a wrong answer.
_SERVICE_ERROR = re.compile(r"rate.?limit|\b(429|50[0234])\b|quota|overloaded|connection|\bAPI", re.IGNORECASE)
_TEXT_NAMES = frozenset({"question", *ALIASES["text"]})


def asked_names(file: SourceFile) -> set[str]:
    """The plain names of the columns to which --column gives a role."""
    return {plain_name(name) for names in file.options.column.values() for name in (names, *names.split(","))}


def is_asked_for(file: SourceFile, name: str) -> bool:
    return name in KNOWN_NAMES or (bool(file.options.column) and name in asked_names(file))


def is_transcript(file: SourceFile, header: str) -> bool:
    name = plain_name(header)
    return name.rpartition(".")[2] in TRANSCRIPTS and not is_asked_for(file, name)


def is_error(file: SourceFile, header: str) -> bool:
    return bool(_ERROR.fullmatch(name := plain_name(header))) and not is_asked_for(file, name)


def brief_error(error: object) -> str | None:
    """All that is kept of an error: whether it is a service's."""
    return None if not error else "service" if _SERVICE_ERROR.search(str(error)[-2000:]) else "other"


def is_prose(file: SourceFile, header: str, values: Iterable[str | None]) -> bool:
    is_long = any(value and len(value) > limits.MAX_LABEL_CHARACTERS for value in values)
    name = plain_name(header)
    return is_long and not is_asked_for(file, name) and not is_setting(name) and not is_error(file, header)


def may_hold_messages(file: SourceFile, header: str) -> bool:
    name = plain_name(header)
    return name in _TEXT_NAMES or name == plain_name(file.options.column.get("text", ""))


def text_of_messages(cell: Any) -> Any:
    """The words of a prompt that is a list of chat messages, less the system's. Any other cell stays as it is."""
    if not isinstance(cell, list) or not cell or not all(isinstance(item, dict) for item in cell):
        return cell
    contents = (item.get("content") or item.get("text") for item in cell if item.get("role") != "system")
    return " ".join(text for text in map(text_of_messages, contents) if isinstance(text, str))


def grid_of(file: SourceFile, columns: Iterable[Column], numbers: Any, unit: str, headers: Iterable[str]) -> Grid:
    """`headers` are those of all the file's columns, loaded or not."""
    grid = Grid({}, np.asarray(numbers), unit)
    for column in columns:
        name = plain_name(column.header)
        if name in grid.columns:
            raise ambiguous(
                "each column once",
                f"{grid.columns[name].header!r} and {column.header!r}",
                "Rename or remove one of them.",
            )
        if is_error(file, name):
            _note_errors(grid, column, [text == "service" or brief_error(text) == "service" for text in column.values])
        elif name.rpartition(".")[2] == "status" and not is_asked_for(file, name):
            _note_errors(grid, column, [bool(_ERRORED_STATUS.fullmatch(text or "")) for text in column.values])
        elif name:
            grid.columns[name] = column
    loaded = {"", *grid.columns}
    grid.left_out = [header.strip() for header in headers if plain_name(header) not in loaded]
    grid.transcripts = [header for header in grid.left_out if is_transcript(file, header)]
    return grid


def _note_errors(grid: Grid, column: Column, is_errored: list[bool]) -> None:
    if any(is_errored) and column.lengths is None:
        flags = np.array(is_errored)[column.codes]
        grid.errored = flags if grid.errored is None else grid.errored | flags


def with_lists(file: SourceFile, found: list[Column]) -> list[Column]:
    """The columns, with cells such as `[1, 0]` or `[True, False]` as lists, less those whose lists are unused."""
    found = [_as_text(column) if may_hold_messages(file, column.header) else column for column in found]
    firsts = {column.header: _first_list(column) for column in found}
    unused = unused_lists(file, firsts)
    return [c if firsts[c.header] is None else _as_lists(c) for c in found if c.header not in unused]


def _as_text(column: Column) -> Column:
    if not all(text.startswith("[{") for text in column.filled()):
        return column
    try:
        texts = [text and as_text(text_of_messages(_literal_list(text))) for text in column.values]
    except ValueError, SyntaxError:
        return column
    return Column.of(column.header, texts, column.codes)


def _first_list(column: Column) -> list[Any] | None:
    filled = column.filled()
    if not filled or not all(value[0] == "[" and value[-1] == "]" for value in filled):
        return None
    try:
        return next(filter(None, map(_literal_list, filled)), [])
    except ValueError, SyntaxError:
        return None


def _as_lists(column: Column) -> Column:
    try:
        lists = [_literal_list(value or "[]") for value in column.values]
    except ValueError, SyntaxError:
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
