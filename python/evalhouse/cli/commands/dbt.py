import argparse

from evalhouse.pipeline.sandbox import run_dbt

HELP = "Run dbt on a scratch copy of the warehouse, with every run in scope. The warehouse itself is not changed."
EXAMPLE = "evalhouse dbt show --select int_evaluations"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="ARGS", help="dbt's own command and options")


def run(arguments: argparse.Namespace) -> int:
    # dbt has no -w, so ours may stand among its options.
    parser = argparse.ArgumentParser("evalhouse dbt", add_help=False, allow_abbrev=False)
    parser.add_argument("-w", "--warehouse", default=arguments.warehouse)
    ours, theirs = parser.parse_known_args(arguments.arguments)
    return run_dbt(theirs, ours.warehouse)
