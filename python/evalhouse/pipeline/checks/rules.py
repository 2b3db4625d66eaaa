"""How a rule is declared, and how a dbt model applies a suite of them."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyRelation

from evalhouse.pipeline.checks.client import validate
from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection

# The columns of a frame that its failures carry on, if it has them.
_PLACE = ("subject_id", "source_file", "location", "run", "seed")


class Check(NamedTuple):
    """A Great Expectations class, by name, and its arguments. A row with a null in it passes."""

    kind: str
    arguments: dict[str, Any]

    @property
    def columns(self) -> list[str]:
        return [value for key, value in self.arguments.items() if key.startswith("column")]


def between(column: str, low: float | None, high: float | None) -> Check:
    return Check("ExpectColumnValuesToBeBetween", {"column": column, "min_value": low, "max_value": high})


def absent(column: str) -> Check:
    return Check("ExpectColumnValuesToBeNull", {"column": column})


def holds(column: str) -> Check:
    return Check("ExpectColumnValuesToBeInSet", {"column": column, "value_set": [True]})


def equal(a: str, b: str) -> Check:
    arguments = {"column_A": a, "column_B": b, "ignore_row_if": "either_value_is_missing"}
    return Check("ExpectColumnPairValuesToBeEqual", arguments)


def at_most(column: str, bound: str) -> Check:
    arguments = {**equal(bound, column).arguments, "or_equal": True}
    return Check("ExpectColumnPairValuesAToBeGreaterThanB", arguments)


@dataclass(frozen=True)
class Rule:
    name: str
    check: Check
    # SQL over the frame, aliased `f`, and the model's other inputs. It runs on the failing rows only.
    expected: str
    observed: str
    remedy: str


@dataclass(frozen=True)
class Suite:
    name: str
    rules: tuple[Rule, ...]

    def failures(self, db: Connection, frame: DuckDBPyRelation, **others: DuckDBPyRelation) -> DuckDBPyRelation:
        """One row for each rule that a row of the frame breaks, by Great Expectations."""
        place = ", ".join(name for name in _PLACE if name in frame.columns)
        inputs = ", ".join(f"{name} as not materialized ({rows.sql_query()})" for name, rows in others.items())
        texts = ", ".join(f"'' as {name}" for name in ("rule", "expected", "observed", "remedy"))
        db.execute(
            f"create or replace temp table failures as select {place}, {texts} from ({frame.sql_query()}) limit 0"
        )
        if not frame.limit(1).fetchall():
            return db.table("failures")
        with tempfile.TemporaryDirectory(dir="target") as folder:
            columns = dict.fromkeys(["subject_id", *(c for rule in self.rules for c in rule.check.columns)])
            frame.select(*columns).to_parquet(path := f"{Path(folder).resolve()}/frame", compression="uncompressed")
            checks = {rule.name: rule.check for rule in self.rules}
            failing = validate(name=self.name, checks=checks, frame=path)["failing"]
            for rule in (rule for rule in self.rules if failing[rule.name]):
                db.execute(f"""
                    insert into failures {inputs and f"with {inputs}"}
                    select {place}, {literal(rule.name)}, {rule.expected},
                        coalesce(cast({rule.observed} as varchar), 'a blank'), {literal(rule.remedy)}
                    from (from ({frame.sql_query()}) where subject_id in (
                        select subject_id from read_parquet({literal(f"{folder}/frame")}, file_row_number = true)
                        where file_row_number in (select unnest('{failing[rule.name]}'::bigint[]))
                    )) as f
                """)
        return db.table("failures")
