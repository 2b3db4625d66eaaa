"""The exports that evalhouse.yml asks for after every build."""

import hashlib
from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress
from evalhouse.settings.config import ExportTarget, is_page
from evalhouse.store.layout import Layout
from evalhouse.store.notes import read_note, write_note


def export_to_targets(layout: Layout, targets: list[ExportTarget], progress: Progress) -> list[str]:
    """Export to each target that lacks the current build. Returns what failed; the next build tries again."""
    if not targets or not layout.is_published:
        return []
    note, build_id, problems = layout.work / "exported.json", layout.published_database().parent.name, []
    by_key = {hashlib.sha256(target.model_dump_json().encode()).hexdigest(): target for target in targets}
    # Options that are changed and then changed back need a new export.
    exported = {key: build for key, build in (read_note(note, dict[str, str]) or {}).items() if key in by_key}
    for key, target in by_key.items():
        if exported.get(key) != build_id or (is_page(target.to) and not Path(target.to).exists()):
            from evalhouse.present.exporters.export import export_to

            try:
                export_to(target, layout, progress)
                exported[key] = build_id
                write_note(note, exported)
            except (EvalhouseError, OSError) as error:
                problems.append(str(error))
    return problems
