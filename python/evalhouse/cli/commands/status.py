import argparse
import json
from dataclasses import asdict

from evalhouse.present.answers.status import status

HELP = "Show the last build, its sources, rejections and findings, and how to connect."
EXAMPLE = "evalhouse status --format json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("table", "json"), default="table", help="default: table")


def run(arguments: argparse.Namespace) -> int:
    state = status(arguments.warehouse)
    if arguments.format == "json":
        print(json.dumps(asdict(state), indent=2, default=lambda moment: f"{moment.isoformat()}Z"))
    else:
        print(state)
    return 0
