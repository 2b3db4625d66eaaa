"""Makes the next build on a private copy of the current one, and publishes it."""

import time
from collections.abc import Collection
from contextlib import ExitStack, closing
from datetime import UTC, datetime

from evalhouse import __version__
from evalhouse.config import Config
from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress
from evalhouse.warehouse import publish
from evalhouse.warehouse.changes import Changes
from evalhouse.warehouse.digests import Digests
from evalhouse.warehouse.layout import DATABASE, Layout
from evalhouse.warehouse.ledger import Ledger, insert_rows
from evalhouse.warehouse.project import Project
from evalhouse.warehouse.question_folders import delete_unused_question_folders, show_question_folders
from evalhouse.warehouse.schema import FORMAT_VERSION, Connection, create_raw_tables, open_for_writing, write_pairs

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
    create or replace table raw.incumbents as
    select evaluation_id, slot, fingerprint, source_file as path
    from intermediate.int_attempts_ranked semi join marts.evaluations using (evaluation_id)
    where standing = 'current'
"""


class Draft:
    """`known` is the ledger of the current build, and `ledger` what this one is to have."""

    def __init__(
        self,
        layout: Layout,
        known: Ledger,
        ledger: Ledger,
        changes: Changes,
        project: Project,
        config: Config,
        progress: Progress,
    ) -> None:
        self._started_at, self._clock = datetime.now(UTC), time.monotonic()
        self._layout, self._known, self._ledger, self._changes = layout, known, ledger, changes
        self._project, self._config, self._progress = project, config, progress
        self._removed = [entry for path, entry in known.files.items() if path not in changes.files]
        reasons = {
            "files": changes.to_read or any(entry.status != "skipped" for entry in self._removed),
            "settings": ledger.settings != known.settings,
            "models": project.digest != known.meta.get("project_digest"),
        }
        self._reasons = [reason for reason, holds in reasons.items() if holds]
        self.is_needed = bool(self._reasons) or changes.files != known.files or ledger != known
        self.node_seconds: dict[str, float] = {}

    def make_and_publish(self, digests: Digests, named: Collection[str], also_keep: Collection[str]) -> None:
        self._fill(digests, named)
        self._progress("Publishing", 0, 0)
        build_id = self._started_at.strftime("%Y%m%dT%H%M%S.%fZ")
        with self._open() as db:
            if not self._layout.is_published and not db.sql(_USABLE).fetchall():
                raise self._no_usable_input(db, "select message from audit.rejections")
            if self.node_seconds:
                db.execute(_RECORD_INCUMBENTS)
            self._record(db, build_id)
            keep = publish.builds_to_keep(db)
            db.execute("checkpoint")
        publish.publish(self._layout, build_id, {*keep, *also_keep})
        delete_unused_question_folders(self._layout)

    def _open(self) -> Connection:
        return open_for_writing(self._layout.draft / DATABASE, self._config.memory_limit)

    def _fill(self, digests: Digests, named: Collection[str]) -> None:
        from evalhouse.warehouse.transform import Transform

        ledger = self._ledger
        with ExitStack() as stack:
            transform = None
            if self._reasons:
                transform = Transform(self._layout, self._project, self._config, self._progress, self._open)
                stack.enter_context(closing(transform))
            # Only now, so that these imports overlap dbt's.
            from evalhouse.warehouse.ingest import ingest

            publish.start_draft(self._layout)
            with self._open() as db:
                create_raw_tables(db)
                ledger.files = self._known.files
                cluster = transform.cluster if transform else None
                changed = ingest(db, ledger, self._changes, digests, named, cluster, self._progress)
                show_question_folders(db, self._layout)
                ledger.write(db)
                if not self._layout.is_published and not db.sql("from raw.loads limit 1").fetchall():
                    raise self._no_usable_input(db, _UNREADABLE)
            changed |= {"settings"}.intersection(self._reasons)
            if transform and (changed or "models" in self._reasons):
                built = set() if "models" in self._reasons else set(ledger.meta["built"])
                ledger.meta["built"] = sorted(transform.run(changed, built))
                ledger.meta["unparsed"] = sorted(transform.unparsed)
                self.node_seconds = transform.seconds

    def _record(self, db: Connection, build_id: str) -> None:
        self._ledger.meta |= {"format_version": FORMAT_VERSION, "project_digest": self._project.digest}
        write_pairs(db, "meta", self._ledger.meta)
        [(n_rejections,)] = db.sql("select count(*) from audit.rejections").fetchall()
        row = {
            "build_id": build_id,
            "started_at": self._started_at.replace(tzinfo=None),
            "duration_seconds": round(time.monotonic() - self._clock, 2),
            "n_files_read": len(self._changes.to_read),
            "n_files_removed": sum(entry.load_id is not None for entry in self._removed),
            "n_models_run": sum(not node.startswith("test.") for node in self.node_seconds),
            "n_rejections": n_rejections,
            "changes": ", ".join(self._reasons) if self.node_seconds else "the list of files",
            "outcome": "published with rejections" if n_rejections else "published",
            "evalhouse_version": __version__,
        }
        insert_rows(db, "builds", [row])

    def _no_usable_input(self, db: Connection, messages: str) -> EvalhouseError:
        lines = [message for (message,) in db.sql(f"{messages} limit 20").fetchall()]
        skipped = [f"{e.path}: {e.detail}." for e in self._ledger.files.values() if e.status == "skipped"]
        return EvalhouseError("\n".join(["No usable input, so nothing was published.", *(lines or skipped[:20])]))
