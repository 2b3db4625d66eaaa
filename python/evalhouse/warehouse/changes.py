"""Compares the files on disk with the ledger."""

import json
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from evalhouse.readers import kinds
from evalhouse.warehouse.digests import Digests, digest_of_files
from evalhouse.warehouse.ledger import FileEntry, Ledger
from evalhouse.warehouse.sources import Found


@dataclass
class Changes:
    # The ledger's files as they are to be, but for the outcome of those still to read.
    files: dict[str, FileEntry] = field(default_factory=dict)
    to_read: list[tuple[Found, FileEntry]] = field(default_factory=list)
    n_unsettled: int = 0
    n_held: int = 0

    def notices(self) -> list[str]:
        counts = {
            "Files that are still changing, left for next time": self.n_unsettled,
            "Files held back by a rollback, until they change or `evalhouse build --resume`": self.n_held,
            "Files that are gone, whose rows are kept until `evalhouse forget`": sum(
                entry.is_missing for entry in self.files.values()
            ),
        }
        return [f"{what}: {count:,}." for what, count in counts.items() if count]


@cache
def _readers_digest() -> str:
    return digest_of_files(Path(kinds.__file__).parent.rglob("*.py"))


def version_of(entry: FileEntry) -> str:
    """A file's bytes and options, whichever release read them."""
    return entry.digest + entry.reader_key.partition(" ")[2]


def find_changes(
    ledger: Ledger,
    found: dict[str, Found],
    digests: Digests,
    *,
    settle: float,
    held: Mapping[str, list[str]],
    frozen: Collection[str],
) -> Changes:
    """Nothing is read from the `frozen` sources, nor in a `held` version, nor if under `settle` seconds old."""
    known, changes, now = ledger.files, Changes(), time.time()
    revisions = ledger.meta.get("revisions", {})
    for path, file in found.items():
        if (name := path.encode(errors="backslashreplace").decode()) != path:
            changes.files[name] = FileEntry(name, file.source, "", "", None, "skipped", "its name is not UTF-8")
            continue
        if kinds.kind_of(path.rpartition("/")[2]) is None:
            changes.files[path] = FileEntry(path, file.source, "", "", None, "skipped", kinds.LOOKED_FOR)
            continue
        entry = known.get(path) or FileEntry(path, file.source, "", "", None, "skipped", None)
        entry = replace(entry, source=file.source, is_missing=False)
        try:
            is_fresh = settle > 0 and file.source not in revisions and abs(now - Path(path).stat().st_mtime) < settle
            digest = digests.cached(path) if is_fresh or file.source in frozen else digests.of(path)
        except FileNotFoundError:
            continue
        except OSError as error:
            is_fresh, digest = False, f"unreadable: {error.strerror}"
        key = f"{_readers_digest()} {json.dumps([file.root, file.options], sort_keys=True)}"
        new = replace(entry, digest=digest or "", reader_key=key, revision=revisions.get(file.source))
        if path in known:
            changes.files[path] = entry
        if (entry.digest, entry.reader_key) == (digest, key) or file.source in frozen:
            continue
        if digest is None:
            changes.n_unsettled += 1
        elif version_of(new) in held.get(path, ()):
            changes.n_held += 1
        else:
            changes.files[path] = entry
            changes.to_read.append((file, new))
    arrived = {entry.digest for _, entry in changes.to_read if changes.files[entry.path].digest != entry.digest}
    for path, entry in known.items():
        # A file that is gone stays on record if it holds rows, unless its bytes have just arrived elsewhere.
        has_moved = entry.status == "loaded" and entry.digest in arrived
        if path not in changes.files and entry.load_id is not None and not has_moved:
            changes.files[path] = replace(entry, is_missing=True)
    return changes
