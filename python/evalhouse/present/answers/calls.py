"""Calls of stored functions, and the names that can be passed to them."""

from collections.abc import Sequence
from difflib import get_close_matches

import duckdb

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.sqltext import identifier, literal
from evalhouse.store.schema import Connection

Argument = str | int | list[str] | None


def call(function: str, *arguments: Argument, **options: Argument) -> str:
    """SQL for a call. The values are written out, because binding them makes DuckDB import pandas."""
    named = [f"{identifier(name)} := {sql_value(value)}" for name, value in options.items() if value is not None]
    return f"{function}({', '.join([*map(sql_value, arguments), *named])})"


def sql_value(value: Argument) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]::varchar[]"
    return "null" if value is None else literal(value) if isinstance(value, str) else str(int(value))


def as_list(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def kept_rows(db: Connection, table: str, function_call: str) -> duckdb.DuckDBPyRelation:
    """The rows of a call, in a temporary table. What the function refuses is the caller's mistake."""
    try:
        db.execute(f"create or replace temp table {table} as from {function_call}")
    except (duckdb.CatalogException, duckdb.BinderException) as error:
        if isinstance(error, duckdb.BinderException) and "does not support the supplied arguments" not in str(error):
            raise
        raise EvalhouseError("An earlier release wrote this warehouse. Run `evalhouse build` to upgrade it.") from None
    except duckdb.InvalidInputException as error:
        raise UsageError(str(error).removeprefix("Invalid Input Error: ")) from None
    return db.table(table)


def require_known(db: Connection, kind: str, query: str, *names: str | None) -> None:
    """Raise, with suggestions, unless each name is among the values that the query gives."""
    wanted = [name for name in names if name is not None]
    known = sorted({value for (value,) in db.sql(query).fetchall() if value is not None}) if wanted else []
    for name in wanted:
        if name not in known:
            holding = sorted((other for other in known if name.lower() in other.lower()), key=len)
            near = list(dict.fromkeys([*holding, *get_close_matches(name, known, 5)]))[:5]
            listed = ", ".join(map(repr, near or known[:10])) or "none"
            hint = (
                f"Did you mean {listed}?" if near else f"{'Some' if known[10:] else 'Those'} that there are: {listed}."
            )
            raise EvalhouseError(f"No {kind} is called {name!r}. {hint}")


def require_runs(db: Connection, *names: str | None) -> None:
    query = "select distinct unnest([run, config]) from marts.evaluations"
    require_known(db, "run or configuration with results", query, *names)


def require_benchmarks(db: Connection, *names: str | None) -> None:
    query = "select benchmark from marts.evaluations union select suite from marts.suite_scores"
    require_known(db, "benchmark or suite", query, *names)


def require_slices(db: Connection, *names: str | None) -> None:
    require_known(db, "slice", "select distinct slice from marts.slice_scores", *names)


def require_boards(db: Connection, protocols: Sequence[str], graders: Sequence[str]) -> None:
    for kind, names in (("protocol", protocols), ("grader", graders)):
        require_known(db, kind, f"select distinct coalesce({kind}, 'unknown') from marts.evaluations", *names)
