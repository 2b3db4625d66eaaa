"""A table in memory. Each column keeps its distinct values once, so parsing never loops over rows."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers.cells import composed

type Indexes = NDArray[np.integer[Any]]


def as_text(value: object) -> str | None:
    """A stored value as the text that a person would have written; None for a blank."""
    if isinstance(value, str):
        return composed(value.strip()) or None
    if value is None or isinstance(value, list | dict | bytes):
        return None
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    return str(value)


@dataclass
class Column:
    header: str
    # Distinct; None is a blank.
    values: list[str | None]
    codes: Indexes
    # For a column of lists: the length of each row's list. `codes` then runs over the items.
    lengths: Indexes | None = None

    @classmethod
    def of(cls, header: str, values: Sequence[str | None], codes: Indexes, lengths: Indexes | None = None) -> Column:
        """A column from values that need not be distinct."""
        distinct: dict[str | None, int] = {}
        recoded = np.array([distinct.setdefault(value, len(distinct)) for value in values], np.int32)
        return cls(header, list(distinct), codes if len(distinct) == len(values) else recoded[codes], lengths)

    def at(self, row: int) -> str | None:
        return self.values[int(self.codes[row])]

    def texts(self, rows: Indexes | slice = slice(None)) -> pa.Array:
        return pa.array(self.values, pa.string()).take(self.codes[rows])

    def take(self, rows: Indexes) -> Column:
        """Some rows of a column that holds no lists."""
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Column(self.header, [self.values[code] for code in used], codes)

    def in_one_spelling(self) -> Column:
        """With short values that differ only in letter case or width spelled as most rows spell them."""
        keys = [
            unicodedata.normalize("NFKC", text).casefold() if text and len(text) < 40 else text for text in self.values
        ]
        if len(set(keys)) == len(keys):
            return self
        counts = np.bincount(self.codes, minlength=len(keys))
        usual = {keys[code]: self.values[code] for code in np.argsort(counts, kind="stable")}
        return Column.of(self.header, [usual[key] for key in keys], self.codes, self.lengths)

    def filled(self) -> list[str]:
        return [value for value in self.values if value is not None]

    def is_constant_within(self, groups: Indexes) -> bool:
        seen = np.zeros(int(groups.max()) + 1, self.codes.dtype)
        seen[groups] = self.codes
        return bool((seen[groups] == self.codes).all())


@dataclass
class Grid:
    # By plain name.
    columns: dict[str, Column]
    # The line or row of the file that each row came from.
    numbers: Indexes
    unit: str = "row"
    # The headers of the columns that were taken for transcripts.
    transcripts: list[str] = field(default_factory=list)
    # Those of all the columns that were not loaded.
    left_out: list[str] = field(default_factory=list)
    # For each row, whether its status or its error says that the attempt broke down.
    errored: NDArray[np.bool_] | None = None

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns.values()]

    def location(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}"

    def parse(self, column: Column, parse: Callable[[str], Any]) -> list[Any]:
        """The column's distinct values, parsed. A failure names the first row that has the value."""
        parsed = []
        for code, text in enumerate(column.values):
            try:
                parsed.append(None if text is None else parse(text))
            except ValueError as error:
                row = int(np.argmax(column.codes == code))
                if column.lengths is not None:
                    row = int(np.searchsorted(np.cumsum(column.lengths), row, "right"))
                expected = f"{error} in column {column.header!r}"
                raise BadFileError(expected, repr(str(text)[:60]), location=self.location(row)) from None
        return parsed

    def array(self, column: Column, parse: Callable[[str], Any], kind: pa.DataType) -> pa.Array:
        return pa.array(self.parse(column, parse), kind).take(column.codes)

    @staticmethod
    def positions(groups: Indexes) -> Indexes:
        """Each row's place among the rows of its group."""
        sizes, order = np.bincount(groups), np.argsort(groups, kind="stable")
        positions = np.empty(len(order), np.int32)
        positions[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        return positions

    def group(self, *keys: Indexes) -> tuple[Indexes, Indexes]:
        """Each row's group under these keys, numbered from 0, and each group's first row."""
        groups: Indexes = np.zeros(len(self), np.int64)
        n_groups = 1
        for key in keys:
            width = int(key.max()) + 1
            if width > 1:
                encoded = pa.array(groups * width + key).dictionary_encode()
                groups, n_groups = encoded.indices.to_numpy().astype(np.int64), len(encoded.dictionary)
        firsts = np.zeros(n_groups, np.int64)
        firsts[groups[::-1]] = np.arange(len(self) - 1, -1, -1)
        return groups, firsts
