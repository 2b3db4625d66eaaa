"""What a rollback undid, which later builds must not quietly do again and `build --resume` brings back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from evalhouse.errors import EvalhouseError
from evalhouse.store.notes import read_note, write_note

NOTE = "rolled_back.json"


class Choice(NamedTuple):
    """Something that an undone build was told and remembered: a source, a path to let in again, or a setting."""

    # The ledger's `sources`, `forgotten` or `meta`.
    section: str
    key: str
    before: Any
    after: Any


@dataclass(frozen=True)
class Hold:
    # For each path, the versions that are held back.
    files: dict[str, list[str]] = field(default_factory=dict)
    # The settings and project digest of each undone build that had changed them.
    projects: list[list[Any]] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    # For each path, the undone build that has its newest rows. That may be their only copy, so the build is kept.
    rows: dict[str, str] = field(default_factory=dict)
    # The new path of each file that an undone build saw move.
    moves: dict[str, str] = field(default_factory=dict)
    # The files that were gone already at the rollback, which the build that is current again may not know.
    gone: list[str] = field(default_factory=list)
    # Every build that was ever undone. No later build has these in its history.
    builds: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, warehouse: Path) -> Hold:
        path = warehouse / NOTE
        if (hold := read_note(path, cls)) is None and path.exists():
            raise EvalhouseError(f"{path} is damaged. Put it back, or delete it to hold nothing back any more.")
        return hold or cls()

    def write(self, warehouse: Path) -> None:
        if self != Hold.read(warehouse):
            write_note(warehouse / NOTE, self)

    @property
    def is_holding(self) -> bool:
        return bool(self.files or self.projects or self.choices)

    def covers(self, settings: dict[str, Any], project_digest: str) -> bool:
        return [settings, project_digest] in self.projects

    def lifted(self) -> Hold:
        return Hold(gone=self.gone, builds=self.builds)

    def after_build(self, is_released: Callable[[str], bool]) -> Hold:
        """What is left once a build is published that has read a newer version of some paths, or forgotten them."""
        files = {path: versions for path, versions in self.files.items() if not is_released(path)}
        choices = [choice for choice in self.choices if not is_released(choice.key)]
        rows = {path: build for path, build in self.rows.items() if path in files}
        moves = {old: new for old, new in self.moves.items() if new in rows}
        return Hold(files, [], choices, rows, moves, self.gone, self.builds)
