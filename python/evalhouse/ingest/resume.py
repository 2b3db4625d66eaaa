"""Brings back the rows that a rollback undid, from the undone builds: their files may be gone by now."""

import tempfile
from dataclasses import replace
from pathlib import Path

from evalhouse.ingest.sources import is_forgotten
from evalhouse.sqltext import literal
from evalhouse.store.hold import Hold
from evalhouse.store.layout import DATABASE, Layout
from evalhouse.store.ledger import FileEntry, Ledger
from evalhouse.store.migrations import copy_build
from evalhouse.store.question_folders import renumber_question_folders
from evalhouse.store.schema import Connection, id_shifts, landed_tables, open_for_reading

# Which of two conflicting files was published, for evaluations that have had no other since.
_RESTORE_INCUMBENTS = """
    insert into raw.incumbents
    select * replace (if(evaluation_id is null, 0, fingerprint) as fingerprint)
    from undone.raw.incumbents as old anti join raw.incumbents as held
        on old.slot = held.slot and old.evaluation_id is not distinct from held.evaluation_id
    where list_contains($1::varchar[], path)
"""


def restore_rows(db: Connection, layout: Layout, hold: Hold, ledger: Ledger, memory_limit: str) -> set[str]:
    """Copy the newest held version of each file into the draft and `ledger`. Returns the raw tables that changed."""
    restored: set[str] = set()
    changed: set[str] = set()
    for build in sorted(set(hold.rows.values()).intersection(layout.build_ids()), reverse=True):
        with tempfile.TemporaryDirectory(dir=layout.draft) as folder:
            copy_build(layout.builds / build / DATABASE, copy := Path(folder, DATABASE), memory_limit)
            with open_for_reading(copy) as undone_db:
                undone = Ledger.read(undone_db)
            held = (entry for path, entry in undone.files.items() if hold.rows.get(path) == build)
            if entries := [entry for entry in held if not _is_out(entry, ledger.forgotten)]:
                db.execute(f"attach {literal(str(copy))} as undone (read_only)")
                changed |= _copy_loads(db, layout, entries, ledger)
                db.execute("detach undone")
        restored |= {entry.path for entry in entries}
    for old, new in hold.moves.items():
        # Drop a moved file's old entry, unless another file has since taken that path.
        if new in restored and old in ledger.files and ledger.files[old].digest == ledger.files[new].digest:
            del ledger.files[old]
    return changed


def _is_out(entry: FileEntry, forgotten: dict[str, bool]) -> bool:
    """A source on the Hub or a glob is forgotten, or named again, by its own name and not by its files' paths."""
    return forgotten.get(entry.source, is_forgotten(entry.path, forgotten))


def _copy_loads(db: Connection, layout: Layout, entries: list[FileEntry], ledger: Ledger) -> set[str]:
    """Builds since the rollback have used the same ids for other rows, so these are shifted past them."""
    loads = [entry.load_id for entry in entries if entry.load_id is not None]
    chosen = f"where load_id in ({', '.join(map(str, loads))})"
    [(first_part, last_part)] = db.sql(f"select min(part_id), max(part_id) from undone.raw.parts {chosen}").fetchall()
    load_shift = ledger.meta["last_load_id"] + 1 - min(loads)
    part_shift = 0 if first_part is None else ledger.meta["next_part_id"] - first_part
    shifts = id_shifts(load_shift, part_shift)
    changed = set()
    # A build by an earlier release lacks the tables that have been added since.
    held = db.sql("select table_name from duckdb_tables() where database_name = 'undone' and schema_name = 'raw'")
    for table in sorted({name for (name,) in held.fetchall()}.intersection(landed_tables(db))):
        ids = [name for name in db.table(f"raw.{table}").columns if name.endswith("_id")]
        shifted = ", ".join(f"{name} + {shifts[name]} as {name}" for name in ids)
        query = f"insert into raw.{table} by name select * replace ({shifted}) from undone.raw.{table} {chosen}"
        if db.execute(query).fetchall()[0][0]:
            changed.add(table)
    if part_shift:
        renumber_question_folders(db, layout, min(loads) + load_shift, part_shift)
    db.execute(_RESTORE_INCUMBENTS, [[entry.path for entry in entries]])
    for entry, load_id in zip(entries, loads, strict=True):
        # It counts as missing until the build finds it. A blank digest has a rejected file read again, to say why.
        digest = entry.digest if entry.status == "loaded" else ""
        ledger.files[entry.path] = replace(
            entry, digest=digest, status="loaded", detail=None, is_missing=True, load_id=load_id + load_shift
        )
    ledger.meta["last_load_id"] = max(loads) + load_shift
    if last_part is not None:
        ledger.meta["next_part_id"] = last_part + part_shift + 1
    return changed
