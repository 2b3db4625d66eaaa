"""The last time that a build was tried, which may have published nothing."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypedDict

from evalhouse.scrubbing import scrub_text
from evalhouse.store.layout import Layout
from evalhouse.store.notes import read_note, write_note

_NOTE = "last_attempt.json"


class _Attempt(TypedDict):
    at: str
    outcome: str
    messages: list[str]


def record_attempt(layout: Layout, outcome: str, messages: list[str]) -> None:
    attempt = _Attempt(at=datetime.now(UTC).isoformat(), outcome=outcome, messages=list(map(scrub_text, messages)))
    # A full disk must not hide the build's own error.
    with suppress(OSError):
        write_note(layout.work / _NOTE, attempt)


def last_attempt(layout: Layout) -> dict[str, Any] | None:
    if not (attempt := read_note(layout.work / _NOTE, _Attempt)):
        return None
    return {
        **attempt,
        "age_seconds": round((datetime.now(UTC) - datetime.fromisoformat(attempt["at"])).total_seconds()),
    }
