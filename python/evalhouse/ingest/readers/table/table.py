"""A grid whose columns have roles: its evaluations, and the labels of its runs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.metrics import parse_metric
from evalhouse.ingest.readers.settings import Setting, settings_of
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.column_roles import SETTING, numbers_in
from evalhouse.ingest.readers.table.grid import Column, Grid, Indexes
from evalhouse.settings.roles import GOLD, IDENTITY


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
    # The rule, message and remedy of each doubt that holds for all its evaluations.
    remarks: list[tuple[str, str, str]] = field(default_factory=list)
    # Whether the format's scores are rewards, so that -1 is a real score and marks no failed judgment.
    are_scores_rewards: bool = False
    # The rows that its format's reader added, for samples that the file lacks.
    absent: NDArray[np.bool_] | None = None
    # The headers of the columns that are kept as numbers of the samples.
    numbers: set[str] = field(default_factory=set)

    def group(self, roles: Iterable[str]) -> tuple[Indexes, Indexes]:
        return self.grid.group(*(self.roles[role].codes for role in roles if role in self.roles))

    @property
    def ids(self) -> Column | None:
        """The column that tells questions apart: their ids, or else their texts."""
        return self.roles.get("question") or self.roles.get("text")

    @property
    def identity_roles(self) -> list[str]:
        """The table's roles that tell evaluations apart."""
        return [role for role in self.roles if role in IDENTITY or role.startswith(SETTING)]

    @cached_property
    def evaluations(self) -> tuple[Indexes, Indexes]:
        """Each row's evaluation, and each evaluation's first row."""
        return self.group(self.identity_roles)

    @property
    def _settings(self) -> dict[str, Column]:
        return {role.removeprefix(SETTING): column for role, column in self.roles.items() if role.startswith(SETTING)}

    def constants(self) -> list[tuple[Setting, ...]]:
        """For each evaluation, the other columns that are constant within it. They may be settings too."""
        evaluations, firsts = self.evaluations
        found: list[dict[str, str | None]] = [{} for _ in firsts]
        sizes = np.bincount(evaluations)
        for name, column in self.others.items():
            # A loop logs its loss or its epoch beside the samples. After a restart they differ, and it is the same run.
            if self.file.is_logged and numbers_in(column):
                continue
            if column.lengths is None and name not in GOLD and not parse_metric(name).is_rate:
                varies = np.bincount(evaluations, column.codes != column.codes[firsts][evaluations]) > 0
                for place in np.flatnonzero(~varies & (sizes > 1)):
                    found[place][name] = column.at(firsts[place])
        return [settings_of(constants, is_optional=True) for constants in found]

    def identify(self, row: int, **said: Any) -> dict[str, Any]:
        """The identity columns of raw.parts for one row. `said` is what its columns do not show."""
        in_columns = [role for role in (*IDENTITY, "higher_is_better") if role in self.roles]
        in_row = settings_of({name: column.at(row) for name, column in self._settings.items()})
        settings = (*said.get("settings", ()), *in_row)
        identity = self.load.identifier.identify(
            said | self.said | {role: self.roles[role].at(row) for role in in_columns} | {"settings": settings},
            {role: f"column {self.roles[role].header!r}" for role in in_columns},
        )
        if "recorded_at" in self.roles:
            identity["recorded_at"] = cells.moment(self.roles["recorded_at"].at(row) or "") or identity["recorded_at"]
        return {**identity, **self.part_fields, "location": self.grid.location(row)}

    def take_run_labels(self, part_ids: Iterable[int], rows: Iterable[int]) -> None:
        """Move the other columns that are constant for each run into labels, read at each part's row."""
        runs, _ = self.group(("run", "config", "seed"))
        parts = list(zip(part_ids, rows, strict=True))
        for name, column in (self._settings | self.others).items():
            if column.lengths is None and column.is_constant_within(runs):
                self.others.pop(name, None)
                for part_id, row in parts:
                    if (value := column.at(row)) is not None:
                        self.load.row("run_labels", part_id=part_id, label=name, value=value)
