import argparse
from pathlib import Path

from evalhouse.present.report.content import TITLE
from evalhouse.present.report.page import write_report

HELP = "Write the report: one HTML file that works offline."
EXAMPLE = 'evalhouse report -o march.html --title "The March sweep"'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, default="report.html", metavar="FILE", help="default: report.html")
    parser.add_argument("--title", default=TITLE, metavar="TEXT", help=f"default: {TITLE}")
    parser.add_argument(
        "--benchmark",
        action="append",
        default=[],
        metavar="NAME",
        help="a column of the opening table: a benchmark, pattern or suite; repeatable; default: all",
    )
    parser.add_argument(
        "--card",
        action="append",
        default=[],
        metavar="RUN",
        help="show this run's model card; repeatable; default: up to four that have a parent and no child",
    )


def run(arguments: argparse.Namespace) -> int:
    path = write_report(
        arguments.output,
        arguments.warehouse,
        title=arguments.title,
        cards=arguments.card,
        benchmarks=arguments.benchmark,
    )
    print(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB). Open it in a browser, or send it as it is.")
    return 0
