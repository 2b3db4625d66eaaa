"""Refills tables in PostgreSQL in one transaction.

The rows are deleted and inserted rather than the tables swapped or truncated: grants and views stay on a
table that stays, and no reader waits or sees it empty.
"""

import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.sql import SQL, Composed, Identifier, Literal

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.exporters.postgres_registry import REGISTRY, Postgres, Registry
from evalhouse.present.exporters.tables import Column, Table, public_tables
from evalhouse.progress import Progress
from evalhouse.sqltext import identifier, literal
from evalhouse.store.schema import Connection

_TYPES = {
    **dict.fromkeys(("TINYINT", "SMALLINT", "UTINYINT"), "smallint"),
    **dict.fromkeys(("INTEGER", "USMALLINT"), "integer"),
    **dict.fromkeys(("BIGINT", "UINTEGER"), "bigint"),
    **dict.fromkeys(("HUGEINT", "UBIGINT", "UHUGEINT", "DECIMAL"), "numeric"),
    **{name: name.lower() for name in ("BOOLEAN", "DATE", "TIMESTAMP WITH TIME ZONE", "UUID")},
    "FLOAT": "real",
    "DOUBLE": "double precision",
    "TIMESTAMP": "timestamp without time zone",
}
# Each table gets an index on those of these column lists that it has.
_INDEXES = (
    ("evaluation_id",),
    ("run",),
    ("config", "benchmark"),
    ("benchmark", "metric", "k"),
    ("arm", "size"),
)


def export_to_postgres(
    db: Connection, tables: list[Table], url: str, prefix: str, build_ids: Collection[str] | None, progress: Progress
) -> dict[str, int]:
    """Refuses to overwrite an export that is not from one of `build_ids`. With None, overwrites any."""
    try:
        parameters: dict[str, Any] = conninfo_to_dict(url)
    except psycopg.Error:
        # libpq's message would quote the address, with any password in it.
        raise UsageError("The address is not of the form postgresql://USER@HOST:PORT/DATABASE") from None
    if "@" in str(parameters.get("host")) or not str(parameters.get("port", 0)).replace(",", "").isdigit():
        raise UsageError("The address has a stray @, : or /. Put the password in PGPASSWORD or ~/.pgpass.")
    try:
        with psycopg.connect(autocommit=True, **{"connect_timeout": 30, **parameters, "client_encoding": "utf8"}) as pg:
            pg.execute("select pg_advisory_lock(hashtext(%s))", [REGISTRY])
            counts = {}
            for number, table in enumerate(tables):
                progress("Exporting", number, len(tables))
                counts[f"{prefix}{table.schema}.{table.name}"] = _stage(db, pg, table, _staging(number))
            with pg.transaction():
                _create_schemas(pg, {prefix + table.schema for table in tables})
                names = [Identifier(prefix + table.schema, table.name) for table in public_tables(db, questions=True)]
                registry = Registry(pg, prefix, names)
                if build_ids is not None:
                    registry.require_same_warehouse(build_ids)
                _refill(pg, registry, tables, prefix)
            return counts
    except psycopg.Error as error:
        raise EvalhouseError(f"The export to PostgreSQL failed, and changed nothing there. {error}") from None


def _staging(number: int) -> Identifier:
    return Identifier("pg_temp", f"staged_{number}")


def _type(column: Column) -> str:
    return _TYPES.get(column.type.partition("(")[0] if column.type[-1] != "]" else "", "text")


def _definition(column: Column) -> Composed:
    return SQL("{} {}").format(Identifier(column.name), SQL(_type(column)))


def _stage(db: Connection, pg: Postgres, table: Table, staging: Identifier) -> int:
    pg.execute(SQL("create table {} ({})").format(staging, SQL(", ").join(map(_definition, table.columns))))
    # PostgreSQL's text can't hold a NUL.
    values = [
        f"replace({identifier(c.name)}::varchar, chr(0), '\ufffd')" if _type(c) == "text" else identifier(c.name)
        for c in table.columns
    ]
    with tempfile.TemporaryDirectory() as folder, pg.cursor() as cursor:
        path = Path(folder, "rows.csv")
        db.execute(f"copy (select {', '.join(values)} from {table.relation}) to {literal(str(path))} (header false)")
        with cursor.copy(SQL("copy {} from stdin (format csv)").format(staging)) as copy, path.open("rb") as rows:
            while chunk := rows.read(2**20):
                copy.write(chunk)
        return cursor.rowcount


def _create_schemas(pg: Postgres, schemas: set[str]) -> None:
    for schema in schemas:
        # `if not exists` would need the right to create schemas even where this one is there.
        if not pg.execute("select from pg_namespace where nspname = %s", [schema]).rowcount:
            pg.execute(SQL("create schema {}").format(Identifier(schema)))


def _refill(pg: Postgres, registry: Registry, tables: list[Table], prefix: str) -> None:
    registry.empty_all()
    for number, table in enumerate(tables):
        target = Identifier(prefix + table.schema, table.name)
        if is_new := target.as_string() not in registry.names:
            registry.create(target)
        _match_columns(pg, table, target)
        names = SQL(", ").join(Identifier(column.name) for column in table.columns)
        pg.execute(SQL("insert into {} ({}) select * from {}").format(target, names, _staging(number)))
        for columns in _INDEXES if is_new else ():
            if {column.name for column in table.columns}.issuperset(columns):
                pg.execute(SQL("create index on {} ({})").format(target, SQL(", ").join(map(Identifier, columns))))
        pg.execute(SQL("analyze {}").format(target))


def _match_columns(pg: Postgres, table: Table, target: Identifier) -> None:
    """Add new columns and widen changed ones. One that is gone stays, as nulls, for the views that name it."""
    query = (
        "select attname, format_type(atttypid, null) from pg_attribute "
        "where attrelid = %s::regclass and attnum > 0 and not attisdropped"
    )
    types = dict(pg.execute(query, [target.as_string()]).fetchall())
    statements = []
    for column in table.columns:
        name = Identifier(column.name)
        known = types.get(column.name.encode()[:63].decode(errors="ignore"))
        if known is None:
            statements.append(SQL("alter table {} add {}").format(target, _definition(column)))
        elif known not in (_type(column), "text"):
            statements.append(
                SQL("alter table {} alter {} type {} using null").format(target, name, SQL(_type(column)))
            )
        statements.append(SQL("comment on column {}.{} is {}").format(target, name, Literal(column.description)))
    statements.append(SQL("comment on table {} is {}").format(target, Literal(table.description)))
    pg.execute(SQL("; ").join(statements))
