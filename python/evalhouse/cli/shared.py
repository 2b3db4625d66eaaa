"""Options and displays that several commands have."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from evalhouse.present.rows import FORMATS
from evalhouse.progress import Progress


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, default="table", help="default: table")


def add_boards(parser: argparse.ArgumentParser, default: str) -> None:
    for name in ("protocol", "grader"):
        parser.add_argument(
            f"--{name}", action="append", default=[], metavar="NAME", help=f"repeatable; default: {default}"
        )


@contextmanager
def progress_display() -> Iterator[Progress]:
    """A bar on a terminal. In a log, one line for each stage."""
    if not sys.stderr.isatty():
        seen = set()

        def log(stage: str, done: int, total: int) -> None:
            if stage not in seen:
                seen.add(stage)
                print(f"{stage}...", file=sys.stderr)

        yield log
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(file=sys.__stderr__), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Looking for files", total=None)
        yield lambda stage, done, total: bar.update(
            task,
            description=stage,
            **({"completed": done, "total": total} if total else {}),  # type: ignore[arg-type]
        )
