"""Content hashes: of source files, remembered while they stay untouched, and of our own code."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from evalhouse.warehouse.notes import read_note, write_note


def signature(path: str) -> list[int]:
    """What changes whenever a file is written, even by a tool that restores its time."""
    info = os.stat(path)  # noqa: PTH116
    return [info.st_size, info.st_mtime_ns, info.st_ctime_ns]


def digest_of_files(paths: Iterable[Path], *extra: str) -> str:
    digest = hashlib.sha256("\0".join(extra).encode())
    for path in sorted(paths):
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:20]


class Digests:
    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._known: dict[str, tuple[list[int], str]] = {
            path: (sign, digest) for path, (sign, digest) in read_note(cache).items()
        }
        self._used: dict[str, tuple[list[int], str]] = {}

    def cached(self, path: str) -> str | None:
        """The digest, if the file is untouched since it was last taken."""
        if path not in self._known or signature(path) != self._known[path][0]:
            return None
        self._used[path] = self._known[path]
        return self._known[path][1]

    def of(self, path: str) -> str:
        if (digest := self.cached(path)) is None:
            sign = signature(path)
            with Path(path).open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            self._used[path] = (sign, digest)
        return digest

    def is_untouched(self, path: str) -> bool:
        """Whether the file is still as it was when its digest was taken."""
        try:
            return path not in self._used or signature(path) == self._used[path][0]
        except OSError:
            return False

    def save(self) -> None:
        if self._used != self._known:
            write_note(self._cache, self._used)
