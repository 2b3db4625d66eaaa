"""The evalhouse command. Each subcommand is a module in `commands`, with HELP, EXAMPLE, add_arguments and run."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from evalhouse import __version__
from evalhouse.cli.streams import Output
from evalhouse.errors import EvalhouseError

COMMANDS = sorted(path.stem for path in Path(__file__).with_name("commands").glob("[a-z]*.py"))


def make_parser(commands: Sequence[str] = COMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("evalhouse", description="A SQL-first warehouse for evaluation results.")
    parser.add_argument("--version", action="version", version=f"evalhouse {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in commands:
        module = import_module(f"evalhouse.cli.commands.{name}")
        command = subparsers.add_parser(
            name,
            help=module.HELP,
            description=module.HELP,
            epilog=f"example:\n  {module.EXAMPLE}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        command.add_argument("-w", "--warehouse", metavar="DIR", help="default: $EVALHOUSE_WAREHOUSE, else ./warehouse")
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str]) -> int:
    # Only the command that is asked for is imported.
    arguments = make_parser([name for name in argv[:1] if name in COMMANDS] or COMMANDS).parse_args(argv)
    try:
        code = int(arguments.run(arguments))
        sys.stdout.flush()
        return code
    except (EvalhouseError, OSError) as error:
        print(f"evalhouse: {error}", file=sys.stderr)
        return error.exit_code if isinstance(error, EvalhouseError) else 1
    except KeyboardInterrupt:
        print("evalhouse: interrupted", file=sys.stderr)
        return 130


def run() -> NoReturn:
    # Imports are most of a command's time, and collecting and tearing down their objects adds a third.
    gc.set_threshold(500_000, 50, 50)
    sys.stdout, sys.stderr = Output(sys.stdout), Output(sys.stderr)
    os._exit(main(sys.argv[1:]))
