"""One build at a time, on a private copy that replaces the published one in a single step."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.progress import Progress
from evalhouse.store.layout import DATA_DOCS, DATABASE, MARKER, Layout
from evalhouse.store.ledger import build_history
from evalhouse.store.schema import Connection, open_for_reading

# What audit.builds says called for a build that a watcher started, and that only took in files.
WATCHED = "watched files"
_KEPT_CHANGES = 2
_LOCK_WAIT_SECONDS = 600


@contextmanager
def locked(layout: Layout, progress: Progress) -> Iterator[list[str]]:
    """Hold the lock of a warehouse that is in order, and leave no draft behind. Yields what had to be repaired."""
    if "?" in str(layout.root):
        raise UsageError(f"{layout.root}: DuckDB can't write a database whose path has a ? in it. Use another folder.")
    try:
        with _lock(layout, progress):
            try:
                shutil.rmtree(layout.draft, ignore_errors=True)
                yield _repair(layout)
            finally:
                shutil.rmtree(layout.draft, ignore_errors=True)
    except (OSError, duckdb.Error) as error:
        raise EvalhouseError(f"Can't change {layout.root}, and nothing was published. {error}") from error


def _lock(layout: Layout, progress: Progress) -> AbstractContextManager[object]:
    if not layout.is_published and not (layout.root / MARKER).exists() and layout.builds.exists():
        raise EvalhouseError(f"{layout.root} is not a warehouse, and its builds folder is not ours to use.")
    layout.work.mkdir(parents=True, exist_ok=True)
    (layout.root / MARKER).touch()
    lock = FileLock(layout.work / "lock")
    with suppress(Timeout):
        return lock.acquire(0)
    progress("Waiting for another build", 0, 0)
    try:
        return lock.acquire(_LOCK_WAIT_SECONDS)
    except Timeout:
        raise EvalhouseError(f"Another build of {layout.root} is still running.") from None


def _repair(layout: Layout) -> list[str]:
    """Make `current` a link to the published build again, after a kill or a copy that dropped or followed it."""
    if layout.current.is_symlink():
        if layout.next_link.is_symlink() and layout.next_link.readlink().name in layout.build_ids():
            _swap_link(layout)
        return []
    if not layout.is_published:
        return []
    database = layout.published_database()
    with open_for_reading(database) as db:
        build = layout.builds / build_history(db)[-1]
    if database.parent == layout.current:
        # It is a second copy of that build. The other one goes, as this is the one that has been in use.
        if build.exists():
            build.rename(layout.draft)
        layout.builds.mkdir(exist_ok=True)
        layout.current.rename(build)
        shutil.rmtree(layout.draft, ignore_errors=True)
    elif layout.current.is_dir():
        layout.current.rmdir()
    point_at(layout, build.name)
    return [f"Repaired {layout.current}, which is a link to {layout.builds.name}/{build.name} again."]


def earlier_builds(db: Connection) -> list[str]:
    """The builds that a rollback can go to, newest first: each came just before one that ran models.

    They reach back past the last few changes that a user made. Of the many that a watcher makes, all but the very
    last are undone a stretch at a time.
    """
    changes = db.execute(
        """select before, changes = ? as is_watched, is_watched and lag(is_watched) over (order by place)
        from (select *, rowid as place, lag(build_id) over (order by rowid) as before from raw.builds)
        where n_models_run > 0 and before is not null order by place desc""",
        [WATCHED],
    ).fetchall()
    kept, n_by_users = [], 0
    for age, (before, is_watched, is_mid_stretch) in enumerate(changes):
        if n_by_users < _KEPT_CHANGES and (age < _KEPT_CHANGES or not is_mid_stretch):
            kept.append(before)
        n_by_users += not is_watched
    return kept


def outdated_builds(db: Connection) -> set[str]:
    """This build's history, less those, itself, and the one before it, which a reader may be just about to open."""
    return set(build_history(db)[:-2]) - set(earlier_builds(db))


def publish(layout: Layout, build_id: str) -> None:
    """Make the closed draft the current build."""
    if (layout.draft / f"{DATABASE}.wal").exists():
        raise EvalhouseError("The build could not be written whole. Is the disk full?")
    if not (layout.draft / DATA_DOCS).exists() and (layout.current / DATA_DOCS).exists():
        shutil.copytree(layout.current / DATA_DOCS, layout.draft / DATA_DOCS)
    _sync(layout.draft / DATABASE, layout.draft)
    layout.builds.mkdir(exist_ok=True)
    # The link comes first, so that a kill never leaves a build that nothing accounts for.
    _make_link(layout, build_id)
    layout.draft.rename(layout.builds / build_id)
    _sync(layout.builds)
    _swap_link(layout)


def delete_builds(layout: Layout, build_ids: Collection[str]) -> None:
    for folder in layout.builds.iterdir():
        if folder.name in build_ids:
            shutil.rmtree(folder, ignore_errors=True)


def point_at(layout: Layout, build_id: str) -> None:
    _make_link(layout, build_id)
    _swap_link(layout)


def _make_link(layout: Layout, build_id: str) -> None:
    layout.next_link.unlink(missing_ok=True)
    layout.next_link.symlink_to(Path(layout.builds.name, build_id))


def _swap_link(layout: Layout) -> None:
    layout.next_link.replace(layout.current)
    _sync(layout.root)


def _sync(*paths: Path) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
