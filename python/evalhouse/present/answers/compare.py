"""Two configurations or runs, compared by the stored functions."""

from typing import Literal

import duckdb

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.answers.calls import call, require_benchmarks, require_known, require_runs, require_slices
from evalhouse.sqltext import literal
from evalhouse.store.layout import StrPath
from evalhouse.store.query import connect
from evalhouse.store.schema import Connection

Detail = Literal["summary", "questions", "crossover"]
MAX_K = 2**31 - 1


def compare(
    a: str,
    b: str,
    warehouse: StrPath | None = None,
    *,
    k: int = 1,
    metric: str | None = None,
    step_a: int | None = None,
    step_b: int | None = None,
    benchmark: str | None = None,
    protocol_a: str | None = None,
    protocol_b: str | None = None,
    slice: str | None = None,
    cluster: str | None = None,
    detail: Detail = "summary",
) -> duckdb.DuckDBPyRelation:
    """The rows of the stored compare, compare_questions or crossover. Raises, with the reason, if there are none."""
    if not 1 <= k <= MAX_K or (metric == "mean" and k != 1):
        raise UsageError(f"k must be from 1 to {MAX_K:,}, and 1 for the mean.")
    if (cluster and detail != "summary") or (detail == "crossover" and (k != 1 or metric not in (None, "pass@k"))):
        raise UsageError("A crossover is of pass@k at every k, and only the summary can be clustered.")
    db = connect(warehouse)
    require_runs(db, a, b)
    require_benchmarks(db, benchmark)
    require_slices(db, slice)
    require_known(db, "question label", "select distinct label from marts.question_labels", cluster and cluster.lower())
    which: dict[str, str | int | None] = {
        **{"step_a": step_a, "step_b": step_b, "benchmark": benchmark},
        **{"protocol_a": protocol_a, "protocol_b": protocol_b, "slice": slice},
    }
    calls = {
        "summary": call("compare", a, b, k=k, metric=metric, cluster=cluster, **which),
        "questions": call("compare_questions", a, b, k=k, metric=metric, **which),
        "crossover": call("crossover", a, b, **which),
    }
    try:
        db.execute(f"create temp table compared as from {calls[detail]}")
    except duckdb.InvalidInputException as error:
        raise UsageError(str(error).removeprefix("Invalid Input Error: ")) from None
    if db.sql("from compared limit 1").fetchall():
        return db.table("compared")
    verdicts = db.sql(f"select distinct verdict from {calls['summary']} order by all").fetchall()
    reasons = [verdict for (verdict,) in verdicts] or [
        f"{a} and {b} have no complete results with the same benchmark, protocol and grader"
        + (" among those asked for." if any(value is not None for value in which.values()) else "."),
        *(line for name in dict.fromkeys([a, b]) for line in _holdings(db, name)),
        "Name steps with --step-a and --step-b, or two protocols with --protocol-a and --protocol-b.",
    ]
    raise EvalhouseError("\n".join(reasons))


def _holdings(db: Connection, name: str) -> list[str]:
    rows = db.sql(f"""
        select concat_ws(
            ', ', benchmark, 'protocol ' || coalesce(protocol, 'unknown'), 'grader ' || grader,
            case when count(step) > 6 then format('{{}} steps from {{}} to {{}}', count(step), min(step), max(step))
                else 'step ' || string_agg(step, ' ' order by step) end,
            case when bool_and(is_partial) then 'partial' end
        ) as line
        from (select distinct benchmark, protocol, grader, step, is_partial from marts.evaluations
            where {literal(name)} in (run, config))
        group by benchmark, protocol, grader order by line limit 21
    """).fetchall()
    return [f"{name} has:", *(f"  {line}" for (line,) in rows[:20]), *(["  ..."] if rows[20:] else [])]
