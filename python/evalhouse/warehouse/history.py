"""Going back one build."""

from pathlib import Path

import duckdb

from evalhouse.config import load_config
from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress, silent
from evalhouse.warehouse.build import BuildResult
from evalhouse.warehouse.changes import version_of
from evalhouse.warehouse.hold import Hold
from evalhouse.warehouse.layout import DATABASE, Layout, StrPath
from evalhouse.warehouse.ledger import Ledger
from evalhouse.warehouse.publish import earlier_builds, locked, point_at
from evalhouse.warehouse.query import connect
from evalhouse.warehouse.status import status
from evalhouse.warehouse.targets import export_to_targets


def rollback(warehouse: StrPath | None = None, *, progress: Progress = silent) -> BuildResult:
    """Publish the build before the last one that changed anything.

    The file versions, settings and models that it undoes stay out until they change again, or until a build
    with `resume`.
    """
    layout = Layout.at(warehouse)
    connect(layout.root).close()
    with locked(layout, progress):
        with connect(layout.root) as db:
            undone, earlier = Ledger.read(db), earlier_builds(db)
        if not earlier or not (layout.builds / earlier[0]).is_dir():
            raise EvalhouseError("There is no earlier build to go back to.")
        with duckdb.connect(layout.builds / earlier[0] / DATABASE, read_only=True) as db:
            restored = Ledger.read(db)
        config_path = undone.meta.get("config_path")
        config = load_config(Path(config_path) if config_path and Path(config_path).exists() else None)
        hold = Hold.read(layout)
        for path, entry in undone.files.items():
            before = restored.files.get(path)
            is_same = before and (before.digest, before.reader_key) == (entry.digest, entry.reader_key)
            if entry.status != "skipped" and not is_same:
                hold.files.setdefault(path, []).append(version_of(entry))
        if (undone.settings, undone.meta["project_digest"]) != (restored.settings, restored.meta["project_digest"]):
            hold.projects.append([undone.settings, undone.meta["project_digest"]])
        hold.builds.append(layout.published_database().parent.name)
        hold.write(layout)
        point_at(layout, earlier[0])
        return BuildResult(True, status(layout.root), problems=export_to_targets(layout, config.export, progress))
