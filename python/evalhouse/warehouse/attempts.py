"""The last time that a build was tried, which may have published nothing."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from evalhouse.warehouse.layout import Layout
from evalhouse.warehouse.notes import read_note, write_note

_NOTE = "last_attempt.json"


def record_attempt(layout: Layout, outcome: str, messages: list[str]) -> None:
    # A full disk must not hide the build's own error.
    with suppress(OSError):
        write_note(layout.work / _NOTE, {"at": datetime.now(UTC).isoformat(), "outcome": outcome, "messages": messages})


def last_attempt(layout: Layout) -> dict[str, Any] | None:
    if not (attempt := read_note(layout.work / _NOTE)):
        return None
    return {
        **attempt,
        "age_seconds": round((datetime.now(UTC) - datetime.fromisoformat(attempt["at"])).total_seconds()),
    }
