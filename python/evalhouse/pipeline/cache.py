"""What a user's warehouses share, as it takes seconds to make: dbt's parse, and a warehouse with no rows."""

import gzip
import os
import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from evalhouse.files import replacing

_KEPT_FILES = 16


def cached(name: str) -> bytes:
    """Empty if it is absent or damaged. It is kept gzipped for the checksum."""
    try:
        return gzip.decompress(_path(name).read_bytes())
    except OSError, EOFError, zlib.error:
        return b""


def keep(name: str, content: bytes) -> None:
    with suppress(OSError):
        (path := _path(name)).parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as partial:
            partial.write_bytes(gzip.compress(content, 1))
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-_KEPT_FILES]:
            old.unlink()


def _path(name: str) -> Path:
    return platformdirs.user_cache_path("evalhouse") / f"{name}.gz"
