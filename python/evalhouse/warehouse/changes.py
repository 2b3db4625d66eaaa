"""Compares the files on disk with the ledger."""

import json
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from evalhouse.readers import kinds
from evalhouse.warehouse.digests import Digests, digest_of_files
from evalhouse.warehouse.ledger import FileEntry
from evalhouse.warehouse.sources import Found


@dataclass
class Changes:
    # The ledger's files as they are to be, but for the outcome of those still to read.
    files: dict[str, FileEntry] = field(default_factory=dict)
    to_read: list[tuple[Found, FileEntry]] = field(default_factory=list)


@cache
def _readers_digest() -> str:
    return digest_of_files(Path(kinds.__file__).parent.rglob("*.py"))


def find_changes(known: dict[str, FileEntry], found: dict[str, Found], digests: Digests) -> Changes:
    changes = Changes()
    for path, file in found.items():
        if (name := path.encode(errors="backslashreplace").decode()) != path:
            changes.files[name] = FileEntry(name, file.source, "", "", None, "skipped", "its name is not UTF-8")
            continue
        if kinds.kind_of(path.rpartition("/")[2]) is None:
            changes.files[path] = FileEntry(path, file.source, "", "", None, "skipped", kinds.LOOKED_FOR)
            continue
        try:
            digest = digests.of(path)
        except FileNotFoundError:
            continue
        except OSError as error:
            digest = f"unreadable: {error.strerror}"
        key = json.dumps([_readers_digest(), file.root, file.options], sort_keys=True)
        entry = known.get(path) or FileEntry(path, file.source, "", "", None, "skipped", None)
        is_same = (entry.digest, entry.reader_key) == (digest, key)
        changes.files[path] = entry = replace(entry, source=file.source, is_missing=False)
        if not is_same:
            changes.to_read.append((file, replace(entry, digest=digest, reader_key=key)))
    arrived = {entry.digest for _, entry in changes.to_read if changes.files[entry.path].digest != entry.digest}
    for path, entry in known.items():
        # A file that is gone stays on record if it holds rows, unless its bytes have just arrived elsewhere.
        has_moved = entry.status == "loaded" and entry.digest in arrived
        if path not in changes.files and entry.load_id is not None and not has_moved:
            changes.files[path] = replace(entry, is_missing=True)
    return changes
