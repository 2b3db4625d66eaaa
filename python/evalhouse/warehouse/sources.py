"""Finds the files of each source."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalhouse.warehouse import hub
from evalhouse.warehouse.layout import MARKER, Layout, StrPath

_WILDCARD = re.compile(r"[*?\[]")
_WAREHOUSE_NAMES = ("builds", "current", "hub", "question_rows", "rolled_back.json")


@dataclass(frozen=True)
class Found:
    path: str
    source: str
    root: str
    options: dict[str, Any]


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


def is_forgotten(path: str, forgotten: dict[str, bool]) -> bool:
    while forgotten and path and path not in forgotten:
        path = path.rpartition(os.sep)[0]
    return forgotten.get(path, False)


def find_files(layout: Layout, sources: dict[str, dict[str, Any]], forgotten: dict[str, bool]) -> dict[str, Found]:
    """Every file of every source. Where sources overlap, the most exact one gives the options."""
    found: dict[str, Found] = {}
    for source in sorted(sources, key=lambda source: (len(source), source)):
        root, paths = expand(hub.local_path(layout, source))
        found |= {p: Found(p, source, root, sources[source]) for p in paths if not is_forgotten(p, forgotten)}
    return dict(sorted(found.items()))


def expand(source: str) -> tuple[str, list[str]]:
    """The folder that a source's identities are relative to, and its files."""
    path = Path(source)
    if path.is_file():
        return str(path.parent), [source]
    if path.is_dir() or not _WILDCARD.search(source):
        return source, list(_walk(source, set()))
    root = next(parent for parent in path.parents if parent.is_dir())
    matches = [str(root / match) for match in glob.iglob(str(path.relative_to(root)), root_dir=root, recursive=True)]
    return str(root), [
        file for match in matches for file in ([match] if Path(match).is_file() else _walk(match, set()))
    ]


def _walk(folder: str, seen: set[tuple[int, int]]) -> Iterator[str]:
    """Files below a folder, less hidden ones and warehouses. A linked folder is followed once."""
    try:
        info = Path(folder).stat()
        entries = sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name))
    except OSError:
        return
    if (info.st_dev, info.st_ino) in seen:
        return
    is_top = not seen
    seen.add((info.st_dev, info.st_ino))
    if any(entry.name == MARKER for entry in entries):
        if not is_top:
            return
        entries = [entry for entry in entries if entry.name not in _WAREHOUSE_NAMES]
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name == "__MACOSX":
            continue
        if entry.is_dir():
            yield from _walk(entry.path, seen)
        elif entry.is_file():
            yield entry.path
