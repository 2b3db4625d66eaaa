"""Compares the files on disk with the ledger."""

import json
import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from evalhouse.ingest import hub
from evalhouse.ingest.digests import Digests
from evalhouse.ingest.moves import find_moves, has_vanished
from evalhouse.ingest.reader_code import all_readers_digest, own_formats_digest, reader_digest_for
from evalhouse.ingest.readers import kinds
from evalhouse.ingest.sources import Found, is_within
from evalhouse.scrubbing import scrub_name
from evalhouse.store.hold import Hold
from evalhouse.store.layout import INBOX
from evalhouse.store.ledger import FileEntry, Ledger

# A file or folder that can't be opened gets this prefix and the system's reason in place of a digest.
UNREADABLE = "unreadable: "


@dataclass
class Changes:
    # The ledger's next entries. Those in `to_read` keep their old entry until they have been read.
    files: dict[str, FileEntry] = field(default_factory=dict)
    to_read: list[tuple[Found, FileEntry]] = field(default_factory=list)
    # The new path of each file that has moved, provided that it can be read there.
    moves: dict[str, str] = field(default_factory=dict)
    n_unsettled: int = 0
    n_held: int = 0

    def notices(self, files: dict[str, FileEntry]) -> list[str]:
        """`files` are the ledger's once the changes are made."""
        counts = {
            "Files that are still changing, left for next time": self.n_unsettled,
            "Files held back by a rollback, until they change or `evalhouse build --resume`": self.n_held,
            "Files that have moved, whose rows now go by the new path": len(self.moves.keys() - files.keys()),
            "Files that are gone, whose rows are kept until `evalhouse forget`": sum(
                entry.is_missing for entry in files.values()
            ),
        }
        return [f"{what}: {count:,}." for what, count in counts.items() if count]


def find_changes(
    ledger: Ledger, found: dict[str, Found], digests: Digests, *, settle: float, hold: Hold, frozen: Collection[str]
) -> Changes:
    """Leaves unread what a rollback holds back, what is under `settle` seconds old, and the `frozen` sources."""
    known, changes, now = ledger.files, Changes(), time.time()
    revisions = ledger.meta.get("revisions", {})
    for path, file in found.items():
        if file.source in frozen:
            continue
        if (name := path.encode(errors="backslashreplace").decode()) != path:
            changes.files[name] = FileEntry(name, file.source, "", "", None, "skipped", "its name is not UTF-8")
            continue
        if not file.error and kinds.kind_of(file.path.rpartition("/")[2]) is None:
            changes.files[path] = FileEntry(path, file.source, "", "", None, "skipped", kinds.LOOKED_FOR)
            continue
        entry = known.get(path) or FileEntry(path, file.source, "", "", None, "skipped", None)
        entry = replace(entry, source=file.source, is_missing=False)
        try:
            digest = _digest(file, digests, 0 if file.source in revisions or file.source == INBOX else settle, now)
        except FileNotFoundError:
            continue
        key = _reader_key(file, file.options)
        new = replace(entry, digest=digest or "", reader_key=key, revision=revisions.get(file.source))
        if path in known:
            changes.files[path] = entry
        if entry.digest == digest and entry.reader_key.endswith(key):
            continue
        if digest is None:
            changes.n_unsettled += 1
        elif path in hold.files and _is_held(file, new, hold):
            changes.n_held += 1
        elif entry.status == "loaded" and entry.version == new.version and _has_same_reader(file, entry):
            changes.files[path] = replace(entry, reader_key=f"{entry.reader_key.partition(':')[0]}:{key}")
        else:
            changes.files[path] = entry
            changes.to_read.append((file, new))
    _follow_companions(changes, found, ledger.meta.get("companions", {}))
    # The inbox is cleared of what has been published, and such a file is not missing.
    cleared = (entry for entry in known.values() if entry.source == INBOX and entry.load_id is not None)
    changes.files |= {e.path: replace(e, is_missing=False) for e in cleared if e.path not in changes.files}
    absent = [entry for path, entry in known.items() if path not in changes.files]
    unreadable = [path for path, file in found.items() if file.error]
    for entry in absent:
        if entry.source in frozen:
            changes.files[entry.path] = entry
        elif entry.load_id is not None:
            # Keep the entry, as its rows are kept. It is not called missing if its folder could not be listed.
            is_unknown = any(is_within(entry.path, folder) for folder in unreadable)
            changes.files[entry.path] = entry if is_unknown else replace(entry, is_missing=True)
    if appeared := [entry for _, entry in changes.to_read if entry.path not in known]:
        gone_before = {*hold.gone, *(entry.path for entry in absent if entry.is_missing)}
        held = (entry for entry in absent if entry.status == "loaded" and entry.source not in frozen)
        vanished = [entry for entry in held if entry.path not in gone_before and has_vanished(entry.path)]
        changes.moves = find_moves(vanished, appeared) | hub.find_relocated(absent, appeared)
    return changes


def _follow_companions(changes: Changes, found: dict[str, Found], companions: dict[str, list[str]]) -> None:
    """A file is read again when another that its reader looked for has come or changed."""
    to_read = {entry.path for _, entry in changes.to_read}
    for path, sought in companions.items():
        if path in changes.files and path in found and path not in to_read and not to_read.isdisjoint(sought):
            file = found[path]
            changes.to_read.append((file, replace(changes.files[path], reader_key=_reader_key(file, file.options))))


def _reader_key(file: Found, options: dict[str, Any]) -> str:
    """Once the file is loaded, the digest of its own reader and a colon are put before this."""
    readers = all_readers_digest() + own_formats_digest(file.formats)
    return f"{readers} {json.dumps([scrub_name(file.root), options], sort_keys=True)}"


def _has_same_reader(found: Found, entry: FileEntry) -> bool:
    """Whether the format that read the file would still claim it, and that format's code is unchanged."""
    # Not above: a build with nothing to do never needs the readers.
    from evalhouse.ingest.readers.formats import formats_for

    try:
        file = found.for_readers()
        claimant = next(candidate for candidate in formats_for(file) if candidate.claims(file))
    except Exception:  # Reading the file meets the same error, and reports it.
        return False
    return entry.reader_key.startswith(f"{reader_digest_for(claimant.name, found.formats)}:")


def _is_held(file: Found, entry: FileEntry, hold: Hold) -> bool:
    """Whether a rollback undid this version of the file, under today's options or those that it also undid."""
    choices = [choice for choice in hold.choices if (choice.section, choice.key) == ("sources", file.source)]
    undone = [choice.after for choice in choices] if any(choice.before == file.options for choice in choices) else []
    versions = {replace(entry, reader_key=_reader_key(file, o)).version for o in (file.options, *undone)}
    return not versions.isdisjoint(hold.files[entry.path])


def _digest(file: Found, digests: Digests, settle: float, now: float) -> str | None:
    """None for a file that has changed within the last `settle` seconds."""
    if file.error:
        return UNREADABLE + file.error
    try:
        is_fresh = settle > 0 and abs(now - Path(file.path).stat().st_mtime) < settle
        return digests.cached(file.path) if is_fresh else digests.of(file.path)
    except FileNotFoundError:
        raise
    except OSError as error:
        return f"{UNREADABLE}{error.strerror}"
