"""Content hashes: of source files, remembered while they stay untouched, and of our own code."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from evalhouse.scrubbing import scrub_name
from evalhouse.store.notes import read_note, write_note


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
        # Each file's signature and digest, by its scrubbed path.
        self._known = read_note(cache, dict[str, tuple[list[int], str]]) or {}
        self._used: dict[str, tuple[list[int], str]] = {}

    def cached(self, path: str) -> str | None:
        """The digest, if the file is untouched since it was last taken."""
        known = self._known.get(name := scrub_name(path))
        if known is None or signature(path) != known[0]:
            return None
        self._used[name] = known
        return known[1]

    def of(self, path: str) -> str:
        if (digest := self.cached(path)) is None:
            sign = signature(path)
            with Path(path).open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            self._used[scrub_name(path)] = (sign, digest)
        return digest

    def is_untouched(self, path: str) -> bool:
        """Whether the file is still as it was when its digest was taken."""
        used = self._used.get(scrub_name(path))
        try:
            return used is None or signature(path) == used[0]
        except OSError:
            return False

    def save(self) -> None:
        if self._used != self._known:
            write_note(self._cache, self._used)
