import argparse
import re
import sys
from pathlib import Path

import duckdb

from evalhouse.cli.shared import add_format
from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.rows import TABLE_ROWS, print_rows, save_rows
from evalhouse.store.query import connect_locked, run_query

HELP = "Run read-only SQL on the warehouse."
EXAMPLE = 'evalhouse sql "select run, step, value, ci_low, ci_high from pass_at(10)"'

_MAY_GIVE_NO_ROWS = re.compile(
    r"\b(best_checkpoint|clustered_scores|compare|compare_questions|crossover|difficulty|leaderboard_at|matched"
    r"|model_card|overall|question_quality|ranks|trend)\s*\(",
    re.IGNORECASE,
)
_ASK_WHY = "No rows. To see why, give the same names to why_no_rows(a, b, benchmark := ..., k := ...)."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    query = parser.add_mutually_exclusive_group()
    query.add_argument("query", nargs="?", metavar="QUERY", help="default: read it from stdin")
    query.add_argument("-f", "--file", type=Path, help="read the query from this file")
    add_format(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="save as .parquet, .csv, .tsv, .json, .jsonl, .md or .tex"
    )
    parser.add_argument(
        "--max-rows",
        type=int,
        default=TABLE_ROWS,
        metavar="N",
        help=f"rows that a table shows; default: {TABLE_ROWS}",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.query is None and arguments.file is None and sys.stdin.isatty():
        raise UsageError(f"Give a query, for example: {EXAMPLE}")
    try:
        if arguments.file:
            sql = arguments.file.read_text(encoding="utf-8-sig")
        else:
            sql = sys.stdin.read() if arguments.query in (None, "-") else arguments.query
        rows = run_query(connect_locked(arguments.warehouse), sql)
        if _MAY_GIVE_NO_ROWS.search(sql) and not (rows := rows.materialize()).limit(1).fetchall():
            print(_ASK_WHY, file=sys.stderr)
        if arguments.output:
            save_rows(rows, arguments.output)
        else:
            print_rows(rows, arguments.format, arguments.max_rows)
    except (duckdb.Error, OSError, UnicodeError) as error:
        raise EvalhouseError(str(error)) from None
    return 0
