"""Finds the files of each source."""

import errno
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evalhouse.ingest import hub, inbox
from evalhouse.scrubbing import scrub_name
from evalhouse.settings.config import SourceOptions
from evalhouse.settings.declaration import Declaration
from evalhouse.store import hold
from evalhouse.store.layout import INBOX, MARKER, Layout, StrPath

if TYPE_CHECKING:
    from evalhouse.ingest.readers.source_file import SourceFile

_WILDCARD = re.compile(r"[*?\[]")
_WAREHOUSE_NAMES = ("builds", "current", "hub", "question_rows", hold.NOTE)
# Why a path leads nowhere, as opposed to somewhere that can't be read.
NOT_THERE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP)


@dataclass(frozen=True)
class Found:
    path: str
    source: str
    root: str
    options: dict[str, Any]
    # For a folder that could not be listed, the system's reason.
    error: str | None = None
    # The user's own formats.
    formats: Sequence[Declaration] = ()

    def for_readers(self) -> SourceFile:
        # Not above: a build with nothing to do never needs the readers.
        from evalhouse.ingest.readers.source_file import SourceFile

        path, options = Path(self.path), SourceOptions.model_validate(self.options)
        if self.source == INBOX:
            return SourceFile(Path(INBOX, path.name), Path(INBOX), options, opener=lambda: path.open("rb"))
        return SourceFile(path, Path(self.root), options, self.formats)


@dataclass
class Listing:
    # The folder that the source's identities are relative to.
    root: str
    files: list[str] = field(default_factory=list)
    # The system's reason for each folder that could not be listed.
    unreadable: dict[str, str] = field(default_factory=dict)


def source_name(source: StrPath, base: Path | None = None) -> str:
    """A source as it is remembered: absolute, with links left as they are."""
    if str(source).startswith(hub.SCHEME):
        hub.HubSource.parse(name := str(source).rstrip("/"))
        return name
    return os.path.normpath((base or Path.cwd()) / Path(source).expanduser())


def source_names(sources: StrPath | Iterable[StrPath]) -> list[str]:
    return [source_name(source) for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def is_named_by(path: str, named: str) -> bool:
    """Whether `forget` of this folder or file, or of this glob in the inbox, reaches the path."""
    return is_within(path, named) or inbox.matches(path, named)


def is_glob(source: str) -> bool:
    return bool(_WILDCARD.search(source)) and not Path(source).exists()


def is_forgotten(path: str, forgotten: dict[str, bool], below: str = "") -> bool:
    """The entry for the path or its nearest folder decides. Entries for `below` and above it are ignored."""
    while forgotten and len(path) > len(below):
        if path in forgotten:
            return forgotten[path]
        path = path.rpartition(os.sep)[0]
    return False


def find_files(
    layout: Layout, sources: dict[str, dict[str, Any]], forgotten: dict[str, bool], formats: Sequence[Declaration]
) -> dict[str, Found]:
    """Every file of every source, by its path as the ledger has it.

    Where sources overlap, the narrowest gives the options, and the widest the root from which runs are named.
    """
    logged = inbox.waiting(layout) if INBOX in sources else {}
    found = {name: Found(str(path), INBOX, INBOX, {}) for name, path in logged.items()}
    for source in sorted(sources.keys() - {INBOX}, key=lambda source: (len(source), source)):
        listing = expand(hub.local_path(layout, source))
        # A glob that was named within a forgotten folder lets in what it matches there, now or later.
        below = listing.root if forgotten.get(source) is False else ""
        for path in (*listing.files, *listing.unreadable):
            if not is_forgotten(name := scrub_name(path), forgotten, below):
                root = min(found[name].root, listing.root, key=len) if name in found else listing.root
                found[name] = Found(path, source, root, sources[source], listing.unreadable.get(path), formats)
    return dict(sorted(found.items()))


def expand(source: str) -> Listing:
    if Path(source).is_file():
        return Listing(str(Path(source).parent), [source])
    if not is_glob(source):
        return _walk(source, ("**",))
    root = next(filter(Path.is_dir, Path(source).parents))
    return _walk(str(root), (*Path(source).relative_to(root).parts, "**"))


def _walk(root: str, pattern: tuple[str, ...]) -> Listing:
    """The files whose path below `root` matches, less those of warehouses and exports.

    Each folder is read once. Links are followed last, so that one never takes a folder away from its own path.
    """
    listing, seen = Listing(root), set()
    # Each folder is queued with the indexes of the pattern's parts that its entries may match.
    folders, links = [(root, _reach(pattern, {0}))], list[tuple[str, frozenset[int]]]()
    while folders or links:
        folder, places = folders.pop() if folders else links.pop(0)
        try:
            info = Path(folder).stat()
            if (visit := (info.st_dev, info.st_ino, places)) in seen:
                continue
            seen.add(visit)
            for entry in _entries(folder, is_top=folder == root):
                if not (reached := _step(pattern, places, entry.name)):
                    continue
                if entry.is_symlink() and not Path(entry).is_file():
                    links.append((entry.path, reached))
                elif entry.is_dir():
                    folders.append((entry.path, reached))
                elif entry.is_file() and len(pattern) in reached:
                    listing.files.append(entry.path)
        except OSError as error:
            if error.errno not in NOT_THERE:
                listing.unreadable[folder] = str(error.strerror)
    return listing


def _entries(folder: str, *, is_top: bool) -> list[os.DirEntry[str]]:
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    if not any(entry.name == MARKER for entry in entries):
        return entries
    return [entry for entry in entries if is_top and entry.name not in _WAREHOUSE_NAMES]


@lru_cache(4096)
def _step(pattern: tuple[str, ...], places: frozenset[int], name: str) -> frozenset[int]:
    """The indexes in the pattern that are reached by matching one more name. No wildcard matches a hidden name."""
    is_hidden = name.startswith((".", "~$")) or name in ("__MACOSX", "lost+found")
    return _reach(
        pattern,
        {
            place + (part != "**")
            for place, part in enumerate(pattern)
            if place in places and (not is_hidden or part[0] == name[0]) and fnmatchcase(name, part)
        },
    )


def _reach(pattern: tuple[str, ...], places: set[int]) -> frozenset[int]:
    """Adds the index after each `**`, which may match no folder at all."""
    for place, part in enumerate(pattern):
        if part == "**" and place in places:
            places.add(place + 1)
    return frozenset(places)
