"""Read-only access to the published warehouse."""

import re
from typing import Any

import duckdb

from evalhouse.errors import EvalhouseError
from evalhouse.warehouse.layout import Layout, StrPath
from evalhouse.warehouse.schema import Connection, read_meta


def connect(warehouse: StrPath | None = None) -> Connection:
    """A read-only DuckDB connection to the current build. It stays on that build while it is open."""
    path = Layout.at(warehouse).published_database()
    try:
        db = duckdb.connect(path, read_only=True)
        read_meta(db)
    except duckdb.Error as error:
        raise EvalhouseError(f"Can't open {path}: {error}") from None
    db.execute(
        "set search_path = 'main,marts,audit'; set autoinstall_known_extensions = false;set enable_progress_bar = false"
    )
    return db


def as_dicts(rows: duckdb.DuckDBPyRelation) -> list[dict[str, Any]]:
    return [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]


def run_query(db: Connection, sql: str) -> duckdb.DuckDBPyRelation:
    """The rows of the last statement. A read-only connection can still write files, so none may but select."""
    statements = db.extract_statements(_without_ending(sql))
    if not statements:
        raise EvalhouseError("The query is empty.")
    *first, last = statements
    # Any statement with a PIVOT in it has this type, a COPY too. Only a query can be made a subquery.
    has_pivot = last.type.name == "MULTI"
    for statement in first if has_pivot else statements:
        # CREATE is for temporary tables; the database itself refuses any other.
        if statement.type not in _READING or _SECRET.match(statement.query):
            raise EvalhouseError(
                f"This command only reads, and can't run {statement.type.name}. To save rows, use --output."
            )
    for statement in first:
        db.execute(statement).complete()
    rows = db.sql(f"from ({last.query}\n)" if has_pivot else last)
    if rows is None:
        raise EvalhouseError("The last statement gives no rows.")
    return rows


def _without_ending(sql: str) -> str:
    """Less the last semicolon and any comment after it, with which DuckDB can't wrap the query in another."""
    text = sql.encode()
    for start, kind in reversed(duckdb.tokenize(sql)):
        if kind != duckdb.token_type.comment and text[start:].strip(b"; \t\r\n"):
            break
        text = text[:start]
    return text.decode()


_READING = (duckdb.StatementType.SELECT, duckdb.StatementType.CREATE)
_SECRET = re.compile(r"(?is).*\bpersistent\s+secret\b")
