"""What the report says of one build: all of the page but its style and scripts."""

import base64
import gzip
import hashlib
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import jinja2

from evalhouse.present.markup import as_html
from evalhouse.present.ordering import in_natural_order
from evalhouse.present.report import overview
from evalhouse.present.report.cards import shown_card
from evalhouse.present.report.charts import CHARTS, FIRST_ROWS, REPORTED_METRICS, TEST
from evalhouse.present.report.context import Subjects
from evalhouse.present.report.model_results import model_results
from evalhouse.present.report.quality import quality
from evalhouse.present.report.style import COLOURS, NARROW
from evalhouse.present.report.views import Loaded, load_all
from evalhouse.present.summary import count
from evalhouse.store.layout import StrPath
from evalhouse.store.schema import Connection

TITLE = "Evaluation report"
_NO_FILTERS = ("note", "parent", "base", "credit", "simulated")

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("evalhouse.present.report", "assets"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


@dataclass
class Content:
    title: str
    # HTML, with the charts' data.
    body: str
    # Tells one content from another.
    edition: str = field(init=False)

    def __post_init__(self) -> None:
        self.edition = hashlib.sha256(self.body.encode()).hexdigest()[:16]


def waiting_content() -> Content:
    """What stands for the report until there is one."""
    return Content(TITLE, TEMPLATES.get_template("waiting.html").render(title=TITLE))


def content_of(
    db: Connection, warehouse: StrPath | None, title: str, cards: Sequence[str], benchmarks: Sequence[str]
) -> Content:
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
    body = TEMPLATES.get_template("content.html").render(
        title=title,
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
        data=_data(subjects, list(charts.values())) | {"models": _packed(json.dumps(models.result()))},
    )
    return Content(title + " (simulated)" * subjects.provenance.has_simulated, body)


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
