"""Reads new and changed files into the raw tables of a draft."""

from collections.abc import Collection
from dataclasses import replace

import pyarrow as pa

from evalhouse.errors import BadFileError, EvalhouseError, NotAResultError
from evalhouse.ingest.changes import UNREADABLE, Changes
from evalhouse.ingest.digests import Digests
from evalhouse.ingest.reader_code import all_readers_digest, reader_digest_for
from evalhouse.ingest.readers.formats import read_file
from evalhouse.ingest.readers.landing import Cluster, Landing, Load
from evalhouse.ingest.readers.remnants import unread_results
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.sources import Found
from evalhouse.progress import Progress
from evalhouse.scrubbing import scrub_name
from evalhouse.store.ledger import FileEntry, Ledger, insert_rows
from evalhouse.store.schema import Connection


def open_source_file(found: Found) -> SourceFile:
    if found.error:
        raise BadFileError(
            "a folder that can be listed",
            f"one that can't ({found.error})",
            rule="readable_folder",
            remedy="Give evalhouse's user the right to read it, or leave it out with `evalhouse forget`.",
        )
    return found.for_readers()


def ingest(
    db: Connection,
    ledger: Ledger,
    changes: Changes,
    digests: Digests,
    named: Collection[str],
    cluster: Cluster | None,
    progress: Progress,
) -> set[str]:
    """Bring the raw tables and `ledger` up to date. Returns the names of the tables that changed."""
    landing = Landing(db, ledger.meta.get("next_part_id", 1))
    load_id = ledger.meta.get("last_load_id", 0)
    loads = {held for (held,) in db.sql("select load_id from raw.loads").fetchall()}
    files, problems, unread, withdrawn = dict(changes.files), [], [], []
    companions = dict(ledger.meta.get("companions", {}))
    for done, (found, entry) in enumerate(changes.to_read):
        progress("Reading files", done, len(changes.to_read))
        load_id += 1
        loads.add(load_id)
        try:
            file = open_source_file(found)
            try:
                name = read_file(file, Load(landing, load_id, file, cluster))
            except NotAResultError as reason:
                if entry.path in named:
                    raise EvalhouseError(f"{entry.path} holds no results: {reason}.") from None
                if entry.load_id is not None:
                    remedy = "Mend it, or if it is no result, remove its rows with `evalhouse forget`."
                    raise BadFileError("results, as it held before", f"none ({reason})", remedy=remedy) from None
                files[entry.path] = replace(entry, status="skipped", detail=str(reason))
                continue
            finally:
                companions[entry.path] = list(map(scrub_name, dict.fromkeys(file.companions)))
            if not digests.is_untouched(found.path):
                entry = replace(entry, digest="")
                raise BadFileError("a file at rest", "that it changed while it was read", remedy="Build again.")
            entry = replace(entry, reader_key=f"{reader_digest_for(file.claimant, file.formats)}:{entry.reader_key}")
            files[entry.path] = replace(entry, format=name, status="loaded", detail=None, load_id=load_id)
        except BadFileError as bad:
            # The disk or the network failed rather than the file, so the next build tries again.
            if getattr(bad.__cause__, "errno", None) and not entry.digest.startswith(UNREADABLE):
                entry = replace(entry, digest="")
            files[entry.path] = replace(entry, status="rejected", detail=str(bad))
            kept = " Its earlier version stays." if entry.load_id is not None else ""
            if _was_misread(changes.files[entry.path], entry, bad):
                withdrawn.append(entry.load_id)
                kept = " What an earlier release made of it is no longer published."
            results = unread_results(found.for_readers(), is_folder=bool(found.error))
            unread += [{"path": entry.path, **row} for row in results]
            problems.append(
                {"path": entry.path, "location": bad.location, "rule": bad.rule, "expected": bad.expected}
                | {"observed": bad.observed, "remedy": bad.remedy + kept}
            )
    for old, new in changes.moves.items():
        if files[new].status == "loaded":
            files.pop(old, None)
    landing.remove(list(loads - {entry.load_id for entry in files.values()}))
    # dbt's process needs that memory next.
    pa.default_memory_pool().release_unused()
    standing = {path for path, entry in files.items() if entry.status == "rejected"}
    standing -= {entry.path for _, entry in changes.to_read}
    changed = set(landing.changed)
    for table, rows in (("unreadable_files", problems), ("unread_results", unread)):
        query = f"delete from raw.{table} where path not in (select unnest($1::varchar[]))"
        if db.execute(query, [list(standing)]).fetchall()[0][0] or rows:
            changed.add(table)
        insert_rows(db, table, rows)
    if withdrawn:
        db.execute("update raw.loads set is_withdrawn = true where list_contains($1::integer[], load_id)", [withdrawn])
        changed.add("loads")
    ledger.files = files
    ledger.meta["companions"] = {path: sought for path, sought in companions.items() if sought and path in files}
    ledger.meta |= {"next_part_id": landing.next_part_id, "last_load_id": load_id}
    return changed


def _was_misread(before: FileEntry, now: FileEntry, bad: BadFileError) -> bool:
    """Whether an earlier release read the very bytes that this one refuses, under the same options."""
    is_same_release = all_readers_digest() in before.reader_key
    return (
        not is_same_release
        and before.status == "loaded"
        and before.version == now.version
        and bad.rule != "reader_error"
    )
