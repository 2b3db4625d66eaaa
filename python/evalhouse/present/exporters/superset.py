"""Writes the dashboard of superset.yml as a bundle that Superset imports."""

import uuid
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import yaml

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.settings.config import ExportTarget, checked
from evalhouse.sqltext import identifier
from evalhouse.store.layout import DATABASE, Layout, StrPath
from evalhouse.store.query import connect_to_share
from evalhouse.store.schema import Connection

Entry = dict[str, Any]

DESIGN = Path(__file__).with_suffix(".yml")
_CHARTS_IN_A_ROW = 2
# Null where filters leave several rows for one point: scores on different benchmarks are never averaged.
_VALUE = {"metric_name": "score", "expression": "case when count(*) = 1 then max(value) end"}
_COUNT = {"metric_name": "count", "expression": "count(*)"}


def dashboard(
    output: StrPath, warehouse: StrPath | None = None, *, postgres: str | None = None, schema_prefix: str = ""
) -> None:
    """Write a Superset dashboard, as a ZIP file, on this warehouse or on its export to the address `postgres`."""
    checked(ExportTarget, {"to": postgres or "", "schema_prefix": schema_prefix}, "Options")
    design = yaml.safe_load(DESIGN.read_text(encoding="utf-8"))
    database = _database(Layout.at(warehouse), postgres)
    charts, prefix = design["charts"], schema_prefix if postgres else ""
    with connect_to_share(warehouse) as db:
        for number, chart in enumerate(charts, 1):
            chart["local_sql"] = chart["sql"].format(marts="marts", audit="audit")
            rows = db.sql(chart["local_sql"])
            chart |= {"id": number, "columns": dict(zip(rows.columns, map(str, rows.types), strict=True))}
            chart["sql"] = chart["sql"].format(**{name: identifier(prefix + name) for name in ("marts", "audit")})
            chart["dataset"] = _id(database["uuid"], yaml.safe_dump(_dataset(chart)))
            chart["chart"] = _id(chart["dataset"], yaml.safe_dump(_chart(chart)))
        filters = [_filter(entry, charts, _most_common(db, entry, charts)) for entry in design["filters"]]
    files = {"metadata": {"type": "Dashboard"}, "databases/evalhouse": database}
    for chart in charts:
        files[f"datasets/evalhouse/{chart['id']}"] = _dataset(chart) | {
            # Superset wants the name to be unique even across databases.
            "table_name": f"{chart['title']} ({chart['dataset'][:8]})",
            "uuid": chart["dataset"],
            "database_uuid": database["uuid"],
        }
        files[f"charts/{chart['id']}"] = _chart(chart) | {"uuid": chart["chart"], "dataset_uuid": chart["dataset"]}
    files["dashboards/evalhouse"] = {
        "dashboard_title": database["database_name"],
        "uuid": _id(database["uuid"], schema_prefix),
        "published": True,
        "position": _position(charts),
        "metadata": {"native_filter_configuration": filters},
    }
    try:
        with zipfile.ZipFile(output, "w") as bundle:
            for name, content in files.items():
                bundle.writestr(f"evalhouse/{name}.yaml", yaml.safe_dump({**content, "version": "1.0.0"}))
    except OSError as error:
        raise EvalhouseError(str(error)) from None


def _id(*names: str) -> str:
    """On import, Superset replaces a dashboard whose id it has, but leaves such a chart or data set as it was.

    So a dashboard's id depends only on its target, and the others' ids on their content too.
    """
    return str(uuid.uuid5(uuid.NAMESPACE_URL, "/".join(names)))


def _database(layout: Layout, postgres: str | None) -> Entry:
    name, uri = layout.root.name, f"duckdb:///{layout.current / DATABASE}"
    # Superset's users write SQL, which must not reach the server's other files.
    limits = {"enable_external_access": layout.questions.exists()}
    extra: Entry = {"engine_params": {"connect_args": {"read_only": True, "config": limits}}}
    if postgres:
        parts = urlsplit(postgres)
        if parts.scheme not in ("postgresql", "postgres") or "@" in parts.path:
            raise UsageError("The address is not of the form postgresql://USER@HOST:PORT/DATABASE")
        if parts.password or "password" in parse_qs(parts.query):
            raise UsageError("Leave the password out of the address, and enter it in Superset after the import.")
        name, uri, extra = parts.path.strip("/"), parts._replace(scheme="postgresql").geturl(), {}
    return {
        "database_name": f"evalhouse: {name}",
        "sqlalchemy_uri": uri,
        "uuid": _id(uri),
        "extra": extra,
        "allow_csv_upload": False,
        "allow_dml": False,
    }


def _dataset(chart: Entry) -> Entry:
    return {
        "description": chart["title"],
        "sql": chart["sql"],
        "columns": [{"column_name": name, "type": kind} for name, kind in chart["columns"].items()],
        "metrics": [_COUNT, _VALUE] if "value" in chart["columns"] else [_COUNT],
    }


def _chart(chart: Entry) -> Entry:
    params: Entry
    if "x" in chart:
        params = {
            "viz_type": "echarts_timeseries_line",
            "x_axis": chart["x"],
            "x_axis_title": chart["x"],
            "x_axis_title_margin": 30,
            "xAxisForceCategorical": chart.get("is_categorical", False),
            "x_axis_number_format": "~s",
            "x_axis_sort_asc": True,
            "groupby": [chart["series"]],
            "metrics": [_VALUE["metric_name"]],
            "y_axis_format": ".0%",
            "markerEnabled": True,
            "show_legend": True,
            "legendType": "scroll",
            "rich_tooltip": True,
            "row_limit": 50_000,
        }
    else:
        params = {
            "viz_type": "table",
            "query_mode": "raw",
            "all_columns": [name for name in chart["columns"] if name not in chart.get("hide", ())],
            "order_by_cols": [f'["{chart["order"]}", {str(not chart.get("is_descending")).lower()}]'],
            "column_config": {name: {"d3NumberFormat": ".1%"} for name in ("value", "ci_low", "ci_high")},
            "show_cell_bars": False,
            # Names and messages come from result files.
            "allow_render_html": False,
            "row_limit": 10_000,
        }
    return {"slice_name": chart["title"], "viz_type": params["viz_type"], "params": params}


def _position(charts: list[Entry]) -> Entry:
    def box(kind: str, name: str, children: list[str], **meta: Any) -> Entry:
        return {name: {"type": kind, "id": name, "children": children, "meta": meta}}

    position, rows = {"DASHBOARD_VERSION_KEY": "v2"} | box("ROOT", "ROOT_ID", ["GRID_ID"]), []
    for start in range(0, len(charts), _CHARTS_IN_A_ROW):
        row = {f"CHART-{chart['id']}": chart for chart in charts[start : start + _CHARTS_IN_A_ROW]}
        rows.append(f"ROW-{start}")
        position |= box("ROW", rows[-1], list(row), background="BACKGROUND_TRANSPARENT")
        for name, chart in row.items():
            size = {"width": 12 // _CHARTS_IN_A_ROW, "height": 50 if "value" in chart["columns"] else 32}
            position |= box("CHART", name, [], chartId=chart["id"], uuid=chart["chart"], **size)
    return position | box("GRID", "GRID_ID", rows)


def _most_common(db: Connection, entry: Entry, charts: list[Entry]) -> list[str]:
    """The value that a filter starts at, if any."""
    column = entry["column"]
    rows = " union all ".join(f"select {column} from ({c['local_sql']})" for c in charts if column in c["columns"])
    query = f"select {column} from ({rows}) group by all order by count(*) desc, {column} limit 1"
    return [value for (value,) in db.sql(query).fetchall()] if entry.get("is_single") else []


def _filter(entry: Entry, charts: list[Entry], start: list[str]) -> Entry:
    [source] = [chart for chart in charts if chart["title"] == entry["values_from"]]
    chosen = {"filters": [{"col": entry["column"], "op": "IN", "val": start}]} if start else {}
    return {
        "id": f"NATIVE_FILTER-{entry['column']}",
        "type": "NATIVE_FILTER",
        "name": entry["title"],
        "filterType": "filter_select",
        "targets": [{"datasetUuid": source["dataset"], "column": {"name": entry["column"]}}],
        "controlValues": {"multiSelect": not entry.get("is_single")},
        "defaultDataMask": {"extraFormData": chosen, "filterState": {"value": start or None}},
        "cascadeParentIds": [],
        "scope": {
            "rootPath": ["ROOT_ID"],
            "excluded": [chart["id"] for chart in charts if entry["column"] not in chart["columns"]],
        },
    }
