"""Opens the published build, which a later build may replace and delete at any moment."""

from pathlib import Path

import duckdb

from evalhouse.errors import EvalhouseError
from evalhouse.store.layout import Layout
from evalhouse.store.schema import Connection, open_for_reading, read_meta, without_progress_bar


def open_published(layout: Layout) -> tuple[Path, Connection]:
    """The build's file, and a read-only connection to it. That goes on working once the file is deleted."""
    database = layout.published_database()
    while True:
        try:
            db = open_for_reading(database)
            read_meta(db)
        except (OSError, duckdb.Error) as error:
            tried, database = database, layout.published_database()
            if database == tried:
                raise EvalhouseError(f"Can't open the warehouse in {layout.root}: {error}") from None
        else:
            return database, _with_settings(db)


def another_connection(db: Connection) -> Connection:
    """To the same build, with the settings that a DuckDB cursor does not inherit."""
    return _with_settings(without_progress_bar(db.cursor()))


def _with_settings(db: Connection) -> Connection:
    return db.execute("set search_path = 'main,marts,audit'; set autoinstall_known_extensions = false")
