"""A grid whose columns have roles: its evaluations, and the labels of its runs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from evalhouse.readers import cells
from evalhouse.readers.landing import Load
from evalhouse.readers.roles import IDENTITY
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table.grid import Column, Grid, Indexes


@dataclass
class Table:
    file: SourceFile
    load: Load
    grid: Grid
    roles: dict[str, Column]
    others: dict[str, Column]
    # What the file's format says of all its rows, unless a column says otherwise.
    said: dict[str, Any] = field(default_factory=dict)
    # More columns of raw.parts, for each of its evaluations.
    part_fields: dict[str, Any] = field(default_factory=dict)

    def group(self, roles: Iterable[str]) -> tuple[Indexes, Indexes]:
        return self.grid.group(*(self.roles[role].codes for role in roles if role in self.roles))

    @cached_property
    def evaluations(self) -> tuple[Indexes, Indexes]:
        """Each row's evaluation, and each evaluation's first row."""
        return self.group(IDENTITY)

    def identify(self, row: int, **said: Any) -> dict[str, Any]:
        """The identity columns of raw.parts for one row. `said` is what its columns do not show."""
        in_columns = [role for role in IDENTITY if role in self.roles]
        identity = self.load.identifier.identify(
            said | self.said | {role: self.roles[role].at(row) for role in in_columns},
            {role: f"column {self.roles[role].header!r}" for role in in_columns},
        )
        if "recorded_at" in self.roles:
            identity["recorded_at"] = cells.moment(self.roles["recorded_at"].at(row) or "") or identity["recorded_at"]
        return {**identity, **self.part_fields, "location": self.grid.location(row)}

    def take_run_labels(self, part_ids: Iterable[int], rows: Iterable[int]) -> None:
        """Move the other columns that are constant for each run into labels, read at each part's row."""
        runs, _ = self.group(("run", "config", "seed"))
        parts = list(zip(part_ids, rows, strict=True))
        for name, column in list(self.others.items()):
            if column.lengths is None and column.is_constant_within(runs):
                del self.others[name]
                for part_id, row in parts:
                    if (value := column.at(row)) is not None:
                        self.load.row("run_labels", part_id=part_id, label=name, value=value)
