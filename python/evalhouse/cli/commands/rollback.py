import argparse

from evalhouse.cli.commands.build import print_result
from evalhouse.cli.shared import progress_display
from evalhouse.pipeline.history import rollback

HELP = "Go back one build. What it undoes stays out until it changes again, or until `build --resume`."
EXAMPLE = "evalhouse rollback"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(arguments: argparse.Namespace) -> int:
    with progress_display() as progress:
        result = rollback(arguments.warehouse, progress=progress)
    return print_result(result)
