"""Going back one build."""

from dataclasses import replace
from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.ingest.moves import has_vanished
from evalhouse.ingest.settings_file import load_settings
from evalhouse.pipeline.result import BuildResult
from evalhouse.present.answers.status import status
from evalhouse.present.exporters.targets import export_to_targets
from evalhouse.progress import Progress, silent
from evalhouse.store.hold import Choice, Hold
from evalhouse.store.layout import DATABASE, Layout, StrPath
from evalhouse.store.ledger import Ledger, build_history
from evalhouse.store.publish import earlier_builds, locked, point_at
from evalhouse.store.query import connect
from evalhouse.store.schema import FORMAT_VERSION, open_for_reading


def rollback(warehouse: StrPath | None = None, *, progress: Progress = silent) -> BuildResult:
    """Publish the build before the last one that changed anything.

    The file versions, sources, settings and models that it undoes stay out until they change again, or until a
    build with `resume`.
    """
    layout = Layout.at(warehouse)
    connect(layout.root).close()
    with locked(layout, progress) as notices:
        with connect(layout.root) as db:
            undone, earlier, history = Ledger.read(db), earlier_builds(db), build_history(db)
        if not (earlier := [name for name in earlier if name in layout.build_ids()]):
            raise EvalhouseError("There is no earlier build to go back to.")
        with open_for_reading(layout.builds / earlier[0] / DATABASE) as db:
            restored = Ledger.read(db)
        path = undone.meta.get("config_path")
        targets = load_settings(path if path and Path(path).exists() else None).export
        hold = Hold.read(layout.root)
        _hold_back(hold, undone, restored, history[history.index(earlier[0]) + 1 :]).write(layout.root)
        point_at(layout, earlier[0])
        if restored.meta["format_version"] < FORMAT_VERSION:
            notices.append("An earlier release wrote this build, so it may hold API keys until it is upgraded again.")
        problems = export_to_targets(layout, targets, progress)
        return BuildResult(True, status(layout.root), notices=notices, problems=problems, is_rollback=True)


def _hold_back(hold: Hold, undone: Ledger, restored: Ledger, build_ids: list[str]) -> Hold:
    """The hold, and what `undone` has beyond `restored`. What it had forgotten simply comes back."""
    files, rows = dict(hold.files), dict(hold.rows)
    for path, entry in undone.files.items():
        before = restored.files.get(path)
        is_same = before and (before.digest, before.reader_key) == (entry.digest, entry.reader_key)
        has_new_rows = entry.load_id not in (None, before and before.load_id)
        is_loaded = entry.status == "loaded"
        if entry.status == "skipped" or (is_same and is_loaded) or (not has_new_rows and (is_same or is_loaded)):
            continue
        files[path] = [*files.get(path, ()), entry.version]
        if has_new_rows:
            rows[path] = max(rows.get(path, ""), build_ids[-1])
    moves = undone.meta.get("moves", {})
    project = [undone.settings, undone.meta["project_digest"]]
    has_changed_project = project != [restored.settings, restored.meta["project_digest"]]
    return replace(
        hold,
        files=files,
        projects=hold.projects + [project] * has_changed_project,
        choices=[*_choices(undone, restored), *hold.choices],
        rows=rows,
        moves=hold.moves | {old: moves[old] for old in moves.keys() & (restored.files.keys() - undone.files.keys())},
        gone=[path for path, entry in restored.files.items() if entry.load_id is not None and has_vanished(path)],
        builds=sorted({*hold.builds, *build_ids}),
    )


def _choices(undone: Ledger, restored: Ledger) -> list[Choice]:
    listed = undone.meta.get("listed_sources", {})
    made: dict[str, dict[str, object]] = {
        # The settings file brings back its own.
        "sources": {name: options for name, options in undone.sources.items() if options != listed.get(name)},
        "forgotten": {path: False for path, is_out in undone.forgotten.items() if not is_out},
        "meta": {key: undone.meta[key] for key in ("config_path", "engine")},
    }
    return [
        Choice(section, key, before, after)
        for section, values in made.items()
        for key, after in values.items()
        if (before := getattr(restored, section).get(key)) != after
    ]
