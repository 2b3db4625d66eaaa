"""What can still be known of a file that was set aside: whose results it would have held."""

import io
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.ingest.readers.identity import Identifier
from evalhouse.ingest.readers.kinds import LOGGED, kind_of
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.column_roles import cast_roles
from evalhouse.ingest.readers.table.loaders import load_grid
from evalhouse.settings.roles import IDENTITY

_HEAD_BYTES = 2**20
_FIELDS = ("run", "seeded_run", "config", "seed", "step", "benchmark", "shard")
_UNREADABLE = (BadFileError, NotAResultError, OSError, EOFError, ValueError, RecursionError, pa.ArrowException)


class _Head(SourceFile):
    """A file's first whole lines."""

    def open_bytes(self) -> IO[bytes]:
        with super().open_bytes() as stream:
            return io.BytesIO(stream.read(_HEAD_BYTES).rpartition(b"\n")[0] + b"\n")


def unread_results(file: SourceFile, *, is_folder: bool) -> list[dict[str, Any]]:
    """Rows of raw.unread_results, less the path: by the columns of its first rows, the options and its path."""
    if is_folder:
        file = replace(file, path=Path(file.path, "results.csv"))
    elif kind_of(file.path.name) in ("tfevents", LOGGED):
        return []
    found = []
    for said in _said_by_first_rows(file) or [{}]:
        with suppress(BadFileError):
            identity = (identifier := Identifier(file)).identify(said)
            identity |= {"shard": identifier.shard and identifier.shard.number} | (
                {"benchmark": None} if is_folder else {}
            )
            found.append({name: identity[name] for name in _FIELDS})
    return [dict(row) for row in dict.fromkeys(tuple(row.items()) for row in found)]


def _said_by_first_rows(file: SourceFile) -> list[dict[str, str | None]]:
    with suppress(*_UNREADABLE):
        head = _Head(file.path, file.root, file.options)
        if head.kind in ("csv", "jsonl") and len(grid := load_grid(head)):
            asked = {role: name for role, name in file.options.column.items() if role in IDENTITY}
            roles, _ = cast_roles(grid, asked, among=IDENTITY)
            columns = {role: column for role, column in roles.items() if role in IDENTITY and column.lengths is None}
            _, firsts = grid.group(*(column.codes for column in columns.values()))
            return [{role: column.at(row) for role, column in columns.items()} for row in firsts]
    return []
