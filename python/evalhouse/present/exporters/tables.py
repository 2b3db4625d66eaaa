"""The tables that an export copies."""

from typing import NamedTuple

from evalhouse.sqltext import identifier
from evalhouse.store.schema import Connection


class Column(NamedTuple):
    name: str
    type: str
    description: str | None


class Table(NamedTuple):
    schema: str
    name: str
    description: str | None
    columns: tuple[Column, ...]

    @property
    def relation(self) -> str:
        return f"{identifier(self.schema)}.{identifier(self.name)}"


def public_tables(db: Connection, *, questions: bool) -> list[Table]:
    """The marts, the audit tables, and the user's own models in `main`."""
    rows = db.sql("""
        with relations as (
            select schema_name, table_name, comment from duckdb_tables() where not temporary
            union all
            select schema_name, view_name, comment from duckdb_views() where not internal and not temporary
        )
        select schema_name, table_name, r.comment, list((column_name, data_type, c.comment) order by column_index)
        from relations as r join duckdb_columns() as c using (schema_name, table_name)
        where schema_name in ('marts', 'audit', 'main') and not c.internal
        group by all order by all
    """).fetchall()
    tables = [Table(*row[:3], tuple(Column(*column) for column in row[3])) for row in rows]  # type: ignore[call-arg]
    return [table for table in tables if questions or not _has_question_rows(table)]


def _has_question_rows(table: Table) -> bool:
    return table.schema == "marts" and table.name != "runs" and any(c.name == "question" for c in table.columns)
