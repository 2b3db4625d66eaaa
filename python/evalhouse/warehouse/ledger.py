"""What a warehouse remembers between builds: its sources, its files and its settings."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from evalhouse.warehouse.schema import Connection, read_meta, write_pairs


@dataclass(frozen=True)
class FileEntry:
    """A row of raw.files."""

    path: str
    source: str
    digest: str
    reader_key: str
    format: str | None
    status: str
    detail: str | None
    is_missing: bool = False
    load_id: int | None = None
    revision: str | None = None


@dataclass
class Ledger:
    meta: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    # Each source's options.
    sources: dict[str, dict[str, Any]] = field(default_factory=dict)
    # True for a forgotten path, False for one within it that was named again. The nearest one holds.
    forgotten: dict[str, bool] = field(default_factory=dict)
    files: dict[str, FileEntry] = field(default_factory=dict)

    @classmethod
    def read(cls, db: Connection) -> "Ledger":
        def pairs(table: str) -> dict[str, Any]:
            return {key: json.loads(value) for key, value in db.execute(f"from raw.{table}").fetchall()}

        return cls(
            read_meta(db),
            pairs("settings"),
            pairs("sources"),
            pairs("forgotten"),
            {row[0]: FileEntry(*row) for row in db.execute("from raw.files").fetchall()},
        )

    def write(self, db: Connection) -> None:
        write_pairs(db, "meta", self.meta)
        write_pairs(db, "settings", self.settings)
        write_pairs(db, "sources", self.sources)
        write_pairs(db, "forgotten", self.forgotten)
        replace_rows(db, "files", [asdict(entry) for entry in self.files.values()])


def replace_rows(db: Connection, table: str, rows: list[dict[str, Any]]) -> None:
    db.execute(f"delete from raw.{table}")
    insert_rows(db, table, rows)


def insert_rows(db: Connection, table: str, rows: list[dict[str, Any]]) -> None:
    import pyarrow as pa  # Not above: a build with nothing to do never needs it.

    if rows:
        db.from_arrow(pa.Table.from_pylist(rows)).query("new_rows", f"insert into raw.{table} by name from new_rows")
        db.execute("drop view if exists new_rows")
