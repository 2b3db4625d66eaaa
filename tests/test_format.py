"""A warehouse that a release wrote must open in every later one, so its raw tables may not drift unnoticed."""

import json
from pathlib import Path

import duckdb

from evalhouse.store.schema import FORMAT_VERSION, create_raw_tables


def test_the_raw_tables_of_this_format_version_are_unchanged():
    """A new table is fine, as a build creates what is missing. Any other change needs a migration and a new version."""
    released = json.loads(Path(__file__).with_name(f"format_{FORMAT_VERSION}.json").read_text())
    with duckdb.connect() as db:
        create_raw_tables(db)
        query = """select table_name, string_agg(column_name || ' ' || data_type, ', ' order by column_index)
            from duckdb_columns() where schema_name = 'raw' group by all"""
        assert released.items() <= dict(db.sql(query).fetchall()).items()
