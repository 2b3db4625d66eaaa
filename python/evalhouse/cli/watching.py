"""`evalhouse build --watch`: its log, its page and its signals."""

import argparse
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from typing import Any

from evalhouse.errors import EvalhouseError
from evalhouse.ingest.request import Request
from evalhouse.pipeline.result import BuildResult
from evalhouse.pipeline.watch import watch
from evalhouse.store.layout import Layout

_SETTLE_SECONDS = 2


def watch_until_stopped(arguments: argparse.Namespace, options: dict[str, Any]) -> int:
    """A signal abandons the build that is under way, which the next one makes up for."""
    layout, signals = Layout.at(arguments.warehouse), []
    request = replace(
        Request.of(arguments.sources, options["set"], options["pattern"], options["column"], options["config"]),
        settle=_SETTLE_SECONDS if arguments.settle is None else arguments.settle,
        resume=arguments.resume,
        engine=arguments.engine,
        master=arguments.master,
        is_watched=True,
    )

    def stop(number: int, frame: object) -> None:
        signals.append(number)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        outcomes = stack.enter_context(closing(watch(layout, request, arguments.poll)))
        _say([f"Watching for results to publish in {layout.root}. Stop with Ctrl-C."])
        if arguments.serve is not None:
            from evalhouse.present.report.server import serving

            _say([f"The report is at {stack.enter_context(serving(layout, arguments.serve))}"])
        said: list[str] = []
        for outcome in outcomes:
            # DuckDB turns an interrupt into an error of its own.
            if signals:
                break
            if isinstance(outcome, BuildResult) and outcome.is_published:
                _say([" ".join(outcome.summary_lines())])
            warnings = [str(outcome)] if isinstance(outcome, EvalhouseError) else outcome.warning_lines()
            # What still holds is not repeated after every build.
            _say((line for line in warnings if line not in said), is_warning=True)
            said = warnings
    _say(["Stopped."])
    return 0


def _say(lines: Iterable[str], *, is_warning: bool = False) -> None:
    for line in lines:
        print(time.strftime("%T"), line, file=sys.stderr if is_warning else sys.stdout, flush=True)
