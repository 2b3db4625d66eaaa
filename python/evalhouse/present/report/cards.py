"""The report's model cards. Each takes DuckDB half a second to plan, so its tables and its chart share one call."""

from typing import TYPE_CHECKING, NamedTuple

from evalhouse.errors import EvalhouseError
from evalhouse.present.answers.card import card
from evalhouse.present.answers.card_layout import card_tables
from evalhouse.present.text_table import TextTable
from evalhouse.store.layout import StrPath

if TYPE_CHECKING:
    import pyarrow as pa


class ShownCard(NamedTuple):
    tables: list[TextTable]
    # Of `model_card`.
    rows: pa.Table


def shown_card(name: str, warehouse: StrPath | None, *, is_asked_for: bool) -> ShownCard | None:
    """None for a run that nobody asked for, if it has no complete result yet."""
    try:
        made = card(name, warehouse)
    except EvalhouseError:
        if is_asked_for:
            raise
        return None
    return ShownCard(card_tables(made), made.scores.to_arrow_table())
