import argparse
import re
import sys
from typing import Any

from evalhouse.cli.shared import progress_display
from evalhouse.errors import UsageError
from evalhouse.pipeline.build import build
from evalhouse.pipeline.result import BuildResult
from evalhouse.settings.roles import LISTS

HELP = "Read result files, check them, and publish the warehouse. With no source, refresh."
EXAMPLE = "evalhouse build results/ --pattern '{config}/seed{seed}/step_{step}/{benchmark}.jsonl'"

_POLL_SECONDS = 5
_PORT = 8765


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"expected a port from 0 to 65535, found {text!r}")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, found {text!r}")
    return name, value


def _duration(text: str) -> float:
    if not (found := re.fullmatch(r"(\d+(?:\.\d+)?) ?([smhd]?)", text)):
        raise argparse.ArgumentTypeError(f"expected a time such as 30s, 5m or 1h, found {text!r}")
    return float(found[1]) * {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}[found[2]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help="a file, folder, glob or hf://datasets/OWNER/NAME; remembered for later builds",
    )
    parser.add_argument(
        "--set",
        type=_pair,
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="such as run=x; any other name makes a label",
    )
    parser.add_argument("--pattern", help="take fields from the end of each file's path")
    parser.add_argument(
        "--column", type=_pair, action="append", default=[], metavar="ROLE=NAME", help="such as correct=is_ok"
    )
    parser.add_argument(
        "--settle",
        type=_duration,
        metavar="TIME",
        help="leave files written in the last TIME, such as 5m, for next time; default: 0, or 2s with --watch",
    )
    parser.add_argument("--watch", action="store_true", help="stay running, and publish changes as they come")
    parser.add_argument(
        "--poll",
        type=_duration,
        nargs="?",
        const=_POLL_SECONDS,
        metavar="TIME",
        help=f"with --watch, look the sources over every TIME, as a network disk needs; default: {_POLL_SECONDS}s",
    )
    parser.add_argument(
        "--serve",
        type=_port,
        nargs="?",
        const=_PORT,
        metavar="PORT",
        help=f"with --watch, serve a report that keeps up, on 127.0.0.1; default: {_PORT}",
    )
    parser.add_argument("--resume", action="store_true", help="bring back all that a rollback undid")
    parser.add_argument("--engine", choices=("duckdb", "spark"), help="default: the one used before, else duckdb")
    parser.add_argument("--master", metavar="URL", help="Spark's master; default: the one used before, else local[*]")
    parser.add_argument("--config", metavar="FILE", help="remembered; default for a first build: ./evalhouse.yml")
    parser.add_argument(
        "--dry-run",
        action="store_true",
        help="show the runs that a build would give and what it would leave out, and build nothing",
    )


def run(arguments: argparse.Namespace) -> int:
    column = dict(arguments.column)
    for listing in column.keys() & LISTS:
        column[listing] = ",".join(name for role, name in arguments.column if role == listing)
    options = {
        "set": dict(arguments.set),
        "pattern": arguments.pattern,
        "column": column,
        "config": arguments.config,
    }
    if arguments.watch and arguments.dry_run:
        raise UsageError("A dry run builds nothing, so there is nothing to --watch.")
    if not arguments.watch and (arguments.poll is not None or arguments.serve is not None):
        raise UsageError("--poll and --serve need --watch.")
    if arguments.dry_run:
        return _dry_run(arguments, options)
    if arguments.watch:
        from evalhouse.cli.watching import watch_until_stopped

        return watch_until_stopped(arguments, options)
    with progress_display() as progress:
        result = build(
            arguments.sources,
            arguments.warehouse,
            **options,
            settle=arguments.settle or 0,
            resume=arguments.resume,
            engine=arguments.engine,
            master=arguments.master,
            progress=progress,
        )
    return print_result(result)


def print_result(result: BuildResult) -> int:
    for line in result.summary_lines():
        print(line)
    for line in result.warning_lines():
        print(line, file=sys.stderr)
    return result.exit_code


def _dry_run(arguments: argparse.Namespace, options: dict[str, Any]) -> int:
    from evalhouse.pipeline.preview import preview

    print(preview(arguments.sources, arguments.warehouse, **options))
    return 0
