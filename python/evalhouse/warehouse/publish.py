"""One build at a time, on a private copy that replaces the published one in a single step."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress
from evalhouse.warehouse.layout import DATA_DOCS, DATABASE, MARKER, Layout
from evalhouse.warehouse.schema import Connection

_KEPT_EARLIER_BUILDS = 2
_LOCK_WAIT_SECONDS = 600


@contextmanager
def locked(layout: Layout, progress: Progress) -> Iterator[None]:
    """Hold the warehouse's lock, and leave no draft behind, ours or a killed build's."""
    if not layout.is_published and not (layout.root / MARKER).exists() and layout.builds.exists():
        raise EvalhouseError(f"{layout.root} is not a warehouse, and its builds folder is not ours to use.")
    layout.work.mkdir(parents=True, exist_ok=True)
    (layout.root / MARKER).touch()
    lock = FileLock(layout.work / "lock")
    try:
        try:
            lock.acquire(0)
        except Timeout:
            progress("Waiting for another build", 0, 0)
            lock.acquire(_LOCK_WAIT_SECONDS)
    except Timeout:
        raise EvalhouseError(f"Another build of {layout.root} is still running.") from None
    try:
        shutil.rmtree(layout.draft, ignore_errors=True)
        yield
    finally:
        shutil.rmtree(layout.draft, ignore_errors=True)
        lock.release()


def earlier_builds(db: Connection) -> list[str]:
    """The builds that a rollback can go to, newest first: each came just before one that ran models."""
    query = """select build_id from raw.builds qualify lead(n_models_run) over (order by rowid) > 0
        order by rowid desc"""
    return [name for (name,) in db.sql(f"{query} limit {_KEPT_EARLIER_BUILDS}").fetchall()]


def builds_to_keep(db: Connection) -> list[str]:
    """Those, the newest, and the one before it, which a reader may be just about to open."""
    newest = db.sql("select build_id from raw.builds order by rowid desc limit 2").fetchall()
    return [name for (name,) in newest] + earlier_builds(db)


def start_draft(layout: Layout) -> None:
    layout.draft.mkdir()
    if layout.is_published:
        shutil.copyfile(layout.published_database(), layout.draft / DATABASE)


def publish(layout: Layout, build_id: str, keep: Collection[str]) -> None:
    """Make the closed draft the current build, and delete the builds that `keep` does not name."""
    if (layout.draft / f"{DATABASE}.wal").exists():
        raise EvalhouseError("The build could not be written whole. Is the disk full?")
    if not (layout.draft / DATA_DOCS).exists() and (layout.current / DATA_DOCS).exists():
        shutil.copytree(layout.current / DATA_DOCS, layout.draft / DATA_DOCS)
    _sync(layout.draft / DATABASE, layout.draft)
    layout.builds.mkdir(exist_ok=True)
    layout.draft.rename(layout.builds / build_id)
    _sync(layout.builds)
    point_at(layout, build_id)
    for folder in layout.builds.iterdir():
        if folder.name not in keep:
            shutil.rmtree(folder, ignore_errors=True)


def point_at(layout: Layout, build_id: str) -> None:
    link = layout.work / "current"
    link.unlink(missing_ok=True)
    link.symlink_to(Path(layout.builds.name, build_id))
    link.replace(layout.current)
    _sync(layout.root)


def _sync(*paths: Path) -> None:
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
