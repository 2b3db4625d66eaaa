"""A connection that sends each query to the latest published build."""

from threading import Lock
from typing import Any, Self

import duckdb

from evalhouse.store.layout import Layout
from evalhouse.store.opening import another_connection, open_published
from evalhouse.store.schema import Connection

# The methods that begin a query. The others, such as `fetchall` and `interrupt`, concern the query before them.
_QUERIES = {"sql", "query", "from_query", "execute", "executemany", "table", "view", "table_function"}
_CLOSED = "Connection Error: Connection already closed!"


class LatestBuild:
    """Keeps the latest build open, so that a connection and its cursors share what DuckDB has read of it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._lock = Lock()
        self._is_closed = False
        self._database, self._db = open_published(layout)

    def connection(self) -> Connection:
        with self._lock:
            if self._is_closed:
                raise duckdb.ConnectionException(_CLOSED)
            if self.layout.published_database() != self._database:
                # The earlier connection is dropped and not closed, as relations may still read that build.
                self._database, self._db = open_published(self.layout)
            return self._db

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._db.close()


class FollowingConnection:
    """Has the methods of a DuckDB connection. As with one, each thread needs its own `cursor()`."""

    def __init__(self, latest: LatestBuild, *, is_cursor: bool = False) -> None:
        self._latest = latest
        self._is_cursor = is_cursor
        self._is_closed = False
        # The shared connection to the build of the last query, and this one's own.
        self._shared: Connection | None = None
        self._own: Connection | None = None

    def __getattr__(self, name: str) -> Any:
        """Hands out DuckDB's own method, as DuckDB looks for a DataFrame among the variables of whatever calls it."""
        if name.startswith("_") or not hasattr(Connection, name):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        if self._is_closed:
            raise duckdb.ConnectionException(_CLOSED)
        if self._own is None or name in _QUERIES:
            shared = self._latest.connection()
            if shared is not self._shared:
                self._shared, self._own = shared, another_connection(shared)
        return getattr(self._own, name)

    def __dir__(self) -> list[str]:
        return dir(Connection)

    def __repr__(self) -> str:
        return f"<evalhouse connection that follows {self._latest.layout.root}>"

    def cursor(self) -> FollowingConnection:
        """Another connection that follows the same warehouse."""
        return FollowingConnection(self._latest, is_cursor=True)

    duplicate = cursor

    def close(self) -> None:
        if self._own is not None:
            self._own.close()
        self._is_closed, self._shared, self._own = True, None, None
        if not self._is_cursor:
            self._latest.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
