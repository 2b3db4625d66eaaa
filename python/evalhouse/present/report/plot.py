"""One chart of the report, or a plot of any scores, as a file for a paper."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.ordering import in_natural_order
from evalhouse.present.report.charts import CHARTS, FIRST_ROWS, Chart
from evalhouse.present.report.context import Subjects, unknown
from evalhouse.present.report.picture import filter_notes, picture
from evalhouse.present.report.scores_plot import ScoresPlot
from evalhouse.present.report.shown_plots import PlotList, PlotSpec, SavedPlot, as_png
from evalhouse.present.report.style import COLOURS, NARROW, Spec
from evalhouse.present.report.views import Loaded, View, load, load_all
from evalhouse.present.saving import save
from evalhouse.store.layout import StrPath
from evalhouse.store.query import connect_to_share

SCORES = "scores"
WIDTH, WIDTHS = 640, range(240, 4001)
_PNG_SCALE = 3


def plot_spec(
    chart: str,
    warehouse: StrPath | None = None,
    *,
    choose: Mapping[str, str] | None = None,
    where: Mapping[str, str] | None = None,
    highlight: Sequence[str] = (),
    only: bool = False,
    top: int = FIRST_ROWS,
    title: str | None = None,
    width: int = WIDTH,
    **scores: Any,
) -> PlotSpec:
    """A chart as a Vega-Lite specification that holds its rows.

    `choose` picks the view, as in {"benchmark": "math500"}, and `where` keeps the configurations with these labels.
    `only` leaves out all but the highlighted. A ranking shows its `top` rows, or all for 0.

    In place of `choose`, the chart "scores" takes x, color, facet, log_x, log_y and pareto, and as `table` does
    names, benchmarks, metric, k, protocol and grader.
    """
    choose, where, highlight = choose or {}, dict(where or {}), list(dict.fromkeys(highlight))
    if top < 0 or width not in WIDTHS or len(highlight) > len(COLOURS):
        raise UsageError(
            f"The width is from {WIDTHS[0]} to {WIDTHS[-1]}, top is at least 0, "
            f"and at most {len(COLOURS)} configurations can be highlighted."
        )
    if chart == SCORES:
        if choose:
            raise UsageError(f"{chart} has no choice of {', '.join(choose)}.")
        plot = replace(ScoresPlot(**scores), names=highlight) if only and highlight else ScoresPlot(**scores)
        with connect_to_share(warehouse) as db:
            return PlotSpec(plot.spec(Subjects(db), where, highlight, title, width))
    kind = _chart(chart, choose, scores, is_filtered=bool(where or highlight or only))
    with connect_to_share(warehouse) as db:
        subjects = Subjects(db, [choose["run"]] if "run" in choose else [])
        loaded = load(subjects, kind, subjects.query(chart))
        if loaded is None:
            raise EvalhouseError(f"This warehouse has nothing for {chart}. `evalhouse plot` lists what it has.")
        view, rows = _first_with(_matching(loaded, choose), subjects.labelled(where), highlight)
    shown = _shown(kind, rows, highlight, only, top)
    notes = [*view.notes, *filter_notes(where)]
    if len(shown) < len(rows):
        n_shown, n_all = (len({row["config"] for row in some}) for some in (shown, rows))
        notes.append(f"{n_shown} of {n_all} configurations.")
    params = {**loaded.params, **view.params, "highlighted": highlight}
    if kind.highlights:
        series_of = {row["config"]: row[str(kind.drawing.series)] for row in shown}
        series = list(dict.fromkeys(map(series_of.get, highlight or series_of)))[: len(highlight) or kind.first_colours]
        params |= {"series": series, "palette": series}
    kept = {row.get("config") for row in shown}
    hidden = [row for row in view.rows if row["config"] not in kept] if kind.shows_hidden else []
    drawing, heading = kind.drawing.spec(narrow=width < NARROW), view.title if title is None else title
    return PlotSpec(picture(drawing, {"rows": shown, "hidden": hidden}, params, width, heading, notes))


def _chart(name: str, choose: Mapping[str, str], scores: Mapping[str, Any], *, is_filtered: bool) -> Chart:
    if name not in CHARTS:
        raise UsageError(f"No chart is called {name!r}. The charts are {', '.join([SCORES, *CHARTS])}.")
    chart = CHARTS[name]
    if scores:
        raise UsageError(f"Only the chart {SCORES} takes {', '.join(scores)}.")
    for choice in choose:
        if choice not in chart.choices:
            raise UsageError(f"{name} has no choice of {choice}. It has {', '.join(chart.choices)}.")
    if is_filtered and not chart.by_config:
        raise UsageError(f"{name} is not of configurations, so it can't be filtered or highlighted.")
    return chart


def save_plot(chart: str, output: StrPath, warehouse: StrPath | None = None, **options: Any) -> SavedPlot:
    """Save a chart as the .svg, .png or .pdf that `output` names. The options are those of plot_spec."""
    path = Path(output).expanduser()
    kind = path.suffix.lower()
    if kind not in (".svg", ".png", ".pdf"):
        raise UsageError(f"{path}: the name must end in .svg, .png or .pdf")
    spec = plot_spec(chart, warehouse, **options)
    import vl_convert

    if kind == ".svg":
        content = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    elif kind == ".pdf":
        content = vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
    else:
        content = as_png(spec, _PNG_SCALE)
    return SavedPlot(save(path, content), spec)


def list_plots(warehouse: StrPath | None = None) -> PlotList:
    """The charts that this warehouse has, each with the values of its choices."""
    with connect_to_share(warehouse) as db:
        subjects = Subjects(db)
        found = load_all(subjects).values()
        charts = {one.chart.name: {name: _values(one.views, name) for name in one.chart.choices} for one in found}
        xs = list(dict.fromkeys(["step", "params", *subjects.metrics, *subjects.labels]))
        return PlotList(({SCORES: {"x": xs}} if subjects.metrics else {}) | charts)


def _values(views: list[View], name: str) -> list[str]:
    return in_natural_order(value for view in views if (value := view.choice[name]) is not None)


def _matching(loaded: Loaded, choose: Mapping[str, str]) -> list[View]:
    """An empty value stands for none, and a point in training can be named by its tokens or its round."""
    views = loaded.views
    for name in filter(choose.__contains__, loaded.chart.choices):
        wanted = choose[name]
        kept = [
            view
            for view in views
            if (view.choice[name] or "") == wanted or (name == "point" and wanted in (view.choice[name] or "").split())
        ]
        if not kept:
            raise unknown(f"{loaded.chart.name} has no {name}", wanted, _values(views, name))
        views = kept
    return views


def _first_with(views: list[View], allowed: set[str] | None, highlight: list[str]) -> tuple[View, list[Spec]]:
    """The first view that has rows with the labels, and all that is to be highlighted."""
    seen: set[str] = set()
    for view in views:
        rows = [row for row in view.rows if allowed is None or row["config"] in allowed]
        configs = {row["config"] for row in rows} if highlight else set()
        if rows and configs.issuperset(highlight):
            return view, rows
        seen |= configs
    for name in highlight:
        if name not in seen:
            raise unknown("The chart, as chosen and filtered, has no configuration", name, in_natural_order(seen))
    raise EvalhouseError("No view of the chart has such configurations together.")


def _shown(chart: Chart, rows: list[Spec], highlight: list[str], only: bool, top: int) -> list[Spec]:
    if not chart.by_config:
        return rows
    configs = list(dict.fromkeys(row["config"] for row in rows))
    if only and (highlight or chart.highlights):
        configs = [] if highlight else configs[: chart.first_colours]
    elif chart.is_ranked and top:
        configs = configs[:top]
    kept = {*configs, *highlight}
    return [row for row in rows if row["config"] in kept]
