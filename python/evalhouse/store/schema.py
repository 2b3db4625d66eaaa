"""The raw tables, their format version, and how a database that will be published is opened."""

import json
from pathlib import Path
from typing import Any

import duckdb

from evalhouse.errors import EvalhouseError

Connection = duckdb.DuckDBPyConnection

# A change to the raw tables needs the next number, and a step in `migrations`.
FORMAT_VERSION = 2


def create_raw_tables(db: Connection) -> None:
    db.execute("create schema if not exists raw")
    for script in sorted(Path(__file__).with_name("raw").glob("*.sql")):
        db.execute(script.read_text(encoding="utf-8"))


def landed_tables(db: Connection) -> list[str]:
    """The raw tables that readers fill."""
    names = db.execute(
        "select table_name from duckdb_columns() "
        "where database_name = current_database() and schema_name = 'raw' "
        "and column_name = 'load_id' and table_name != 'files'"
    ).fetchall()
    return [name for (name,) in names]


def id_shifts(load_shift: int, part_shift: int) -> dict[str, int]:
    """What to add to each id column, so that rows that were landed elsewhere follow those that are here."""
    within_load = dict.fromkeys(("checkpoint_id", "cell_id", "block_id", "target_set_id"), load_shift << 32)
    return {"load_id": load_shift, "part_id": part_shift, "record_id": part_shift, **within_load}


def open_for_writing(path: Path, memory_limit: str) -> Connection:
    """Open a build's private database, in the storage format that DuckDB 1.4 reads."""
    db = duckdb.connect(
        path,
        config={
            "storage_compatibility_version": "v1.4.0",
            "autoinstall_known_extensions": False,
            "memory_limit": memory_limit,
        },
    )
    return without_progress_bar(db)


def open_for_reading(path: Path) -> Connection:
    return without_progress_bar(duckdb.connect(path, read_only=True))


def without_progress_bar(db: Connection) -> Connection:
    # In a Jupyter kernel without ipywidgets it is off already, and DuckDB refuses to set it.
    if db.execute("select current_setting('enable_progress_bar')").fetchall()[0][0]:
        db.execute("set enable_progress_bar = false")
    return db


def read_meta(db: Connection) -> dict[str, Any]:
    meta = read_pairs(db, "meta")
    if meta.get("format_version", FORMAT_VERSION) > FORMAT_VERSION:
        raise EvalhouseError(
            f"This warehouse has format version {meta['format_version']}, and this release of evalhouse "
            f"writes version {FORMAT_VERSION}. Nothing was changed. Upgrade evalhouse to use it."
        )
    return meta


def format_of(db: Connection) -> int:
    return int(read_meta(db)["format_version"])


def read_pairs(db: Connection, table: str) -> dict[str, Any]:
    return {key: json.loads(value) for key, value in db.execute(f"from raw.{table}").fetchall()}


def write_pairs(db: Connection, table: str, pairs: dict[str, Any]) -> None:
    """Replace the content of a raw table of names and JSON values."""
    db.execute(f"delete from raw.{table}")
    db.execute(
        f"insert into raw.{table} select unnest($1::varchar[]), unnest($2::varchar[])",
        [list(pairs), [json.dumps(value) for value in pairs.values()]],
    )
