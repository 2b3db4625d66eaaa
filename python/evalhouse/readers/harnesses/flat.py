"""Formats that are plain tables with names of their own. Each is a mapping onto the table reader."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from evalhouse.errors import BadFileError
from evalhouse.readers.harnesses.naming import known
from evalhouse.readers.landing import Load
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table.casting import cast_roles
from evalhouse.readers.table.loaders import load_grid
from evalhouse.readers.table.shapes import read_shape
from evalhouse.readers.table.table import Table


@dataclass(frozen=True)
class Flat:
    name: str
    # A JSON, JSONL or Parquet file is of this format if its first row has all of these.
    keys: set[str]
    # For each role, its column, or several of which the first that the file has is taken.
    columns: Mapping[str, str | tuple[str, ...]]
    # Fields of the identity that hold unless a column, the file's name or an option gives them.
    defaults: Mapping[str, str] = field(default_factory=dict)
    # A pattern for `folder/stem`, or for the stem alone. Its named groups are fields of the identity, and
    # what it covers is left out of the run's name.
    path: str | None = None
    # Whether the other columns are read as in any table, or left out.
    has_other_columns: bool = True
    # Given the table before it is read, to check or complete it.
    prepare: Callable[[Table], None] | None = None

    def claims(self, file: SourceFile) -> bool:
        return file.keys >= self.keys

    def read(self, file: SourceFile, load: Load) -> None:
        asked: dict[str, str] = {}
        for role, names in self.columns.items():
            present = [name for name in ([names] if isinstance(names, str) else names) if name in file.keys]
            asked |= {role: present[0]} if present else {}
        asked |= file.options.column
        grid = load_grid(file, None if self.has_other_columns else set(asked.values()))
        said = dict(self.defaults)
        folder = file.path.parent
        if self.path and (found := re.search(f"(?:^|/)({self.path})$", f"{folder.name}/{file.stem}")):
            load.identifier.go_by(folder.parent if "/" in found[1] else folder)
            said |= known(**found.groupdict())
        table = Table(file, load, grid, *cast_roles(grid, asked), said=said)
        if self.prepare:
            self.prepare(table)
        read_shape(table)


def _refuse_cut_dump(table: Table) -> None:
    """verl samples every prompt equally often, one after another, so a short last prompt is a cut."""
    codes = table.roles["text"].codes
    sizes = np.bincount(codes)
    if len(sizes) > 2 and sizes[codes[-1]] < (least := np.delete(sizes, codes[-1]).min()):
        raise BadFileError(
            f"{least} samples of the last prompt, as of the others",
            str(sizes[codes[-1]]),
            location=table.grid.location(len(codes) - 1),
            rule="not_cut_short",
            remedy="Supply the whole file.",
        )


MAPPINGS = (
    Flat("human-eval", {"task_id", "completion", "result", "passed"}, {"question": "task_id", "correct": "passed"}),
    Flat(
        "verl",
        {"input", "output", "score", "step"},
        # `score` is the reward, which may be shaped. verl itself prefers `acc` where there is one.
        {"text": "input", "correct": ("acc", "score"), "step": "step", "answer": "pred", "benchmark": "data_source"},
        defaults={"benchmark": "validation"},
        path=r"\d+",
        has_other_columns=False,
        prepare=_refuse_cut_dump,
    ),
)
