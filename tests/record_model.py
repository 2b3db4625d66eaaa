"""What a warehouse should hold after any history, by the rules of docs/scheduling.md. It knows nothing of the code."""

import os
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple


class Version(NamedTuple):
    text: str
    # The option of its source.
    temperature: str | None


@dataclass
class File:
    # The version that was last looked at, and the last one that could be read.
    seen: Version | None
    rows: Version | None
    is_missing: bool = False

    @property
    def status(self):
        return "missing" if self.is_missing else "loaded" if self.seen == self.rows else "rejected"


@dataclass
class Build:
    files: dict = field(default_factory=dict)
    # Each source's temperature.
    sources: dict = field(default_factory=dict)
    forgotten: set = field(default_factory=set)
    moves: dict = field(default_factory=dict)


def is_readable(path, text):
    return not path.endswith(".gz") and text.endswith("\n")


def text_of(file):
    return file.seen and file.seen.text


def run_of(path):
    return "/".join(path.split("/")[:2])


class Record:
    """Paths are like `source/run/file`. Whole runs are forgotten."""

    def __init__(self):
        self.now, self.builds = Build(), {}
        # For each path, the versions that are held back; and the id of the newest undone build with rows, and its file.
        self.held, self.held_rows = defaultdict(list), {}
        self.undone_sources, self.undone_moves, self.undone_names = [], {}, set()
        # The files that were there at the last refresh or rollback.
        self.last_seen = set()

    def refresh(self, disk):
        files = self.now.files
        found = {
            path: Version(text, self.now.sources[source])
            for path, text in disk.items()
            if (source := path.partition("/")[0]) in self.now.sources and run_of(path) not in self.now.forgotten
        }
        to_read = {
            path: version
            for path, version in found.items()
            if path not in files or files[path].seen != version
            if not self.is_held(path, version)
        }
        vanished = {
            path: file.seen.text
            for path, file in files.items()
            if path in self.last_seen and path not in disk and file.status == "loaded"
        }
        moves = one_for_one(vanished, {path: new.text for path, new in to_read.items() if path not in files})
        for path, version in to_read.items():
            files.setdefault(path, File(None, None)).seen = version
            if is_readable(path, version.text):
                files[path].rows = version
                self.release(path)
        for path, file in list(files.items()):
            file.is_missing = path not in found
            if path in moves and files[moves[path]].rows:
                self.now.moves[path] = moves[path]
                del files[path]
            elif file.is_missing and not file.rows:
                del files[path]
        self.last_seen = set(found)

    def is_held(self, path, version):
        """Its bytes are held under the options that they had, and under those that the rollback brought back."""
        undone = [(before, after) for source, before, after in self.undone_sources if path.startswith(source)]
        temperatures = {version.temperature}
        if version.temperature in dict(undone):
            temperatures |= {after for _, after in undone}
        held = filter(None, self.held.get(path, ()))
        return any(seen.text == version.text and seen.temperature in temperatures for seen in held)

    def release(self, path):
        self.held.pop(path, None)
        self.held_rows.pop(path, None)
        self.undone_moves = {old: new for old, new in self.undone_moves.items() if new != path}

    def name(self, run):
        self.now.forgotten.discard(run)

    def forget(self, run):
        self.now.files = {path: file for path, file in self.now.files.items() if run_of(path) != run}
        for path in [path for path in self.held if run_of(path) == run]:
            self.release(path)
        self.undone_names.discard(run)
        self.now.forgotten.add(run)

    def published_as(self, build_id):
        self.builds[build_id] = deepcopy(self.now)

    def go_back(self, undone_id, build_id, disk):
        self.last_seen = set(disk)
        undone, self.now = self.now, deepcopy(self.builds[build_id])
        for path, file in undone.files.items():
            before = self.now.files.get(path)
            if not before or (before.seen, before.rows) != (file.seen, file.rows):
                self.held[path].append(file.seen)
                has_new_rows = file.rows and (not before or file.rows != before.rows or file.rows == file.seen)
                if has_new_rows and undone_id > self.held_rows.get(path, [""])[0]:
                    self.held_rows[path] = undone_id, file
        gone = self.now.files.keys() - undone.files.keys()
        self.undone_moves |= {old: new for old, new in undone.moves.items() if old in gone}
        self.undone_names |= self.now.forgotten - undone.forgotten
        for source, temperature in undone.sources.items():
            if (before := self.now.sources.get(source, "absent")) != temperature:
                self.undone_sources.insert(0, (source, before, temperature))

    def resume(self):
        for source, before, temperature in self.undone_sources:
            if self.now.sources.get(source, "absent") == before:
                self.now.sources[source] = temperature
        self.now.forgotten -= self.undone_names
        files, restored = self.now.files, set()
        for path, (_, file) in self.held_rows.items():
            if run_of(path) not in self.now.forgotten:
                files[path] = File(file.seen if file.seen == file.rows else None, file.rows, is_missing=True)
                restored.add(path)
        for old, new in self.undone_moves.items():
            if new in restored and old in files and text_of(files[old]) == text_of(files[new]):
                self.now.moves[old] = new
                del files[old]
        self.held, self.held_rows = defaultdict(list), {}
        self.undone_sources, self.undone_moves, self.undone_names = [], {}, set()


def one_for_one(vanished, appeared):
    """The moves among files that are given by path and text."""
    moves = {}
    for text in set(vanished.values()):
        sides = [sorted(path for path in files if files[path] == text) for files in (vanished, appeared)]
        old, new = ([os.path.relpath(path, os.path.commonpath(side)) for path in side] for side in sides)
        if old == new:
            moves |= dict(zip(*sides, strict=True))
    return moves
