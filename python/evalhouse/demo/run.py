"""The demo: simulated results, built into a warehouse of their own."""

from evalhouse.demo.layouts import card, icl, nltower
from evalhouse.ingest.request import Request, read_ledger
from evalhouse.pipeline.build import run_build
from evalhouse.pipeline.result import BuildResult
from evalhouse.progress import Progress, silent
from evalhouse.store.layout import Layout, StrPath

RESULTS_FOLDER = "simulated-results"

_README = """These results are SIMULATED by `evalhouse demo`. They have the layout of published data sets,
but no number here came from a model or from those data sets' authors.
The exception is card/printed, which holds the figures of a public model card and credits it.
"""


FIRST_ANSWERS = (*nltower.FIRST_ANSWERS, *icl.FIRST_ANSWERS, *card.FIRST_ANSWERS)


def run_demo(warehouse: StrPath | None = None, *, full: bool = False, progress: Progress = silent) -> BuildResult:
    """Write simulated results into the warehouse's folder and build them. Refuses one with real results."""
    layout = Layout.at(warehouse)
    folder = layout.root / RESULTS_FOLDER
    request = Request([str(folder)], is_simulated=True)
    request.apply(layout, read_ledger(layout))
    progress("Simulating results", 0, 0)
    nltower.write(folder / "nltower", full=full)
    icl.write(folder / "icl", full=full)
    card.write(folder / "card", full=full)
    (folder / "README.txt").write_text(_README)
    return run_build(layout, request, progress)
