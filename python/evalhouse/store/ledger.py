"""What a warehouse remembers between builds: its sources, its files and its settings."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from evalhouse.scrubbing import scrub_rows
from evalhouse.store.query import as_dicts
from evalhouse.store.schema import Connection, read_meta, read_pairs, write_pairs

if TYPE_CHECKING:
    import pyarrow as pa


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

    @property
    def version(self) -> str:
        """The file's bytes and options, whichever release read them."""
        return self.digest + self.reader_key.partition(" ")[2]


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
    def read(cls, db: Connection) -> Ledger:
        return cls(
            read_meta(db),
            read_pairs(db, "settings"),
            read_pairs(db, "sources"),
            read_pairs(db, "forgotten"),
            {row["path"]: FileEntry(**row) for row in as_dicts(db.sql("from raw.files"))},
        )

    def write(self, db: Connection) -> None:
        write_pairs(db, "meta", self.meta)
        write_pairs(db, "settings", self.settings)
        write_pairs(db, "sources", self.sources)
        write_pairs(db, "forgotten", self.forgotten)
        replace_rows(db, "files", [asdict(entry) for entry in self.files.values()])


def build_history(db: Connection) -> list[str]:
    """The builds that this one was made from, oldest first, and itself."""
    return [name for (name,) in db.sql("select build_id from raw.builds order by rowid").fetchall()]


def replace_rows(db: Connection, table: str, rows: list[dict[str, Any]]) -> None:
    db.execute(f"delete from raw.{table}")
    insert_rows(db, table, rows)


def insert_rows(db: Connection, table: str, rows: list[dict[str, Any]]) -> None:
    import pyarrow as pa  # Not above: a build with nothing to do never needs it.

    if rows:
        insert(db, table, pa.Table.from_pylist(rows))


def insert(db: Connection, table: str, rows: pa.Table) -> None:
    """Add rows to a raw table. Whatever comes from a file goes in this way, and so is scrubbed."""
    db.register("new_rows", scrub_rows(table, rows))
    db.execute(f"insert into raw.{table} by name from new_rows")
    db.unregister("new_rows")
