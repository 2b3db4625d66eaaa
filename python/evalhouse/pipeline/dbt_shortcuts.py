"""Spares dbt 1.12 the work that it would repeat for each statement, node or run, and that changes no result."""

from functools import cache, lru_cache
from typing import Any

import jinja2
import parsedatetime
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients.jinja import MacroFuzzEnvironment, NativeSandboxEnvironment, get_environment
from dbt_common.events.base_types import DebugLevel
from dbt_common.events.event_manager import EventManager


def _replace(owner: object, name: str, value: object) -> None:
    getattr(owner, name)
    setattr(owner, name, value)


@lru_cache(2048)
def _compiled(source: str, is_native: bool) -> Any:
    return jinja2.Environment.compile(get_environment(native=is_native), source)


def _compile(environment: jinja2.Environment, source: str) -> Any:
    return _compiled(source, isinstance(environment, NativeSandboxEnvironment))


@cache
def take_shortcuts() -> None:
    # A template's Python code depends on its text alone. It is still rendered each time, with that run's macros.
    _replace(MacroFuzzEnvironment, "compile", _compile)

    # The worker keeps no log, and each of a run's thousands of debug events would be made into two protobuf messages.
    fire = EventManager.fire_event
    _replace(DebugLevel, "__init__", lambda *_, **__: None)
    _replace(
        EventManager,
        "fire_event",
        lambda manager, e, *rest, **options: None if isinstance(e, DebugLevel) else fire(manager, e, *rest, **options),
    )

    # Each statement's result would build the same tables of a locale's words for dates.
    _replace(parsedatetime, "Constants", cache(parsedatetime.Constants))

    # Each run would walk the stack for each of the adapter's flags, to name a module in a warning.
    _replace(BehaviorFlagRendered, "_default_source", staticmethod(lambda: "dbt"))
