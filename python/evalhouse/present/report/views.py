"""Runs a chart's query, and splits its rows into views: one for each set of values of the chart's choices."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from evalhouse.present.answers.numbers import Row
from evalhouse.present.ordering import in_natural_order, natural_key
from evalhouse.present.report.cards import ShownCard
from evalhouse.present.report.charts import CHARTS, Chart
from evalhouse.present.report.context import Subjects
from evalhouse.present.report.drawing import Curves, Forest, Grid
from evalhouse.present.report.names import short_names
from evalhouse.present.report.scatter import Scatter
from evalhouse.sqltext import identifier
from evalhouse.store.query import as_dicts

_MOST_CAUTIONS = 2


@dataclass(frozen=True)
class View:
    choice: dict[str, str | None]
    title: str
    notes: list[str]
    # The drawing's parameters.
    params: dict[str, Any]
    # A JSON object with an array for each column but the choices. DuckDB writes it, as Python is slow at many rows.
    packed: str

    @property
    def rows(self) -> list[dict[str, Any]]:
        columns = json.loads(self.packed)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


@dataclass(frozen=True)
class Loaded:
    chart: Chart
    sql: str
    columns: list[str]
    # The default view is first.
    views: list[View]
    # The drawing's parameters that all the views share.
    params: dict[str, Any]


def load_all(subjects: Subjects, cards: Sequence[ShownCard] = ()) -> dict[str, Loaded]:
    """The charts that the warehouse has. DuckDB plans a query on one core, so several run at once."""
    with ThreadPoolExecutor(3) as pool:
        jobs = {name: pool.submit(load, subjects, chart, subjects.query(name), cards) for name, chart in CHARTS.items()}
        return {name: loaded for name, job in jobs.items() if (loaded := job.result())}


def load(subjects: Subjects, chart: Chart, sql: str | None, cards: Sequence[ShownCard] = ()) -> Loaded | None:
    """None if the warehouse has nothing for this chart. Any `cards` stand in for the query's calls of `model_card`."""
    if sql is None:
        return None
    db, drawing = subjects.db.cursor(), chart.drawing
    query = sql
    if cards and subjects.card_calls in sql:
        for place, card in enumerate(cards):
            db.register(f"card_{place}", card.rows)
        query = sql.replace(subjects.card_calls, " union all ".join(f"from card_{n}" for n in range(len(cards))))
    db.execute(f"create or replace temp table charted as {query}")
    columns = db.table("charted").columns
    palette = [value for (value,) in db.sql(chart.palette).fetchall()] if chart.palette else []
    groups = sorted(as_dicts(db.sql(_grouped(chart, columns))), key=lambda group: _rank(chart, group))
    views = [_view(subjects, chart, group, palette) for group in groups]
    labelled = (
        drawing.name if isinstance(drawing, Forest) else drawing.y if isinstance(drawing, Grid) else drawing.series
    )
    names = [name for (name,) in db.sql(f"select distinct {labelled} from charted").fetchall() if name]
    return Loaded(chart, sql, columns, views, short_names(names)) if views else None


def _grouped(chart: Chart, columns: list[str]) -> str:
    """A query with one row for each view of the table `charted`."""
    drawing = chart.drawing
    series = drawing.series or "null"
    is_category = isinstance(drawing, Grid) or (isinstance(drawing, Curves) and drawing.scale == "category")
    xs = drawing.x if isinstance(drawing, Grid | Curves) and is_category else "null"
    name = next((column for column in ("config", "run") if column in columns), "null")
    choices = ", ".join(f"{choice} := {choice}::varchar" for choice in map(identifier, chart.choices))
    fields = [identifier(column) for column in columns if column not in chart.choices]
    lists = ", ".join(f"{field} := list({field})" for field in fields)
    in_order = ", ".join(f"{field} := list_select(cells.{field}, places)" for field in fields)
    return f"""
        select * exclude (cells, places), to_json(struct_pack({in_order})) as packed
        from (
            select
                struct_pack({choices}) as choice,
                count(distinct {"config" if chart.by_config else series}) as n_series,
                count(*) as n_rows,
                min(rowid) as first_row,
                coalesce(bool_and({chart.is_rate}), false) as percent,
                list(distinct {name}::varchar) as names,
                list(distinct {series}) as series,
                list(distinct {xs}) as xs,
                list(distinct {drawing.y if isinstance(drawing, Grid) else "null"}) as ys,
                list(distinct {"note" if "note" in columns else "null"}::varchar) as cautions,
                count(distinct {"step" if isinstance(drawing, Scatter) else "null"}) > 1 as mixes_steps,
                struct_pack({lists}) as cells,
                list_grade_up(list(rowid)) as places
            from charted group by choice
        )
    """


def _view(subjects: Subjects, chart: Chart, group: Row, palette: list[str]) -> View:
    series, xs, ys = (in_natural_order(filter(None, group[name])) for name in ("series", "xs", "ys"))
    if chart.drawing.series == "verdict":
        series.sort(key=lambda verdict: verdict not in ("Leader", "Joint leader", "Clear"))
        series.sort(key=lambda verdict: verdict in ("Behind", "Not tested", "Not ranked"))
    params = {"choice": group["choice"], "percent": group["percent"], "xs": xs, "ys": ys}
    # Where only the highlighted have colour, whoever draws the view lists them.
    params |= {} if chart.highlights else {"series": series, "palette": in_natural_order([*palette, *series])}
    notes = subjects.provenance.notes(group["names"]) + ["The runs are at different steps."] * group["mixes_steps"]
    return View(
        group["choice"], _title(chart, group["choice"]), notes + _first_few(group["cautions"]), params, group["packed"]
    )


def _first_few(cautions: list[str | None]) -> list[str]:
    """What marts.latest_scores notes of the rows. Each row's tooltip has its own."""
    found = in_natural_order(filter(None, cautions))
    more = [f"{len(found) - _MOST_CAUTIONS:,} more have such a note in marts.latest_scores."]
    return [f"{text}." for text in found[:_MOST_CAUTIONS]] + more * (len(found) > _MOST_CAUTIONS)


def _rank(chart: Chart, group: Row) -> tuple[Any, ...]:
    """The preferred view, then the one with most to compare, sampled before greedy, the largest and latest models."""
    if chart.name == "card":
        return (group["first_row"],)
    choice = group["choice"]
    return (
        any(choice[name] != value for name, value in chart.prefer.items()),
        -group["n_series"],
        chart.name == "training" and not choice["metric"].endswith("loss"),
        choice.get("benchmark") != "average",
        choice.get("protocol") == "greedy",
        0 if chart.by_config and not isinstance(chart.drawing, Grid) else -group["n_rows"],
        [[-number for _, number in natural_key(choice.get(name))] for name in ("size", "point")],
        [(natural_key(value), value or "") for value in choice.values()],
    )


def _title(chart: Chart, choice: dict[str, str | None]) -> str:
    named = {"against": "against {}", "suite": "{} suite", "leader": "", "baseline": "", "label": ""}
    named["axis"] = "" if choice.get("axis") == "step" else "by {}"
    parts = [named.get(name, "{}").format(value) for name, value in choice.items() if value is not None]
    return ": ".join(filter(None, [chart.title, ", ".join(filter(None, parts))]))
