"""Tells a file that has moved from one that was purged. Equal bytes alone don't: all-zero files are common."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from evalhouse.ingest.sources import NOT_THERE
from evalhouse.store.ledger import FileEntry


def has_vanished(path: str) -> bool:
    """Whether the path no longer exists. False for a file that no source covers, or that we may not look at."""
    try:
        Path(path).stat()
    except OSError as error:
        return error.errno in NOT_THERE
    return False


def find_moves(vanished: Iterable[FileEntry], appeared: Iterable[FileEntry]) -> dict[str, str]:
    """The new path of each vanished file that has moved, given all that vanished and appeared in one refresh.

    Files with equal bytes are paired only if their paths below a common folder match one for one.
    """
    by_digest: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, entries in enumerate((vanished, appeared)):
        for entry in entries:
            by_digest[entry.digest][side].append(entry.path)
    moves: dict[str, str] = {}
    for old, new in by_digest.values():
        if old and new and (before := _by_place(old)).keys() == (after := _by_place(new)).keys():
            moves |= {before[place]: after[place] for place in before}
    return moves


def _by_place(paths: list[str]) -> dict[str, str]:
    """The paths, keyed by what follows their common folder."""
    shared = os.path.commonpath(paths)
    return {path.removeprefix(shared).lstrip(os.sep): path for path in paths}
