"""Writes a file whole or not at all."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to, with the same folder and suffix. Unless the block raises, it then replaces `path`.

    A symbolic link is itself replaced: resolve it first to write through it.
    """
    # The name holds the writer's process id, to tell what a killed writer left from what a live one is writing.
    for left in path.parent.glob(f".partial-*-{glob.escape(path.name)}"):
        with suppress(PermissionError, ValueError):
            try:
                os.kill(int(left.name.split("-")[1]), 0)
            except ProcessLookupError:
                left.unlink(missing_ok=True)
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        with partial.open("rb") as stream:
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
