import argparse

from evalhouse.cli.shared import progress_display
from evalhouse.present.exporters.export import export
from evalhouse.present.summary import count
from evalhouse.settings.config import is_page

HELP = "Copy the marts and audit tables into PostgreSQL, in one transaction, or a folder; or the report to a file."
EXAMPLE = "evalhouse export postgresql://evals@db.example.org/evals"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target",
        metavar="TARGET",
        help="a folder, an .html file, or a postgresql:// address; put its password in PGPASSWORD or ~/.pgpass",
    )
    parser.add_argument("--questions", action="store_true", help="also the tables with a row for each question")
    parser.add_argument(
        "--format", choices=("parquet", "csv"), default="parquet", help="for a folder; default: parquet"
    )
    parser.add_argument(
        "--schema-prefix", default="", metavar="TEXT", help="for PostgreSQL: lab_ gives lab_marts and lab_audit"
    )
    parser.add_argument("--replace", action="store_true", help="for PostgreSQL: overwrite another warehouse's export")


def run(arguments: argparse.Namespace) -> int:
    with progress_display() as progress:
        counts = export(
            arguments.target,
            arguments.warehouse,
            questions=arguments.questions,
            format=arguments.format,
            schema_prefix=arguments.schema_prefix,
            replace=arguments.replace,
            progress=progress,
        )
    if is_page(arguments.target):
        print(f"Wrote {arguments.target}.")
    else:
        print(f"Exported {count(sum(counts.values()), 'row')} in {count(len(counts), 'table')}.")
    return 0
