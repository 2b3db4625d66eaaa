"""A table whose numbers are already text, ready to be written in any markup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

AHEAD, BEHIND, TIED, LOWER, MISSING = "▲", "▼", "†", "↓", "\N{EN DASH}"
# How a note begins that explains the mark of the best. A terminal puts its own mark there.
BOLD = "Bold"


@dataclass(frozen=True)
class Cell:
    text: str
    interval: str = ""
    # Whatever follows the interval, such as a difference.
    after: str = ""
    is_best: bool = False
    is_tied: bool = False
    # What the text stands for, by which a page sorts or looks it up.
    value: float | str | None = None

    @property
    def tail(self) -> str:
        return " ".join(filter(None, [self.interval, self.after]))


@dataclass(frozen=True)
class TextTable:
    title: str
    # The first is the header, and the first of each row is its name.
    rows: Sequence[Sequence[Cell | str]]
    notes: list[str] = field(default_factory=list)
    # The heading of each group, by the index of its first row.
    headings: Mapping[int, str] = field(default_factory=dict)

    @property
    def cells(self) -> list[list[Cell]]:
        return [[cell if isinstance(cell, Cell) else Cell(cell) for cell in row] for row in self.rows]
