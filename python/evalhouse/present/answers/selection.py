"""The runs, benchmarks and measure that a table or a plot of scores is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from evalhouse.errors import EvalhouseError
from evalhouse.present.answers.calls import (
    Argument,
    as_list,
    call,
    kept_rows,
    require_benchmarks,
    require_boards,
    require_known,
    require_runs,
)
from evalhouse.store.schema import Connection

Names = str | Sequence[str]


@dataclass(frozen=True)
class Selection:
    names: Names = ()
    benchmarks: Names = ()
    metric: str | None = None
    k: int | None = None
    protocol: Names = ()
    grader: Names = ()

    def rows(self, db: Connection, function: str, *arguments: Argument, **options: Argument) -> DuckDBPyRelation:
        """The cells that results_table or score_points gives. A name that selects nothing is an error."""
        self.matches(db, *filter(None, [options.get("baseline")]))
        require_boards(db, as_list(self.protocol), as_list(self.grader))
        lists = {name: as_list(getattr(self, name)) or None for name in ("names", "benchmarks", "protocol", "grader")}
        try:
            rows = kept_rows(db, "cells", call(function, *arguments, **lists, metric=self.metric, k=self.k, **options))
        except EvalhouseError as error:
            require_benchmarks(db, *(name for name in as_list(self.benchmarks) if f"called {name}." in str(error)))
            raise
        if not rows.limit(1).fetchall():
            require_metric(db, self.metric)
            raise EvalhouseError(f"{self._lack('any benchmark')} See marts.latest_scores for what there is.")
        return rows

    def require_columns(self, db: Connection, rows: DuckDBPyRelation) -> None:
        """Raise if a benchmark that was asked for by name would be left out."""
        known = "select benchmark from marts.benchmarks union select suite from merged.benchmark_suites"
        absent = db.sql(known).except_(rows.select("benchmark")).fetchall()
        if lacking := [name for name in as_list(self.benchmarks) if (name,) in absent]:
            raise EvalhouseError(self._lack(", ".join(lacking)))

    def _lack(self, benchmarks: str) -> str:
        asked = {"metric": self.metric, "k": self.k}
        asked |= {name: " or ".join(as_list(getattr(self, name))) for name in ("protocol", "grader")}
        measure = ", ".join(f"{name} {value}" for name, value in asked.items() if value)
        subject = "None of these runs" if self.names else "No run"
        return f"{subject} has a score on {benchmarks}{f' with {measure}' * bool(measure)}."

    def matches(self, db: Connection, *others: Argument) -> DuckDBPyRelation:
        """The rows of table_rows for the names and `others`. One that matches nothing is an error."""
        names = [*as_list(self.names), *map(str, others)]
        matches = kept_rows(db, "matches", call("table_rows", names or None))
        faults = matches.filter("fault is not null").order("entry_place")
        for pattern, name, fault in faults.select("pattern, name, fault").limit(1).fetchall():
            if not names:
                raise EvalhouseError("This warehouse has no evaluation of a benchmark.")
            if name is None:
                require_runs(db, pattern)
            raise EvalhouseError(fault)
        return matches


def require_metric(db: Connection, metric: str | None) -> None:
    if metric is not None and not (metric[-1:].isdigit() and ("@" in metric or "^" in metric)):
        require_known(db, "metric", "select distinct metric from marts.latest_scores", metric)
