"""Makes the next build on a private copy of the current one, and publishes it."""

import shutil
import time
from collections.abc import Collection
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from evalhouse import __version__
from evalhouse.errors import EvalhouseError
from evalhouse.ingest.changes import Changes
from evalhouse.ingest.digests import Digests
from evalhouse.ingest.request import read_ledger
from evalhouse.ingest.resume import restore_rows
from evalhouse.pipeline.project import Project
from evalhouse.progress import Progress
from evalhouse.settings.config import Config
from evalhouse.store import publish
from evalhouse.store.hold import Hold
from evalhouse.store.layout import BUILD_ID_FORMAT, DATABASE, Layout
from evalhouse.store.ledger import Ledger, insert_rows
from evalhouse.store.migrations import copy_build, copy_raw_tables, upgrade_hold
from evalhouse.store.question_folders import show_question_folders
from evalhouse.store.schema import FORMAT_VERSION, Connection, open_for_writing, write_pairs
from evalhouse.store.status import KINDS_OF_REJECTION

if TYPE_CHECKING:
    from evalhouse.pipeline.spark.cluster import Cluster
    from evalhouse.pipeline.transform import Transform

_UNREADABLE = """
    select concat(concat_ws(', ', path, location), ': ', rule,
        ': expected ', expected, ', found ', observed, '. ', remedy)
    from raw.unreadable_files
"""

# An evaluation, or a file of another kind than evaluations.
_USABLE = """
    select 1 from marts.evaluations union all select 1 from raw.loads anti join raw.parts using (load_id) limit 1
"""


class Draft:
    """The copy is made only when something needs it, so that a build with nothing to do is quick."""

    def __init__(self, layout: Layout, memory_limit: str, progress: Progress, is_watched: bool) -> None:
        self._is_watched = is_watched
        self._started_at, self._clock = datetime.now(UTC), time.monotonic()
        self._layout, self._memory_limit, self._progress = layout, memory_limit, progress
        # The raw tables whose rows differ from the current build's.
        self._changed: set[str] = set()
        self.node_seconds: dict[str, float] = {}
        # The ledger of the current build and what a rollback holds back, in today's format.
        self.known, self.hold = read_ledger(layout), Hold.read(layout.root)
        if self._is_upgrade:
            progress("Upgrading the warehouse", 0, 0)
            # dbt's compiled SQL names runs.
            shutil.rmtree(layout.project, ignore_errors=True)
            with self._open() as db:
                self.known, self.hold = Ledger.read(db), upgrade_hold(layout, self.hold)

    @property
    def _is_upgrade(self) -> bool:
        return bool(self.known.meta.get("format_version", FORMAT_VERSION) < FORMAT_VERSION)

    def restore(self, ledger: Ledger) -> None:
        """Bring back the rows that a rollback undid."""
        if self.hold.rows:
            self._progress("Restoring what was rolled back", 0, 0)
            with self._open() as db:
                self._changed |= restore_rows(db, self._layout, self.hold, ledger, self._memory_limit)

    def is_needed(self, ledger: Ledger, changes: Changes, project: Project) -> bool:
        """`ledger` is what this build is to have, but for the changes."""
        return bool(self._reasons(ledger, changes, project)) or replace(ledger, files=changes.files) != self.known

    def make_and_publish(
        self,
        ledger: Ledger,
        changes: Changes,
        project: Project,
        config: Config,
        digests: Digests,
        named: Collection[str],
    ) -> set[str]:
        """Brings `ledger` up to date too. Returns the earlier builds that are no longer needed."""
        from evalhouse.pipeline.transform import Transform

        reasons = self._reasons(ledger, changes, project)
        with ExitStack() as stack:
            transform = None
            if reasons:
                transform = Transform(self._layout, project, config, self._progress)
                stack.enter_context(closing(transform))
            is_new = self._is_upgrade or not project.has_our_models_of(self.known.meta)
            if transform and is_new:
                self._start_again(transform)
            with self._open() as db:
                # A checkpoint writes every stored function again. Whoever opens the draft next reads the log.
                db.execute("pragma disable_checkpoint_on_shutdown")
                self._ingest(db, ledger, changes, digests, named, transform.cluster if transform else None)
                changed = self._changed | {"settings"}.intersection(reasons)
                if transform and (changed or "models" in reasons):
                    transform.survey(db)
                else:
                    transform = None
            if transform:
                transform.run(None if is_new else changed, ledger.meta)
                self.node_seconds = transform.seconds
        self._progress("Publishing", 0, 0)
        moves = self.hold.moves | changes.moves
        if gone := moves.keys() & (self.known.files.keys() - ledger.files.keys()):
            # For a rollback, and the resume after it.
            ledger.meta["moves"] = {old: moves[old] for old in sorted(gone)}
        ledger.meta |= {"format_version": FORMAT_VERSION, "project_digest": project.digest, "user_files": project.users}
        with self._open() as db:
            if transform:
                transform.settle(db, ledger.meta)
            if not self._layout.is_published and not db.sql(_USABLE).fetchall():
                raise _no_usable_input(db, ledger, KINDS_OF_REJECTION)
            write_pairs(db, "meta", ledger.meta)
            build_id = self._record(db, ledger, len(changes.to_read), reasons)
            outdated = publish.outdated_builds(db)
            db.execute("checkpoint")
        publish.publish(self._layout, build_id)
        return outdated

    def _reasons(self, ledger: Ledger, changes: Changes, project: Project) -> list[str]:
        """Why models may have to run."""
        removed = (entry for path, entry in self.known.files.items() if path not in changes.files)
        reasons = {
            "files": changes.to_read or self._changed or any(entry.status != "skipped" for entry in removed),
            "settings": ledger.settings != self.known.settings,
            "models": project.digest != self.known.meta.get("project_digest") or self._is_upgrade,
        }
        return [reason for reason, holds in reasons.items() if holds]

    def _start_again(self, transform: Transform) -> None:
        """Move the raw tables, if there are any, into an empty warehouse of today's models."""
        path, earlier = self._layout.draft / DATABASE, self._layout.draft / "earlier.duckdb"
        self._layout.draft.mkdir(exist_ok=True)
        rows = (
            path.rename(earlier) if path.exists() else self._layout.is_published and self._layout.published_database()
        )
        transform.start_empty()
        if rows:
            with self._open() as db:
                copy_raw_tables(rows, db)
        earlier.unlink(missing_ok=True)

    def _open(self) -> Connection:
        layout, path = self._layout, self._layout.draft / DATABASE
        if not layout.draft.exists():
            layout.draft.mkdir()
            copy_build(layout.published_database(), path, self._memory_limit)
        db = open_for_writing(path, self._memory_limit)
        # A draft is thrown away after a crash, and is synced once, when it is published.
        db.execute("set fsync_mode = 'none'")
        return db

    def _ingest(
        self,
        db: Connection,
        ledger: Ledger,
        changes: Changes,
        digests: Digests,
        named: Collection[str],
        cluster: Cluster | None,
    ) -> None:
        # Only now, so that these imports overlap dbt's.
        from evalhouse.ingest.loading import ingest

        self._changed |= ingest(db, ledger, changes, digests, named, cluster, self._progress)
        show_question_folders(db, self._layout)
        ledger.write(db)
        if not self._layout.is_published and not db.sql("from raw.loads limit 1").fetchall():
            raise _no_usable_input(db, ledger, _UNREADABLE)

    def _record(self, db: Connection, ledger: Ledger, n_files_read: int, reasons: list[str]) -> str:
        """Add this build to the history, and give its id."""
        build_id = self._started_at.strftime(BUILD_ID_FORMAT)
        [(n_rejections,)] = db.sql("select count(*) from audit.rejections").fetchall()
        removed = [entry for path, entry in self.known.files.items() if path not in ledger.files]
        reasons = [publish.WATCHED] if self._is_watched and reasons == ["files"] else reasons
        row = {
            "build_id": build_id,
            "started_at": self._started_at.replace(tzinfo=None),
            "duration_seconds": round(time.monotonic() - self._clock, 2),
            "n_files_read": n_files_read,
            "n_files_removed": sum(entry.load_id is not None for entry in removed),
            "n_models_run": sum(not node.startswith("test.") for node in self.node_seconds),
            "n_rejections": n_rejections,
            "changes": ", ".join(reasons) if self.node_seconds or "models" in reasons else "the list of files",
            "outcome": "published with rejections" if n_rejections else "published",
            "evalhouse_version": __version__,
        }
        insert_rows(db, "builds", [row])
        return build_id


def _no_usable_input(db: Connection, ledger: Ledger, messages: str) -> EvalhouseError:
    lines = [row[0] for row in db.sql(messages).limit(20).fetchall()]
    skipped = [f"{e.path}: {e.detail}." for e in ledger.files.values() if e.status == "skipped"]
    return EvalhouseError("\n".join(["No usable input, so nothing was published.", *(lines or skipped[:20])]))
