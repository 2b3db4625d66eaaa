import argparse
import json
from dataclasses import asdict

from evalhouse.present.summary import count, describe_contents, rejection_lines, stray_build_lines
from evalhouse.store.status import status
from evalhouse.terminal import printable

HELP = "Show the last build, its sources, rejections and findings, and how to connect."
EXAMPLE = "evalhouse status --format json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("table", "json"), default="table", help="default: table")


def run(arguments: argparse.Namespace) -> int:
    state = status(arguments.warehouse)
    if arguments.format == "json":
        print(json.dumps(asdict(state), indent=2, default=lambda moment: f"{moment.isoformat()}Z"))
        return 0
    last = state.last_build
    print(
        f"Last build: {last['started_at']:%Y-%m-%d %H:%M:%S} UTC, {last['duration_seconds']:.1f} s, {last['outcome']}."
    )
    print(describe_contents(state))
    attempt = state.last_attempt
    sections = {
        "Last attempt": attempt
        and [f"{attempt['at'][:19].replace('T', ' ')} UTC: {attempt['outcome']}", *attempt["messages"]],
        "Rolled back": state.is_held and ["What was undone stays out until it changes, or `evalhouse build --resume`."],
        "Other builds": stray_build_lines(state),
        "Sources": [
            f"{source['source']}: {count(source['n_files'], 'file')}"
            + (f", {source['n_missing']:,} missing" if source["n_missing"] else "")
            + (f", at revision {source['revision']}" if source["revision"] else "")
            + (f", with {source['options']}" if source["options"] != "{}" else "")
            for source in state.sources
        ],
        "Rejections (audit.rejections)": rejection_lines(state),
        "Findings (audit.findings)": [f"{f['count']:,} x {f['rule']}, such as {f['example']}" for f in state.findings],
        "Connect, read-only": [
            f"DuckDB 1.4 or later: {state.database}",
            f"SQLAlchemy, Superset: duckdb:///{state.database}?access_mode=read_only",
            f"JDBC, DBeaver: jdbc:duckdb:{state.database} with the property duckdb.read_only=true",
            f"Data Docs of the checks: {state.data_docs}",
        ],
    }
    for title, lines in sections.items():
        if lines:
            print("\n  ".join([f"\n{title}", *map(printable, lines)]))
    return 0
