import argparse
import sys

from evalhouse.cli.shared import add_boards
from evalhouse.present.answers.card import card
from evalhouse.present.answers.card_layout import card_tables
from evalhouse.present.markup import WRITERS
from evalhouse.present.rows import FORMATS, print_rows

HELP = "Print a model card's table, with intervals, and each run tested against its parent and its base."
EXAMPLE = "evalhouse card rlvr-v2 --format latex"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("runs", metavar="RUN", nargs="+", help="runs or configurations; their ancestors are added")
    parser.add_argument(
        "--baseline", metavar="RUN", help="what to test against; default: the oldest ancestor, or the first RUN"
    )
    parser.add_argument("--step", type=int, help="of the named runs; default: the last complete one")
    for name, default in (
        ("benchmark", "all benchmarks and suites"),
        ("slice", "the named slices and their parts"),
        ("metric", "mean, pass@k, mean_tokens and cap_rate"),
    ):
        parser.add_argument(
            f"--{name}", action="append", default=[], metavar="NAME", help=f"repeatable; default: {default}"
        )
    add_boards(parser, "all")
    parser.add_argument("--wide", action="store_true", help="a row for each run, and a column for each measure")
    parser.add_argument(
        "--format",
        choices=(*FORMATS, "html"),
        default="markdown",
        help="default: markdown; table, csv and json give the unrounded scores, a row for each run and measure",
    )


def run(arguments: argparse.Namespace) -> int:
    numbers = card(
        arguments.runs,
        arguments.warehouse,
        baseline=arguments.baseline,
        step=arguments.step,
        benchmarks=arguments.benchmark,
        slices=arguments.slice,
        metrics=arguments.metric,
        protocol=arguments.protocol,
        grader=arguments.grader,
    )
    if arguments.format in WRITERS:
        sys.stdout.write(WRITERS[arguments.format](card_tables(numbers, wide=arguments.wide)))
    else:
        print_rows(numbers.scores, arguments.format)
    return 0
