"""The demo: simulated results, built into a warehouse of their own."""

import pkgutil
from importlib import import_module
from types import ModuleType

from evalhouse.demo import layouts
from evalhouse.ingest.request import Request, read_ledger
from evalhouse.pipeline.build import BuildResult, run_build
from evalhouse.progress import Progress, silent
from evalhouse.store.layout import Layout, StrPath

RESULTS_FOLDER = "simulated-results"

_README = """These results are SIMULATED by `evalhouse demo`. They have the layout of published data sets,
but no number here came from a model or from those data sets' authors.
The exception is card/printed, which holds the figures of a public model card and credits it.
"""


def _layouts() -> dict[str, ModuleType]:
    """Each module in `layouts` has write(folder, full=...) and FIRST_ANSWERS, a list of titles and queries."""
    names = sorted((module.name for module in pkgutil.iter_modules(layouts.__path__)), reverse=True)
    return {name: import_module(f"{layouts.__name__}.{name}") for name in names}


def first_answers() -> list[tuple[str, str]]:
    return [answer for module in _layouts().values() for answer in module.FIRST_ANSWERS]


def run_demo(warehouse: StrPath | None = None, *, full: bool = False, progress: Progress = silent) -> BuildResult:
    """Write simulated results into the warehouse's folder and build them. Refuses one with real results."""
    layout = Layout.at(warehouse)
    folder = layout.root / RESULTS_FOLDER
    request = Request([str(folder)], is_simulated=True)
    request.apply(layout, read_ledger(layout))
    progress("Simulating results", 0, 0)
    for name, module in _layouts().items():
        module.write(folder / name, full=full)
    (folder / "README.txt").write_text(_README)
    return run_build(layout, request, progress)
