"""Where things lie in a warehouse folder."""

import os
import re
from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.store.hold import Hold

DATABASE = "evalhouse.duckdb"
DATA_DOCS = "data_docs"
INBOX = "inbox"
# Marks a folder as a warehouse, so that a source that holds it does not read it.
MARKER = ".evalhouse"
# A build is named for the time at which it started.
BUILD_ID_FORMAT = "%Y%m%dT%H%M%S.%fZ"
_BUILD_ID = re.compile(r"\d{8}T\d{6}\.\d{6}Z")

StrPath = str | os.PathLike[str]


class Layout:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.current = root / "current"
        self.builds = root / "builds"
        # The question rows that Spark wrote.
        self.questions = root / "question_rows"
        # What `evalhouse.log` has written, until a build has published it.
        self.inbox = root / INBOX
        # What only builds use. It can be deleted whenever none is running.
        self.work = root / ".work"
        # The build that is being made. It becomes a folder under `builds` when it is whole.
        self.draft = self.work / "draft"
        # The link that is about to replace `current`.
        self.next_link = self.work / "current"
        self.project = self.work / "dbt"
        # Where a build and Spark leave tables for each other.
        self.exchange = self.work / "spark"

    @classmethod
    def at(cls, folder: StrPath | None) -> Layout:
        return cls(Path(folder or os.environ.get("EVALHOUSE_WAREHOUSE") or "warehouse").expanduser().resolve())

    def build_ids(self) -> list[str]:
        """Of the builds on disk, oldest first."""
        return sorted(path.parent.name for path in self.builds.glob(f"*/{DATABASE}"))

    @property
    def is_published(self) -> bool:
        return self._published_folder() is not None

    def published_folder(self) -> Path:
        """`current`. In a copy that has lost that link, the newest build that no rollback undid."""
        if (folder := self._published_folder()) is None:
            raise EvalhouseError(
                f"There is no warehouse in {self.root}. Run `evalhouse build SOURCE` or `evalhouse demo`, "
                "or name another folder with -w."
            )
        if not folder.exists():
            raise EvalhouseError(
                f"{folder} is a link to {folder.readlink()}, which is not there. Put that build back, or delete "
                "the link to go on from the newest one that is left."
            )
        return folder

    def published_database(self) -> Path:
        return (self.published_folder() / DATABASE).resolve()

    def _published_folder(self) -> Path | None:
        if self.current.is_symlink() or (self.current / DATABASE).exists():
            return self.current
        # A folder that a user has named would sort after every build of ours.
        build_ids = list(filter(_BUILD_ID.fullmatch, self.build_ids()))
        standing = sorted(set(build_ids) - set(Hold.read(self.root).builds)) or build_ids
        return self.builds / standing[-1] if standing else None
