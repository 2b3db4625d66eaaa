"""One chart of the report, as a file for a paper."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.ordering import in_natural_order
from evalhouse.present.report.charts import CHARTS, FIRST_CURVES, FIRST_ROWS, Chart
from evalhouse.present.report.context import Subjects
from evalhouse.present.report.drawing import COLOURS, NARROW, Spec
from evalhouse.present.report.views import Loaded, View, load
from evalhouse.present.saving import save
from evalhouse.store.layout import StrPath
from evalhouse.store.query import connect_to_share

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
) -> Spec:
    """A chart as a Vega-Lite specification that holds its rows.

    `choose` picks the view, as in {"benchmark": "math500"}, and `where` keeps the configurations with these labels.
    `only` leaves out all but the highlighted. A ranking shows its `top` rows, or all for 0.
    """
    if chart not in CHARTS:
        raise UsageError(f"No chart is called {chart!r}. The charts are {', '.join(CHARTS)}.")
    kind, choose, highlight = CHARTS[chart], choose or {}, list(dict.fromkeys(highlight))
    for name in choose:
        if name not in kind.choices:
            raise UsageError(f"{chart} has no choice of {name}. It has {', '.join(kind.choices)}.")
    if (where or highlight or only) and not kind.by_config:
        raise UsageError(f"{chart} is not of configurations, so it can't be filtered or highlighted.")
    if top < 0 or width not in WIDTHS or len(highlight) > len(COLOURS):
        raise UsageError(
            f"The width is from {WIDTHS[0]} to {WIDTHS[-1]}, top is at least 0, "
            f"and at most {len(COLOURS)} configurations can be highlighted."
        )
    with connect_to_share(warehouse) as db:
        subjects = Subjects(db, [choose["run"]] if "run" in choose else [])
        loaded = load(subjects, kind)
        if loaded is None:
            raise EvalhouseError(f"This warehouse has nothing for {chart}. `evalhouse plot` lists what it has.")
        views = _matching(loaded, choose)
        allowed = _labelled(subjects, where or {})
    view, rows = _first_with(views, allowed, highlight)
    shown, highlight = _shown(kind, rows, highlight, only, top)
    is_cut = kind.is_ranked and not only and len(shown) < len(rows)
    remarks = [*view.notes, *[f"{len(shown)} of {len(rows)} rows."] * is_cut]
    params = {**view.params, "highlighted": highlight, "full_width": width}
    if kind.highlights:
        params |= {"series": highlight, "palette": highlight}
    spec = kind.drawing.spec(narrow=width < NARROW)
    spec |= {
        "width": width,
        "datasets": {"rows": shown},
        "params": [{"name": k, "value": v} for k, v in params.items()],
    }
    lines = textwrap.wrap(view.title if title is None else title, width // 8)
    notes = [line for note in remarks for line in textwrap.wrap(note, width // 6)]
    if lines:
        spec["title"] = {"text": lines, "subtitle": notes}
    elif notes:
        spec["title"] = {"text": notes, "fontSize": 11, "fontWeight": "normal"}
    return spec


def save_plot(chart: str, output: StrPath, warehouse: StrPath | None = None, **options: Any) -> Path:
    """Save a chart as the .svg, .png or .pdf that `output` names. The options are those of plot_spec."""
    path = Path(output).expanduser()
    kind = path.suffix.lower()
    if kind not in (".svg", ".png", ".pdf"):
        raise UsageError(f"{path}: the name must end in .svg, .png or .pdf")
    spec = plot_spec(chart, warehouse, **options)
    import vl_convert

    if kind == ".svg":
        return save(path, vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode())
    if kind == ".pdf":
        return save(path, vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[]))
    return save(path, vl_convert.vegalite_to_png(spec, ppi=72 * _PNG_SCALE, allowed_base_urls=[]))


def list_plots(warehouse: StrPath | None = None) -> dict[str, dict[str, list[str]]]:
    """The charts that this warehouse has, each with the values of its choices."""
    with connect_to_share(warehouse) as db:
        subjects = Subjects(db)
        found = filter(None, (load(subjects, chart) for chart in CHARTS.values()))
        return {one.chart.name: {name: _values(one.views, name) for name in one.chart.choices} for one in found}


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
            raise _unknown(f"{loaded.chart.name} has no {name}", wanted, _values(views, name))
        views = kept
    return views


def _labelled(subjects: Subjects, where: Mapping[str, str]) -> set[str] | None:
    allowed = None
    for label, value in where.items():
        values = subjects.labels.get(label.lower())
        if values is None:
            raise _unknown("No run has the label", label, list(subjects.labels))
        if value not in values:
            raise _unknown(f"No run has the {label}", value, list(values))
        allowed = set(values[value]) if allowed is None else allowed & set(values[value])
    return allowed


def _first_with(views: list[View], allowed: set[str] | None, highlight: list[str]) -> tuple[View, list[Spec]]:
    """The first view that has rows with the labels, and all that is to be highlighted."""
    seen: set[str] = set()
    for view in views:
        rows = [row for row in json.loads(view.rows) if allowed is None or row["config"] in allowed]
        configs = {row["config"] for row in rows} if highlight else set()
        if rows and configs.issuperset(highlight):
            return view, rows
        seen |= configs
    for name in highlight:
        if name not in seen:
            raise _unknown("The chart, as chosen and filtered, has no configuration", name, in_natural_order(seen))
    raise EvalhouseError("No view of the chart has such configurations together.")


def _shown(chart: Chart, rows: list[Spec], highlight: list[str], only: bool, top: int) -> tuple[list[Spec], list[str]]:
    if not chart.by_config:
        return rows, highlight
    configs = list(dict.fromkeys(row["config"] for row in rows))
    if chart.highlights:
        highlight = highlight or configs[:FIRST_CURVES]
    if only and highlight:
        configs = []
    elif chart.is_ranked and top:
        configs = configs[:top]
    kept = {*configs, *highlight}
    return [row for row in rows if row["config"] in kept], highlight


def _unknown(start: str, wanted: str, known: list[str]) -> EvalhouseError:
    near = get_close_matches(wanted, known, 10, 0) if known[10:] else known
    return EvalhouseError(
        f"{start} {wanted!r}. {'Nearest' if known[10:] else 'There are'}: {', '.join(near) or 'none'}."
    )
