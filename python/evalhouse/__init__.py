"""A SQL-first warehouse for language-model evaluation results."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from evalhouse.errors import EvalhouseError, UsageError

if TYPE_CHECKING:
    from evalhouse.answers.card import card as card
    from evalhouse.answers.compare import compare as compare
    from evalhouse.demo.run import run_demo as run_demo
    from evalhouse.exporters.export import export as export
    from evalhouse.exporters.superset import dashboard as dashboard
    from evalhouse.report.page import write_report as write_report
    from evalhouse.report.plot import list_plots as list_plots
    from evalhouse.report.plot import plot_spec as plot_spec
    from evalhouse.report.plot import save_plot as save_plot
    from evalhouse.warehouse.build import build as build
    from evalhouse.warehouse.build import forget as forget
    from evalhouse.warehouse.history import rollback as rollback
    from evalhouse.warehouse.lineage import lineage_page as lineage_page
    from evalhouse.warehouse.preview import preview as preview
    from evalhouse.warehouse.query import connect as connect
    from evalhouse.warehouse.status import status as status

__version__ = "0.2.0"

# Imported on first use, so that a query never pays for what a build needs.
_HOMES = {
    "build": "warehouse.build",
    "card": "answers.card",
    "compare": "answers.compare",
    "connect": "warehouse.query",
    "dashboard": "exporters.superset",
    "export": "exporters.export",
    "forget": "warehouse.build",
    "lineage_page": "warehouse.lineage",
    "rollback": "warehouse.history",
    "preview": "warehouse.preview",
    "run_demo": "demo.run",
    "status": "warehouse.status",
    "list_plots": "report.plot",
    "plot_spec": "report.plot",
    "save_plot": "report.plot",
    "write_report": "report.page",
}

__all__ = ["EvalhouseError", "UsageError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'evalhouse' has no attribute {name!r}")
    return getattr(import_module(f"evalhouse.{_HOMES[name]}"), name)
