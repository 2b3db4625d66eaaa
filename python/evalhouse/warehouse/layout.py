"""Where things lie in a warehouse folder."""

import os
from dataclasses import dataclass
from pathlib import Path

from evalhouse.errors import EvalhouseError

DATABASE = "evalhouse.duckdb"
DATA_DOCS = "data_docs"
# Marks a folder as a warehouse, so that a source that holds it does not read it.
MARKER = ".evalhouse"

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Layout:
    root: Path

    @classmethod
    def at(cls, folder: StrPath | None) -> "Layout":
        return cls(Path(folder or os.environ.get("EVALHOUSE_WAREHOUSE") or "warehouse").expanduser().resolve())

    @property
    def current(self) -> Path:
        return self.root / "current"

    @property
    def builds(self) -> Path:
        return self.root / "builds"

    @property
    def work(self) -> Path:
        """What only builds use. It can be deleted whenever none is running."""
        return self.root / ".work"

    @property
    def draft(self) -> Path:
        """The build that is being made. It becomes a folder under `builds` when it is whole."""
        return self.work / "draft"

    @property
    def project(self) -> Path:
        return self.work / "dbt"

    @property
    def exchange(self) -> Path:
        """Where a build and Spark leave tables for each other."""
        return self.work / "spark"

    @property
    def questions(self) -> Path:
        """The question rows that Spark wrote."""
        return self.root / "question_rows"

    @property
    def is_published(self) -> bool:
        return self.current.is_symlink() or self.current.exists()

    def published_database(self) -> Path:
        if not self.is_published:
            raise EvalhouseError(
                f"There is no warehouse in {self.root}. Run `evalhouse build SOURCE` or `evalhouse demo`, "
                "or name another folder with -w."
            )
        return (self.current / DATABASE).resolve()
