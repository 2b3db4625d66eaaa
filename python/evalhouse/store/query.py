"""Read-only access to the published warehouse."""

import re
from typing import Any, Literal, overload

import duckdb

from evalhouse.errors import EvalhouseError
from evalhouse.store.following import FollowingConnection, LatestBuild
from evalhouse.store.layout import Layout, StrPath
from evalhouse.store.opening import open_published
from evalhouse.store.schema import FORMAT_VERSION, Connection, format_of

_WORD = re.compile(rb"\w+")
_CREATE_TEMPORARY = re.compile(rb"create (or replace )?(local|temp|temporary)\b", re.IGNORECASE)


@overload
def connect(warehouse: StrPath | None = None, *, follow: Literal[False] = False) -> Connection: ...
@overload
def connect(warehouse: StrPath | None = None, *, follow: bool) -> Connection | FollowingConnection: ...
def connect(warehouse: StrPath | None = None, *, follow: bool = False) -> Connection | FollowingConnection:
    """A read-only DuckDB connection to the current build. It stays on that build while it is open.

    With `follow`, each query goes to the latest build. Temporary tables and settings stay behind with the earlier one.
    """
    layout = Layout.at(warehouse)
    if follow:
        return FollowingConnection(LatestBuild(layout))
    _, db = open_published(layout)
    return db


def connect_to_share(warehouse: StrPath | None) -> Connection:
    """For what is passed on to others. Until a build has upgraded it, an earlier format may hold API keys."""
    db = connect(warehouse)
    if format_of(db) < FORMAT_VERSION:
        db.close()
        raise EvalhouseError("An earlier release wrote this warehouse. Run `evalhouse build` to upgrade it first.")
    return db


def connect_locked(warehouse: StrPath | None) -> Connection:
    """For `run_query`. Table functions such as `enable_profiling` change settings, and some settings write files.

    The lock holds for all of this process's connections to the build.
    """
    db = connect(warehouse)
    db.execute("set lock_configuration = true")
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
        if statement.type != duckdb.StatementType.SELECT and not _creates_temporary(statement.query):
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


def _creates_temporary(statement: str) -> bool:
    """Other statements that create, such as `create persistent secret`, write outside the database."""
    text = statement.encode()
    starts = [start for start, kind in duckdb.tokenize(statement) if kind != duckdb.token_type.comment]
    words = [found[0] for start in starts[:4] if (found := _WORD.match(text, start))]
    return bool(_CREATE_TEMPORARY.match(b" ".join(words)))
