"""How a rule is declared. Nothing here imports Great Expectations, which takes seconds."""

from dataclasses import dataclass
from typing import Any, NamedTuple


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
    # SQL over the frame, aliased `f`. It runs on the failing rows only.
    expected: str
    observed: str
    remedy: str


@dataclass(frozen=True)
class Suite:
    # A model in models/checks, with one row per `subject_id`.
    frame: str
    # The raw table that gets a row per broken rule. The models that read it wait for this suite.
    failures: str
    rules: tuple[Rule, ...]
