"""The demo: simulated results, built into a warehouse of their own."""

from evalhouse.progress import Progress, silent
from evalhouse.warehouse.build import BuildResult, run_build
from evalhouse.warehouse.layout import Layout, StrPath
from evalhouse.warehouse.request import Request, read_ledger

RESULTS_FOLDER = "simulated-results"

_README = """These results are SIMULATED by `evalhouse demo`. They have the layout of published data sets,
but no number here came from a model or from those data sets' authors.
"""

FIRST_ANSWERS = (
    (
        "pass@1 on nltw_hb after 12,000 updates: the mean of two seeds, with its 95% interval",
        """select config, round(value, 3) as pass_at_1, round(ci_low, 3) as ci_low, round(ci_high, 3) as ci_high
        from marts.seed_means
        where benchmark = 'nltw_hb' and step = 12000 and metric = 'pass@k' and k = 1 and value is not null
        order by value desc limit 5""",
    ),
    (
        "Planned runs",
        "select status, count(*) as runs from marts.runs where status is not null group by all order by all",
    ),
)


def run_demo(warehouse: StrPath | None = None, *, full: bool = False, progress: Progress = silent) -> BuildResult:
    """Write simulated results into the warehouse's folder and build them. Refuses one with real results."""
    from evalhouse.demo import nltower

    layout = Layout.at(warehouse)
    folder = layout.root / RESULTS_FOLDER
    request = Request([str(folder)], is_simulated=True)
    request.apply(read_ledger(layout))
    progress("Simulating results", 0, 0)
    nltower.write(folder / "nltower", full=full)
    (folder / "README.txt").write_text(_README)
    return run_build(layout, request, progress)
