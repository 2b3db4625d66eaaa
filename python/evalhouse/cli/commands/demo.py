import argparse
import shlex

from evalhouse.cli.commands.build import print_result
from evalhouse.cli.shared import progress_display
from evalhouse.demo.run import FIRST_ANSWERS, run_demo
from evalhouse.present.rows import print_rows
from evalhouse.store.query import connect

HELP = "Write simulated results, build them, and show first answers."
EXAMPLE = "evalhouse demo -w demo-warehouse --full"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--full", action="store_true", help="at the nltower card's size: 11,017 rows of 1,024 questions"
    )


def run(arguments: argparse.Namespace) -> int:
    with progress_display() as progress:
        result = run_demo(arguments.warehouse, full=arguments.full, progress=progress)
    code = print_result(result)
    with connect(arguments.warehouse) as db:
        for title, query in FIRST_ANSWERS:
            print(f"\n{title} (simulated)")
            print_rows(db.sql(query), "table")
    option = f" -w {shlex.quote(arguments.warehouse)}" if arguments.warehouse else ""
    print(f'Ask your own: evalhouse sql{option} "from pass_at(10) limit 5"')
    print(f"Get a paper's table: evalhouse table{option} 'sim-*'")
    print(f"See it all in charts: evalhouse report{option}")
    return code
