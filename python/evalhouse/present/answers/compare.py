"""Two configurations or runs, compared by the stored functions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal

import duckdb

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.answers.calls import (
    Argument,
    call,
    kept_rows,
    require_benchmarks,
    require_known,
    require_runs,
    require_slices,
)
from evalhouse.present.answers.compare_layout import comparison_blocks, detail_blocks, overall_blocks
from evalhouse.present.answers.numbers import Row
from evalhouse.present.answers.provenance import Provenance
from evalhouse.present.answers.relation import ShownRelation
from evalhouse.present.display import Block, Section
from evalhouse.sqltext import literal
from evalhouse.store.layout import StrPath
from evalhouse.store.query import as_dicts, connect
from evalhouse.store.schema import Connection

Detail = Literal["summary", "questions", "crossover"]
MAX_K = 2**31 - 1
MAX_LISTED = 20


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
) -> ShownRelation:
    """The rows of the stored compare, compare_questions or crossover. Raises, with the reason, if there are none."""
    if (cluster and detail != "summary") or (detail == "crossover" and (k != 1 or metric not in (None, "pass@k"))):
        raise UsageError("A crossover is of pass@k at every k, and only the summary can be clustered.")
    db = _connect_checked(warehouse, a, b, k=k, metric=metric, slice=slice, cluster=cluster)
    require_benchmarks(db, benchmark)
    which: dict[str, str | int | None] = {
        **{"step_a": step_a, "step_b": step_b, "benchmark": benchmark},
        **{"protocol_a": protocol_a, "protocol_b": protocol_b, "slice": slice},
    }
    calls = {
        "summary": call("compare", a, b, k=k, metric=metric, cluster=cluster, **which),
        "questions": call("compare_questions", a, b, k=k, metric=metric, **which),
        "crossover": call("crossover", a, b, **which),
    }
    rows = kept_rows(db, "compared", calls[detail])
    if rows.limit(1).fetchall():
        return _shown(db, rows, [a, b], comparison_blocks if detail == "summary" else detail_blocks)
    verdicts = [verdict for (verdict,) in db.sql(f"select distinct verdict from {calls['summary']}").fetchall()]
    found = kept_rows(db, "compared", call("why_no_rows", a, b, benchmark=benchmark, k=k)).fetchall()
    lines = [reason for reason, holder in found if holder is None]
    if verdicts:
        lines += sorted(verdict for verdict in verdicts if verdict.startswith("Not tested"))[:MAX_LISTED]
        raise EvalhouseError("\n".join(lines or [f"{a} and {b} have no questions that can be paired."]))
    if not any("no complete results" in line for line in lines):
        lines.insert(0, f"{a} and {b} have no complete results in common among those asked for.")
    for name in dict.fromkeys([a, b]):
        held = [reason for reason, holder in found if holder == name]
        lines += [*held[:MAX_LISTED], *["..."] * (len(held) > MAX_LISTED)]
    lines.append("Name steps with --step-a and --step-b, or two protocols with --protocol-a and --protocol-b.")
    raise EvalhouseError("\n".join(lines))


def compare_overall(
    a: str,
    b: str,
    warehouse: StrPath | None = None,
    *,
    benchmarks: Sequence[str] = (),
    k: int = 1,
    metric: str | None = None,
    step_a: int | None = None,
    step_b: int | None = None,
    protocol_a: str | None = None,
    protocol_b: str | None = None,
    slice: str | None = None,
    cluster: str | None = None,
) -> ShownRelation:
    """The row of the stored compare_overall: over these benchmarks, patterns and suites, or all that both have."""
    db = _connect_checked(warehouse, a, b, k=k, metric=metric, slice=slice, cluster=cluster)
    which: dict[str, Argument] = {
        "benchmarks": ([benchmarks] if isinstance(benchmarks, str) else list(benchmarks)) or None,
        **{"step_a": step_a, "step_b": step_b, "protocol_a": protocol_a, "protocol_b": protocol_b},
    }
    rows = kept_rows(
        db, "compared", call("compare_overall", a, b, k=k, metric=metric, slice=slice, cluster=cluster, **which)
    )
    return _shown(db, rows, [a, b], overall_blocks)


def _shown(
    db: Connection, rows: duckdb.DuckDBPyRelation, names: list[str], lay_out: Callable[[list[Row]], Iterable[Block]]
) -> ShownRelation:
    def blocks() -> Iterator[Block]:
        # First, so that no cut drops it.
        yield Section("", Provenance(db).notes(names), is_prose=True)
        yield from lay_out(as_dicts(rows))

    return ShownRelation(rows, blocks)


def has_overall(a: str, b: str, warehouse: StrPath | None = None) -> bool:
    """Whether the two share several benchmarks, and the warehouse is recent enough to average them."""
    held = (f"select benchmark from marts.evaluations where {literal(name)} in (run, config)" for name in (a, b))
    with connect(warehouse) as db, suppress(duckdb.CatalogException):
        return len(db.sql(" intersect ".join(["select benchmark from marts.benchmarks", *held])).fetchall()) > 1
    return False


def _connect_checked(
    warehouse: StrPath | None, a: str, b: str, *, k: int, metric: str | None, slice: str | None, cluster: str | None
) -> Connection:
    if not 1 <= k <= MAX_K or (metric == "mean" and k != 1):
        raise UsageError(f"k must be from 1 to {MAX_K:,}, and 1 for the mean.")
    db = connect(warehouse)
    require_runs(db, a, b)
    require_slices(db, slice)
    require_known(db, "question label", "select distinct label from marts.question_labels", cluster and cluster.lower())
    return db
