import argparse
from pathlib import Path
from typing import Any

from evalhouse.errors import UsageError
from evalhouse.present.report.charts import CHARTS, CHOICES, FIRST_CURVES, FIRST_ROWS
from evalhouse.present.report.plot import SCORES, WIDTH, list_plots, save_plot

HELP = "Save a plot of any scores, or a chart of the report, as SVG, PNG or PDF. With no chart, list what there is."
EXAMPLE = "evalhouse plot scores 'pythia-*' --x params --color deduped --facet benchmark -o scaling.pdf"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    charts = [SCORES, *CHARTS]
    parser.add_argument("chart", nargs="?", choices=charts, metavar="CHART", help=", ".join(charts))
    parser.add_argument("names", nargs="*", metavar="NAME[:STEP]", help="for scores: runs or patterns; default: all")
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
    scores = parser.add_argument_group(
        SCORES, "It also takes --benchmark, --protocol, --grader and --metric, as table does."
    )
    scores.add_argument("--x", help="step, params, a label or a metric; default: step")
    groups = "a label, benchmark, name, family (the name less its size), or a word that some names have"
    scores.add_argument("--color", metavar="BY", help=f"{groups}; default: name, or for params family")
    scores.add_argument("--facet", metavar="BY", help="a panel for each value, as for --color")
    scores.add_argument("-k", "--k", type=int, help="alone, pass@k")
    scores.add_argument("--log-x", action=argparse.BooleanOptionalAction, help="default: for params")
    scores.add_argument("--log-y", action="store_true", default=None, help="a log axis for the score")
    scores.add_argument(
        "--pareto", action=argparse.BooleanOptionalAction, help="draw the front; default: against a metric or a cost"
    )
    choices = parser.add_argument_group("choices", "Each picks a view of the charts named. The default is the fullest.")
    for name in CHOICES:
        having = ", ".join(chart.name for chart in CHARTS.values() if name in chart.choices)
        choices.add_argument(f"--{name}", dest=f"choice_{name}", action="append", metavar="VALUE", help=having)


def run(arguments: argparse.Namespace) -> int:
    if arguments.chart is None:
        if arguments.output:
            raise UsageError(f"Name a chart: {', '.join([SCORES, *CHARTS])}.")
        print(list_plots(arguments.warehouse))
        return 0
    where = dict(text.partition("=")[::2] for text in arguments.where)
    if not all(where.values()) or len(where) < len(arguments.where):
        raise UsageError("--where takes LABEL=VALUE, and each label once.")
    path = save_plot(
        arguments.chart,
        arguments.output or f"{arguments.chart}.svg",
        arguments.warehouse,
        where=where,
        **_chosen(arguments),
        **{name: getattr(arguments, name) for name in ("highlight", "only", "top", "title", "width")},
    )
    print(f"Wrote {path}")
    return 0


def _chosen(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {name: values for name in CHOICES if (values := getattr(arguments, f"choice_{name}"))}
    options = {name: getattr(arguments, name) for name in ("x", "color", "facet", "k", "log_x", "log_y", "pareto")}
    options["names"] = arguments.names or None
    if arguments.chart == SCORES:
        options |= {"benchmarks": given.pop("benchmark", None), "metric": given.pop("metric", [None])[-1]}
        options |= {name: given.pop(name, None) for name in ("protocol", "grader")}
    choose = {name: values[-1] for name, values in given.items()}
    return {"choose": choose} | {name: value for name, value in options.items() if value is not None}
