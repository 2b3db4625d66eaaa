"""Finds the files of each source."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalhouse.warehouse.layout import MARKER, StrPath

_WILDCARD = re.compile(r"[*?\[]")


@dataclass(frozen=True)
class Found:
    path: str
    source: str
    root: str
    options: dict[str, Any]


def source_name(source: StrPath, base: Path | None = None) -> str:
    """A source as it is remembered: absolute, with links left as they are."""
    return os.path.normpath((base or Path.cwd()) / Path(source).expanduser())


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def find_files(sources: dict[str, dict[str, Any]], forgotten: set[str]) -> dict[str, Found]:
    """Every file of every source. Where sources overlap, the most exact one gives the options."""
    found: dict[str, Found] = {}
    for source in sorted(sources, key=lambda source: (len(source), source)):
        # Naming a path within a forgotten folder brings that path back.
        left_out = {path for path in forgotten if path == source or not is_within(source, path)}
        root, paths = expand(source)
        for path in paths:
            if not left_out or left_out.isdisjoint([path, *map(str, Path(path).parents)]):
                found[path] = Found(path, source, root, sources[source])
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
        entries = [entry for entry in entries if entry.name not in ("builds", "current")]
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name == "__MACOSX":
            continue
        if entry.is_dir():
            yield from _walk(entry.path, seen)
        elif entry.is_file():
            yield entry.path
