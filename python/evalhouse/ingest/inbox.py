"""The folder in a warehouse where `evalhouse.log` leaves files, until a build has published their rows.

The ledger has them as `inbox/NAME`, and the source as `inbox`, wherever the warehouse lies.
"""

import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote

from evalhouse.ingest.readers.kinds import LOGGED
from evalhouse.scrubbing import scrub_name
from evalhouse.store.layout import INBOX, Layout

_MAX_NAME_PART_BYTES = 60
# Whether a writer on another machine is still alive can't be asked.
_ABANDONED_AFTER_SECONDS = 3600


def file_name(names: Iterable[object], stamp: str) -> str:
    """`rl@100@math@STAMP.logged`, so that a glob can pick a run's or a step's files."""
    escaped = (re.sub(r"^\.|[^\w.+=-]", lambda mark: quote(mark[0], "").replace(".", "%2E"), str(n)) for n in names)
    cut = (name.encode()[:_MAX_NAME_PART_BYTES].decode(errors="ignore") for name in escaped)
    return f"{'@'.join([*cut, stamp])}.{LOGGED}"


def waiting(layout: Layout) -> dict[str, Path]:
    """The files that are whole, by their paths in the ledger."""
    return {scrub_name(f"{INBOX}/{path.name}"): path for path in layout.inbox.glob(f"[!.]*.{LOGGED}")}


def clear(layout: Layout, is_done: Callable[[str], bool]) -> None:
    """Delete these files, and what killed writers left. One that can't be deleted is not read twice."""
    for name, path in waiting(layout).items():
        if is_done(name):
            with suppress(OSError):
                path.unlink()
    for path in layout.inbox.glob(f".*.{LOGGED}"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                path.unlink()


def as_in_ledger(layout: Layout, path: str) -> str:
    """An absolute path or glob, as the ledger has it if it is the inbox or lies there."""
    real = Path(path).resolve()
    return str(real.relative_to(layout.root)) if real.is_relative_to(layout.inbox) else path


def holds(path: str) -> bool:
    """Whether a path of the ledger's is the inbox or lies there. All others are absolute, or on the Hub."""
    return path.partition("/")[0] == INBOX


def matches(path: str, glob: str) -> bool:
    return holds(glob) and fnmatchcase(path, glob)
