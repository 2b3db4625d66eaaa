import argparse
import sys
from typing import Any

from evalhouse.cli.shared import progress_display
from evalhouse.report.summary import count, describe_contents, rejection_lines
from evalhouse.warehouse.build import BuildResult, build

HELP = "Read result files, check them, and publish the warehouse. With no source, refresh."
EXAMPLE = "evalhouse build results/ --pattern '{config}/seed{seed}/step_{step}/{benchmark}.jsonl'"

_SHOWN_VALUES = 4


def _pair(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, found {text!r}")
    return name, value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", nargs="*", metavar="SOURCE", help="a file, folder or glob; remembered for later builds"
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
    parser.add_argument("--config", metavar="FILE", help="default: the one used before, else ./evalhouse.yml")
    parser.add_argument(
        "--dry-run", action="store_true", help="show each file's format and identity, and build nothing"
    )


def run(arguments: argparse.Namespace) -> int:
    column = dict(arguments.column)
    if ignored := [name for role, name in arguments.column if role == "ignore"]:
        column["ignore"] = ",".join(ignored)
    options = {
        "set": dict(arguments.set),
        "pattern": arguments.pattern,
        "column": column,
        "config": arguments.config,
    }
    if arguments.dry_run:
        return _dry_run(arguments, options)
    with progress_display() as progress:
        result = build(arguments.sources, arguments.warehouse, **options, progress=progress)
    return print_result(result)


def print_result(result: BuildResult) -> int:
    state = result.status
    if result.is_published:
        seconds = state.last_build["duration_seconds"]
        print(f"Published {state.database} in {seconds:.1f} s, after reading {count(result.n_files_read, 'file')}.")
    else:
        print(f"Nothing has changed. {state.database} is up to date.")
    print(describe_contents(state))
    for line in rejection_lines(state):
        print(line, file=sys.stderr)
    return result.exit_code


def _dry_run(arguments: argparse.Namespace, options: dict[str, Any]) -> int:
    from evalhouse.warehouse.preview import preview

    for file in preview(arguments.sources, arguments.warehouse, **options):
        print(f"{file.path}: {file.format or f'{file.status}: {file.detail}'}")
        for field, (values, origin) in file.identity.items():
            more = f" and {len(values) - _SHOWN_VALUES:,} more" if len(values) > _SHOWN_VALUES else ""
            print(f"  {field:<10} {', '.join(values[:_SHOWN_VALUES])}{more}  (from {origin})")
    return 0
