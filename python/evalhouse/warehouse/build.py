"""A build: from the sources on disk to a published warehouse."""

import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import duckdb

from evalhouse import __version__
from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress, silent
from evalhouse.warehouse import publish
from evalhouse.warehouse.changes import Changes, find_changes
from evalhouse.warehouse.digests import Digests
from evalhouse.warehouse.layout import DATABASE, Layout, StrPath
from evalhouse.warehouse.ledger import Ledger, insert_rows
from evalhouse.warehouse.project import Project
from evalhouse.warehouse.request import Request, read_ledger
from evalhouse.warehouse.schema import (
    FORMAT_VERSION,
    Connection,
    create_raw_tables,
    open_for_writing,
    write_pairs,
)
from evalhouse.warehouse.sources import find_files
from evalhouse.warehouse.status import Status, status


@dataclass(frozen=True)
class BuildResult:
    # False when nothing had changed.
    is_published: bool
    status: Status
    n_files_read: int = 0
    # How long each dbt node that ran took, in seconds.
    node_seconds: dict[str, float] = field(default_factory=dict)

    @property
    def exit_code(self) -> int:
        return 3 if self.status.n_rejections else 0


def build(
    sources: StrPath | Iterable[StrPath] = (),
    warehouse: StrPath | None = None,
    *,
    set: Mapping[str, object] | None = None,
    pattern: str | None = None,
    column: Mapping[str, str] | None = None,
    config: StrPath | None = None,
    progress: Progress = silent,
) -> BuildResult:
    """Read what is new in these sources and the remembered ones, check it, and publish.

    `set`, `pattern` and `column` say what the named sources' files do not. Rejected rows do not raise:
    see the result. Raises EvalhouseError when nothing could be published.
    """
    return run_build(Layout.at(warehouse), Request.of(sources, set, pattern, column, config), progress)


def run_build(layout: Layout, request: Request, progress: Progress) -> BuildResult:
    try:
        # Refused before the folder is touched: wrong usage, or a warehouse of a newer format.
        if not layout.is_published:
            request.apply(Ledger())
        with publish.locked(layout, progress):
            return _Build(layout, request, progress).run()
    except (OSError, duckdb.Error) as error:
        raise EvalhouseError(f"The build failed, and nothing was published. {error}") from error


class _Build:
    def __init__(self, layout: Layout, request: Request, progress: Progress) -> None:
        self._started_at, self._clock = datetime.now(UTC), time.monotonic()
        self._layout, self._progress = layout, progress
        self._known = read_ledger(layout)
        self._ledger, self._config = request.apply(self._known)
        self._project = Project.find(self._config.project)
        self._digests = Digests(layout.work / "digests.json")
        self._named = {source for source in request.sources if Path(source).is_file()}

    def run(self) -> BuildResult:
        found = find_files(self._ledger.sources, self._ledger.forgotten)
        changes = find_changes(self._ledger.files, found, self._digests)
        self._digests.save()
        to_read = {entry.path for _, entry in changes.to_read}
        for path in sorted(self._named - to_read):
            if (entry := changes.files.get(path)) and entry.status == "skipped":
                raise EvalhouseError(f"{path} holds no results: {entry.detail}.")
        reasons = self._reasons_to_run_models(changes)
        if not reasons and changes.files == self._known.files and self._ledger == self._known:
            return BuildResult(False, status(self._layout.root))
        seconds = self._make_draft(changes, reasons)
        return BuildResult(True, status(self._layout.root), len(changes.to_read), seconds)

    def _reasons_to_run_models(self, changes: Changes) -> list[str]:
        removed = [
            entry
            for path, entry in self._known.files.items()
            if path not in changes.files and entry.status != "skipped"
        ]
        reasons = {
            "files": changes.to_read or removed,
            "settings": self._ledger.settings != self._known.settings,
            "models": self._project.digest != self._known.meta.get("project_digest"),
        }
        return [reason for reason, holds in reasons.items() if holds]

    def _make_draft(self, changes: Changes, reasons: list[str]) -> dict[str, float]:
        from evalhouse.warehouse.transform import Transform

        layout, ledger = self._layout, self._ledger
        open_draft = partial(open_for_writing, layout.draft / DATABASE, self._config.memory_limit)
        with ExitStack() as stack:
            transform = None
            if reasons:
                transform = Transform(layout, self._project, self._config.memory_limit, self._progress)
                stack.enter_context(closing(transform))
            # Only now, so that these imports overlap dbt's.
            from evalhouse.warehouse.ingest import ingest

            publish.start_draft(layout)
            with open_draft() as db:
                create_raw_tables(db)
                ledger.files = self._known.files
                changed = ingest(db, ledger, changes, self._digests, self._named, self._progress)
                ledger.write(db)
                if not layout.is_published and not db.sql("from raw.loads").fetchall():
                    raise self._no_usable_input(db, _UNREADABLE)
            if transform:
                built = set() if "models" in reasons else set(ledger.meta["built"])
                changed |= {"settings"} if "settings" in reasons else set()
                ledger.meta["built"] = sorted(transform.run(open_draft, changed, built))
        self._progress("Publishing", 0, 0)
        build_id = self._started_at.strftime("%Y%m%dT%H%M%S.%fZ")
        with open_draft() as db:
            if not layout.is_published and not db.sql(_USABLE).fetchall():
                raise self._no_usable_input(db, "select message from audit.rejections")
            if transform:
                db.execute(_RECORD_INCUMBENTS)
            self._record(db, build_id, changes, reasons, transform.n_run if transform else 0)
            keep = db.sql(f"select build_id from raw.builds order by rowid desc limit {publish.KEPT_BUILDS}").fetchall()
            db.execute("checkpoint")
        publish.publish(layout, build_id, {name for (name,) in keep})
        return transform.seconds if transform else {}

    def _record(self, db: Connection, build_id: str, changes: Changes, reasons: list[str], n_run: int) -> None:
        self._ledger.meta |= {"format_version": FORMAT_VERSION, "project_digest": self._project.digest}
        write_pairs(db, "meta", self._ledger.meta)
        [(n_rejections,)] = db.sql("select count(*) from audit.rejections").fetchall()
        gone = self._known.files.keys() - changes.files.keys()
        row = {
            "build_id": build_id,
            "started_at": self._started_at.replace(tzinfo=None),
            "duration_seconds": round(time.monotonic() - self._clock, 2),
            "n_files_read": len(changes.to_read),
            "n_files_removed": sum(self._known.files[path].load_id is not None for path in gone),
            "n_models_run": n_run,
            "n_rejections": n_rejections,
            "changes": ", ".join(reasons) or "the list of files",
            "outcome": "published with rejections" if n_rejections else "published",
            "evalhouse_version": __version__,
        }
        insert_rows(db, "builds", [row])

    def _no_usable_input(self, db: Connection, messages: str) -> EvalhouseError:
        lines = [message for (message,) in db.sql(f"{messages} limit 20").fetchall()]
        skipped = [f"{e.path}: {e.detail}." for e in self._ledger.files.values() if e.status == "skipped"]
        return EvalhouseError("\n".join(["No usable input, so nothing was published.", *(lines or skipped[:20])]))


_UNREADABLE = """
    select concat(concat_ws(', ', path, location), ': ', rule,
        ': expected ', expected, ', found ', observed, '. ', remedy)
    from raw.unreadable_files
"""

# An evaluation, or a file of another kind than evaluations.
_USABLE = """
    select 1 from marts.evaluations union all select 1 from raw.loads anti join raw.parts using (load_id) limit 1
"""

_RECORD_INCUMBENTS = """
    delete from raw.incumbents;
    insert into raw.incumbents
    select evaluation_id, slot, fingerprint, source_file
    from intermediate.int_attempts_ranked semi join marts.evaluations using (evaluation_id)
    where standing = 'current'
"""
