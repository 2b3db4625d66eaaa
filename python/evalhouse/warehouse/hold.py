"""What a rollback undid, which later builds must not quietly do again."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from typing import Any

from evalhouse.warehouse.layout import Layout
from evalhouse.warehouse.notes import read_note, write_note

_NOTE = "rolled_back.json"


@dataclass(frozen=True)
class Hold:
    # For each path, the versions that are held back.
    files: dict[str, list[str]] = field(default_factory=dict)
    # The settings and project digest of each undone build that had changed them.
    projects: list[list[Any]] = field(default_factory=list)
    # The undone builds, which are kept meanwhile: they may hold the only copy of some rows.
    builds: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, layout: Layout) -> "Hold":
        return cls(**read_note(layout.root / _NOTE))

    def write(self, layout: Layout) -> None:
        if not self.files and not self.projects:
            (layout.root / _NOTE).unlink(missing_ok=True)
        elif self != Hold.read(layout):
            write_note(layout.root / _NOTE, asdict(self))

    def covers(self, settings: dict[str, Any], project_digest: str) -> bool:
        return [settings, project_digest] in self.projects

    def without(self, paths: Collection[str], *, has_built: bool) -> "Hold":
        """The hold once these files have been read in a version that it does not cover."""
        files = {path: digests for path, digests in self.files.items() if path not in paths}
        return Hold(files, [] if has_built else self.projects, self.builds)
