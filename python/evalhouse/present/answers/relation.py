"""A DuckDB relation that shows itself in our words."""

from collections.abc import Callable, Iterable
from typing import Any

from duckdb import DuckDBPyRelation

from evalhouse.present.display import Block, Shown


class ShownRelation(Shown, DuckDBPyRelation):
    """Whatever is derived from it, as by `filter`, is a plain relation."""

    def __init__(self, rows: DuckDBPyRelation, lay_out: Callable[[], Iterable[Block]]) -> None:
        # DuckDB has no constructor for a subclass, so this takes over the state of `rows` as `copy.copy` would.
        state: Any = rows.__getstate__()
        for name, value in state[1].items():
            setattr(self, name, value)
        self._lay_out = lay_out

    def blocks(self) -> Iterable[Block]:
        return self._lay_out()
