"""Which tables in PostgreSQL an export may refill: those that it made, under their own names, for this warehouse."""

from collections.abc import Collection
from typing import Any

import psycopg
from psycopg.sql import SQL, Identifier

from evalhouse.errors import EvalhouseError

Postgres = psycopg.Connection[Any]

REGISTRY = "evalhouse_exports"


class Registry:
    """A table of the tables that exports have made. One that has since been renamed or moved is its user's."""

    def __init__(self, pg: Postgres, prefix: str, names: Collection[Identifier]) -> None:
        """`names` are all that this warehouse can export."""
        self._pg, self._prefix = pg, prefix
        self._table = table = Identifier(f"{prefix}audit", REGISTRY)
        pg.execute(SQL("create table if not exists {} (relation regclass)").format(table))
        allow_deletes(pg, table)
        query = "select from pg_attribute where attrelid = %s::regclass and attname = 'name'"
        if not pg.execute(query, [table.as_string()]).rowcount:
            pg.execute(SQL("alter table {} add name text").format(table))
            # Format 1 recorded no names. The tables that still have one of ours are ours.
            adopt = SQL("update {} set name = given from unnest({}::text[]) given where to_regclass(given) = relation")
            pg.execute(adopt.format(table, [name.as_string() for name in names]))
        pg.execute(SQL("delete from {} where to_regclass(name) is distinct from relation").format(table))
        self.names = {name for (name,) in pg.execute(SQL("select name from {}").format(table))}

    def require_same_warehouse(self, build_ids: Collection[str]) -> None:
        """The last export must be of one of these builds."""
        builds = Identifier(f"{self._prefix}audit", "builds")
        if builds.as_string() not in self.names:
            return
        query = SQL("select build_id, started_at from {} order by started_at desc limit 1").format(builds)
        if (last := self._pg.execute(query).fetchone()) and last[0] not in build_ids:
            raise EvalhouseError(
                f"The schema {self._prefix}marts holds the export of another warehouse, or of another copy of this "
                f"one, built at {last[1]:%F %T} UTC. Nothing was changed. Use another database or --schema-prefix, "
                "or pass --replace to overwrite it."
            )

    def create(self, table: Identifier) -> None:
        """Make a table, as yet with no columns."""
        try:
            self._pg.execute(SQL("create table {} ()").format(table))
        except psycopg.errors.DuplicateTable:
            raise EvalhouseError(
                f"{table.as_string()} exists, and evalhouse did not create it. Nothing was changed. "
                "Use another database, or --schema-prefix."
            ) from None
        allow_deletes(self._pg, table)
        self._pg.execute(SQL("insert into {0} values ({1}::regclass, {1})").format(self._table, table.as_string()))

    def empty_all(self) -> None:
        """Empty all our tables, including those that are no longer exported, as their rows would be stale."""
        query = SQL(
            "select nspname, relname from {} join pg_class c on c.oid = relation "
            "join pg_namespace n on n.oid = relnamespace"
        )
        for names in self._pg.execute(query.format(self._table)).fetchall():
            allow_deletes(self._pg, table := Identifier(*names))
            # Without `only`, the rows of a user's table that inherits from ours would go too.
            self._pg.execute(SQL("delete from only {}").format(table))


def allow_deletes(pg: Postgres, table: Identifier) -> None:
    """Logical replication refuses deletes from a table with no key. Alters only if needed, as that takes a lock."""
    query = "select from pg_class where oid = %s::regclass and relreplident = 'd'"
    if pg.execute(query, [table.as_string()]).rowcount:
        pg.execute(SQL("alter table {} replica identity full").format(table))
