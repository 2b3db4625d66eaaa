"""Calls of stored functions, and the names that can be passed to them."""

from difflib import get_close_matches

from evalhouse.errors import EvalhouseError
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
