"""Spares dbt work that it would repeat for each statement, node or run, and that changes no result.

These reach into dbt-core 1.12, to which the project is pinned. Only a build's worker takes them.
"""

from functools import cache, lru_cache
from typing import Any

import jinja2
from dbt.compilation import Compiler
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import agate_helper, jinja
from dbt_common.events.base_types import DebugLevel
from dbt_common.events.event_manager import EventManager

_link, _fire_event = Compiler.compile, EventManager.fire_event
_type_tester, _empty_table = lru_cache(256)(agate_helper.build_type_tester), cache(agate_helper.empty_table)


@lru_cache(2048)
def _compile(source: str, is_native: bool) -> Any:
    return jinja2.Environment.compile(jinja.get_environment(native=is_native), source)


def _compile_once(environment: jinja2.Environment, source: str) -> Any:
    """A template's Python code depends on its text alone. It is rendered each time, with that run's macros."""
    return _compile(source, isinstance(environment, jinja.NativeSandboxEnvironment))


def _link_once(compiler: Any, manifest: Any, **options: Any) -> Any:
    """The graph of `dbt build` depends on the manifest alone, and any change to the project gives a new manifest."""
    if not hasattr(manifest, "linked_graph"):
        manifest.linked_graph = _link(compiler, manifest, **options)
    return manifest.linked_graph


def _fire_unless_debug(manager: Any, e: Any, *arguments: Any, **options: Any) -> None:
    """The worker keeps no log, and each of a run's thousands of debug events would become two protobuf messages."""
    if not isinstance(e, DebugLevel):
        _fire_event(manager, e, *arguments, **options)


def take_shortcuts() -> None:
    jinja.MacroFuzzEnvironment.compile = _compile_once
    Compiler.compile = _link_once
    EventManager.fire_event, DebugLevel.__init__ = _fire_unless_debug, lambda *_, **__: None
    # Each statement's result would build new parsers of dates. They and the empty table never change.
    agate_helper.build_type_tester = lambda text_columns, **options: _type_tester(frozenset(text_columns), **options)
    agate_helper.empty_table = _empty_table
    # Each run would walk the stack for each of the adapter's flags, to name a module in a warning.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
