import argparse

from evalhouse.cli.commands.build import print_result
from evalhouse.cli.shared import progress_display
from evalhouse.pipeline.build import forget

HELP = "Remove the rows of a file, folder or source. It stays out until a build names it again."
EXAMPLE = "evalhouse forget results/debug-run"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="the files themselves are never touched")


def run(arguments: argparse.Namespace) -> int:
    with progress_display() as progress:
        result = forget(arguments.paths, arguments.warehouse, progress=progress)
    return print_result(result)
