"""A SQL-first warehouse for language-model evaluation results."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from evalhouse.errors import EvalhouseError, UsageError

if TYPE_CHECKING:
    from evalhouse.demo.run import run_demo as run_demo
    from evalhouse.ingest.log import log as log
    from evalhouse.pipeline.build import build as build
    from evalhouse.pipeline.build import forget as forget
    from evalhouse.pipeline.history import rollback as rollback
    from evalhouse.pipeline.preview import preview as preview
    from evalhouse.pipeline.sandbox import lineage_page as lineage_page
    from evalhouse.present.answers.card import card as card
    from evalhouse.present.answers.compare import compare as compare
    from evalhouse.present.answers.compare import compare_overall as compare_overall
    from evalhouse.present.answers.status import status as status
    from evalhouse.present.answers.table import table as table
    from evalhouse.present.exporters.export import export as export
    from evalhouse.present.exporters.superset import dashboard as dashboard
    from evalhouse.present.report.page import write_report as write_report
    from evalhouse.present.report.plot import list_plots as list_plots
    from evalhouse.present.report.plot import plot_spec as plot_spec
    from evalhouse.present.report.plot import save_plot as save_plot
    from evalhouse.store.query import connect as connect

__version__ = "0.2.0"

# Imported on first use, so that a query never pays for what a build needs.
_HOMES = {
    "build": "pipeline.build",
    "card": "present.answers.card",
    "compare": "present.answers.compare",
    "compare_overall": "present.answers.compare",
    "connect": "store.query",
    "dashboard": "present.exporters.superset",
    "export": "present.exporters.export",
    "forget": "pipeline.build",
    "lineage_page": "pipeline.sandbox",
    "log": "ingest.log",
    "rollback": "pipeline.history",
    "preview": "pipeline.preview",
    "run_demo": "demo.run",
    "status": "present.answers.status",
    "table": "present.answers.table",
    "list_plots": "present.report.plot",
    "plot_spec": "present.report.plot",
    "save_plot": "present.report.plot",
    "write_report": "present.report.page",
}

__all__ = ["EvalhouseError", "UsageError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'evalhouse' has no attribute {name!r}")
    return getattr(import_module(f"evalhouse.{_HOMES[name]}"), name)
