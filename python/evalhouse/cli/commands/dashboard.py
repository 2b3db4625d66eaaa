import argparse
from pathlib import Path

from evalhouse.present.exporters.superset import dashboard

HELP = "Write a dashboard for Apache Superset to import."
EXAMPLE = "evalhouse dashboard --postgres postgresql://viewer@db.example.org/evals"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("dashboard.zip"), metavar="FILE", help="default: dashboard.zip"
    )
    parser.add_argument("--postgres", metavar="URL", help="read the export at this address, not the DuckDB file")
    parser.add_argument("--schema-prefix", default="", metavar="TEXT", help="as given to `export`")


def run(arguments: argparse.Namespace) -> int:
    dashboard(arguments.output, arguments.warehouse, postgres=arguments.postgres, schema_prefix=arguments.schema_prefix)
    print(f"Wrote {arguments.output}. In Superset, choose Dashboards, then Import.")
    return 0
