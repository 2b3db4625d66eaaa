"""The report: one HTML file that holds its own data, style and scripts."""

import base64
import gzip
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import platformdirs

from evalhouse import __version__
from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.markup import as_html
from evalhouse.present.ordering import in_natural_order
from evalhouse.present.report import overview
from evalhouse.present.report.cards import shown_card
from evalhouse.present.report.charts import CHARTS, FIRST_ROWS, REPORTED_METRICS, TEST
from evalhouse.present.report.context import Subjects
from evalhouse.present.report.model_results import model_results
from evalhouse.present.report.quality import quality
from evalhouse.present.report.style import COLOURS, DARK, NARROW
from evalhouse.present.report.views import Loaded, load_all
from evalhouse.present.saving import save
from evalhouse.present.summary import count
from evalhouse.store.layout import StrPath
from evalhouse.store.query import connect_to_share

TITLE = "Evaluation report"
_NO_FILTERS = ("note", "parent", "base", "credit", "simulated")
# They run as one module, in this order.
_SCRIPTS = ("elements", "state", "saving", "pointing", "figure", "filters", "results", "page")


def write_report(
    output: StrPath = "report.html",
    warehouse: StrPath | None = None,
    *,
    title: str = TITLE,
    cards: Sequence[str] = (),
    benchmarks: Sequence[str] = (),
) -> Path:
    """Write the report of the current build.

    `cards` names the runs that get a model card, and `benchmarks` the columns of the opening table.
    """
    path = Path(output).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{path}: the name must end in .html")
    with connect_to_share(warehouse) as db:
        subjects = Subjects(db, cards, REPORTED_METRICS)
        with ThreadPoolExecutor(3) as pool:
            results = pool.submit(overview.tables, db.cursor(), subjects.provenance, benchmarks)
            models = pool.submit(model_results, db.cursor())
            jobs = {name: pool.submit(shown_card, name, warehouse, is_asked_for=bool(cards)) for name in subjects.cards}
            shown = {name: card for name, job in jobs.items() if (card := job.result())}
            charts = load_all(subjects, list(shown.values()))
        [(built_at, n_evaluations, n_runs, n_configs)] = db.sql("""
            select (select max(started_at) from audit.builds), count(*), count(distinct run), count(distinct config)
            from marts.evaluations
        """).fetchall()
        [(n_checkpoints,)] = db.sql("select count(distinct (arm, size, tokens)) from marts.icl_summary").fetchall()
        sizes = {
            "evaluation": n_evaluations,
            "run": n_runs,
            "configuration": n_configs,
            "ICL checkpoint": n_checkpoints,
        }
        tables = {name: card.tables for name, card in shown.items()}
        sections = [
            section
            for section in dict.fromkeys(chart.section for chart in CHARTS.values())
            if any(one.chart.section == section for one in charts.values()) or (section == "Model card" and tables)
        ]
        templates = jinja2.Environment(
            loader=jinja2.PackageLoader("evalhouse.present.report", "assets"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
        page = templates.get_template("page.html").render(
            title=title,
            version=__version__,
            built_at=built_at,
            contents=[count(number, noun) for noun, number in sizes.items() if number],
            provenance=subjects.provenance,
            results=results.result(),
            icl_lead=overview.icl_lead(charts["icl-size"]) if "icl-size" in charts else None,
            card_verdict=overview.card_verdict(charts["card"]) if "card" in charts else None,
            icl_verdict=overview.icl_verdict(charts["icl-gaps"]) if "icl-gaps" in charts else None,
            quality=quality(db),
            sections=sections,
            charts=[one.chart for one in charts.values()],
            cards=tables,
            count=count,
            as_html=as_html,
            dark=DARK,
            data=_data(subjects, list(charts.values())) | {"models": _packed(json.dumps(models.result()))},
            style=_asset("page.css"),
            scripts=[_vega(), "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)],
        )
    return save(path, page.encode())


def _data(subjects: Subjects, charts: list[Loaded]) -> dict[str, Any]:
    configs = subjects.db.sql("select distinct config from marts.evaluations").fetchall()
    if any(one.chart.name == "training" for one in charts):
        configs += subjects.db.sql(
            "select distinct config from marts.training_curves where step is not null"
        ).fetchall()
    return {
        "limits": {"rows": FIRST_ROWS, "narrow": NARROW},
        "colours": COLOURS,
        "test": TEST,
        "configs": in_natural_order(config for (config,) in configs),
        # Lists of pairs, as JavaScript would reorder keys that look like numbers.
        "labels": [
            [label, list(values.items())]
            for label, values in subjects.labels.items()
            if len(values) > 1 and label not in _NO_FILTERS
        ],
        "charts": list(map(_chart_data, charts)),
    }


def _chart_data(loaded: Loaded) -> dict[str, Any]:
    chart = loaded.chart
    return {
        "name": chart.name,
        "sql": loaded.sql,
        "columns": loaded.columns,
        "byConfig": chart.by_config,
        "isRanked": chart.is_ranked,
        "showsHidden": chart.shows_hidden,
        "colouredBy": chart.drawing.series if chart.highlights else None,
        "firstColours": chart.first_colours,
        "needs": chart.needs,
        "params": loaded.params,
        "wide": chart.drawing.spec(narrow=False),
        "narrow": chart.drawing.spec(narrow=True),
        "choices": [
            [name, in_natural_order(view.choice[name] or "" for view in loaded.views)] for name in chart.choices
        ],
        # Each view's rows are unpacked only when it is shown.
        "views": [
            {
                **{"title": view.title, "notes": view.notes, "params": view.params},
                "rows": _packed(view.packed),
            }
            for view in loaded.views
        ],
    }


def _packed(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _vega() -> str:
    """Vega, Vega-Lite and vega-embed as one script. Bundling takes seconds, so the result is kept."""
    kept = platformdirs.user_cache_path("evalhouse") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    script = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(EvalhouseError):
        save(kept, script.encode())
    return script
