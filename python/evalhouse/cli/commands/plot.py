import argparse
from pathlib import Path

from evalhouse.errors import UsageError
from evalhouse.present.report.charts import CHARTS, CHOICES, FIRST_CURVES, FIRST_ROWS
from evalhouse.present.report.plot import WIDTH, list_plots, save_plot
from evalhouse.terminal import printable

HELP = "Save one chart of the report as SVG, PNG or PDF. With no chart, list those that the warehouse has."
EXAMPLE = "evalhouse plot learning-curves -o curves.pdf --benchmark math500 --highlight grpo --highlight base"

_LISTED = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chart", nargs="?", choices=CHARTS, metavar="CHART", help=", ".join(CHARTS))
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=".svg, .png or .pdf; default: CHART.svg")
    parser.add_argument(
        "--where", action="append", default=[], metavar="LABEL=VALUE", help="keep the runs with this label; repeatable"
    )
    parser.add_argument(
        "--highlight",
        action="append",
        default=[],
        metavar="CONFIG",
        help=f"repeatable; default for curves: the best {FIRST_CURVES}",
    )
    parser.add_argument("--only", action="store_true", help="leave out what is not highlighted")
    parser.add_argument(
        "--top", type=int, default=FIRST_ROWS, metavar="N", help=f"rows of a ranking, 0 for all; default: {FIRST_ROWS}"
    )
    parser.add_argument("--title", metavar="TEXT", help="'' for none; default: the chart and its choices")
    parser.add_argument("--width", type=int, default=WIDTH, metavar="PIXELS", help=f"default: {WIDTH}")
    choices = parser.add_argument_group("choices", "Each picks a view of the charts named. The default is the fullest.")
    for name in CHOICES:
        charts = [chart.name for chart in CHARTS.values() if name in chart.choices]
        choices.add_argument(f"--{name}", dest=f"choice_{name}", metavar="VALUE", help=", ".join(charts))


def run(arguments: argparse.Namespace) -> int:
    if arguments.chart is None:
        if arguments.output:
            raise UsageError(f"Name a chart: {', '.join(CHARTS)}.")
        _list(arguments.warehouse)
        return 0
    where = dict(text.partition("=")[::2] for text in arguments.where)
    if not all(where.values()) or len(where) < len(arguments.where):
        raise UsageError("--where takes LABEL=VALUE, and each label once.")
    path = save_plot(
        arguments.chart,
        arguments.output or f"{arguments.chart}.svg",
        arguments.warehouse,
        choose={name: value for name in CHOICES if (value := getattr(arguments, f"choice_{name}")) is not None},
        where=where,
        **{name: getattr(arguments, name) for name in ("highlight", "only", "top", "title", "width")},
    )
    print(f"Wrote {path}")
    return 0


def _list(warehouse: str | None) -> None:
    for chart, choices in list_plots(warehouse).items():
        print(f"{chart}: {CHARTS[chart].title}")
        for name, values in choices.items():
            more = f" and {len(values) - _LISTED:,} more" if values[_LISTED:] else ""
            if values:
                print(printable(f"  --{name:10} {' | '.join(values[:_LISTED])}{more}"))
