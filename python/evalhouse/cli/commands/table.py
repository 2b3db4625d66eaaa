import argparse
import shutil
import sys
from pathlib import Path

from evalhouse.cli.shared import add_boards
from evalhouse.present.answers.table import SUFFIXES, table
from evalhouse.present.markup import as_text
from evalhouse.present.rows import print_rows
from evalhouse.terminal import printable

HELP = "Print a paper's table: runs by benchmarks, with the plain average last, and the best in bold."
EXAMPLE = "evalhouse table base 'grpo-*:500' --benchmark aime24 --benchmark math500 --baseline base -o results.tex"

_OPTIONS = ("metric", "k", "protocol", "grader", "group", "baseline", "intervals", "digits", "average_rounded")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", metavar="NAME[:STEP]", nargs="*", help="runs, configurations or patterns; default: all, best first"
    )
    parser.add_argument(
        "--benchmark",
        action="append",
        default=[],
        metavar="NAME",
        help="a benchmark, pattern or suite; repeatable; default: all that the rows have",
    )
    parser.add_argument("--metric", help="such as pass@8, maj@16 or mean_tokens; default: each benchmark's score")
    parser.add_argument("-k", "--k", type=int, help="alone, pass@k")
    add_boards(parser, "each benchmark's headline; of several, the first that a benchmark has")
    parser.add_argument("--group", metavar="LABEL", help="group the rows by this label")
    parser.add_argument("--baseline", metavar="NAME[:STEP]", help="the first row; the others get differences from it")
    parser.add_argument("--intervals", action="store_true", help="show 95%% intervals")
    parser.add_argument("--digits", type=int, default=1, metavar="N", help="decimals of a percentage; default: 1")
    parser.add_argument(
        "--average-rounded", action="store_true", help="average the cells as printed, as some papers do"
    )
    parser.add_argument("--format", choices=SUFFIXES, help="default: by the file's suffix, else table")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=f"save as {', '.join(SUFFIXES.values())}")


def run(arguments: argparse.Namespace) -> int:
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    made = table(arguments.names, arguments.warehouse, benchmarks=arguments.benchmark, **options)
    style = arguments.format
    if arguments.output:
        print(f"Wrote {made.save(arguments.output, style)}")
    elif style in ("csv", "json"):
        print_rows(made.rows, style)
    elif style in (None, "table") and sys.stdout.isatty():
        # Past sys.stdout, which would show the codes for bold as text.
        text = as_text([made.layout], width=shutil.get_terminal_size().columns, styled=True)
        sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "backslashreplace"))
    else:
        sys.stdout.write(made.text(style or "table"))
    # These formats have no place for notes.
    if style in ("csv", "json") or (arguments.output and arguments.output.suffix.lower() in (".csv", ".json")):
        print("\n".join(map(printable, made.notes)), file=sys.stderr)
    return 0
