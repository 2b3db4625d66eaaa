"""The exports that evalhouse.yml asks for after every build."""

import hashlib

from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress
from evalhouse.settings.config import ExportTarget
from evalhouse.store.layout import Layout
from evalhouse.store.notes import read_note, write_note


def export_to_targets(layout: Layout, targets: list[ExportTarget], progress: Progress) -> list[str]:
    """Export to each target that lacks the current build. Returns what failed; the next build tries again."""
    if not targets or not layout.is_published:
        return []
    note, build_id, problems = layout.work / "exported.json", layout.published_database().parent.name, []
    exported = read_note(note, dict[str, str]) or {}
    for target in targets:
        key = hashlib.sha256(target.model_dump_json().encode()).hexdigest()
        if exported.get(key) != build_id:
            from evalhouse.present.exporters.export import export

            try:
                export(target.to, layout.root, **target.model_dump(exclude={"to"}), progress=progress)
                exported[key] = build_id
                write_note(note, exported)
            except (EvalhouseError, OSError) as error:
                problems.append(str(error))
    return problems
