"""A paper's table of runs by benchmarks, from the stored results_table."""

import codecs
import tempfile
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyRelation

from evalhouse.errors import UsageError
from evalhouse.present.answers.calls import require_known, sql_value
from evalhouse.present.answers.numbers import Row
from evalhouse.present.answers.provenance import Provenance
from evalhouse.present.answers.selection import Names, Selection
from evalhouse.present.answers.table_layout import Line, Style, lay_out
from evalhouse.present.display import Shown
from evalhouse.present.markup import WRITERS, as_text
from evalhouse.present.ordering import natural_key
from evalhouse.present.rows import save_rows
from evalhouse.present.saving import save
from evalhouse.present.text_table import TextTable
from evalhouse.sqltext import identifier, literal
from evalhouse.store.layout import StrPath
from evalhouse.store.query import as_dicts, connect
from evalhouse.store.schema import Connection

SUFFIXES = {"table": ".txt", "markdown": ".md", "latex": ".tex", "html": ".html", "csv": ".csv", "json": ".json"}
_DIGITS = range(7)


@dataclass(frozen=True, repr=False)
class Table(Shown):
    # The rows of results_table: one for each cell.
    cells: DuckDBPyRelation
    db: Connection
    lines: list[Line]
    style: Style

    @cached_property
    def layout(self) -> TextTable:
        return lay_out(self.lines, self.style)

    @property
    def notes(self) -> list[str]:
        return self.layout.notes

    @property
    def rows(self) -> DuckDBPyRelation:
        """One for each run, unrounded: name, step, the group, each benchmark, and average. Rates are fractions."""
        style, columns = self.style, self.lines[0].cells
        fields = ["value", *["ci_low", "ci_high"] * style.intervals]
        if any(line.cells[0]["is_baseline"] for line in self.lines):
            fields += ["diff", *["diff_ci_low", "diff_ci_high"] * style.intervals, "diff_p_holm"]
        chosen = [(c["benchmark"], f"column_place = {c['column_place']}") for c in columns if c["benchmark"]]
        picks = {"name": "o.name", "step": "o.step"}
        if style.group:
            label = style.group.lower()
            picks[label + " (label)" * (label in (*picks, "average"))] = "o.heading"
        taken = {*picks, "average"}
        for benchmark, test in [*chosen, (None, "is_summary")]:
            title = benchmark or "average"
            # DuckDB's names ignore case, and a typed table may bring an average of its own.
            while benchmark and title.lower() in taken:
                title += " (benchmark)"
            taken.add(title.lower())
            picks |= {f"{title}_{f}".removesuffix("_value"): f"min({f}) filter (where {test})" for f in fields}
        order = ", ".join(
            f"({place}, {literal(line.name)}, {sql_value(line.step)}::bigint, {sql_value(line.group)}::varchar)"
            for place, line in enumerate(self.lines)
        )
        return self.db.sql(f"""
            select {", ".join(f"{value} as {identifier(name)}" for name, value in picks.items())}
            from (values {order}) as o(place, name, step, heading)
            join cells as c on c.name = o.name and c.step is not distinct from o.step
            group by o.place, o.name, o.step, o.heading order by o.place
        """)

    def df(self) -> Any:
        """`rows`, as a pandas DataFrame."""
        return self.rows.df()

    def text(self, format: str = "table") -> str:
        """As table (for a terminal), markdown, latex, html, csv or json."""
        if format not in SUFFIXES:
            raise UsageError(f"The format is one of {', '.join(SUFFIXES)}.")
        if format in ("csv", "json"):
            with tempfile.TemporaryDirectory() as folder:
                save_rows(self.rows, path := Path(folder, f"table.{format}"))
                return path.read_bytes().decode()
        return WRITERS.get(format, as_text)([self.layout])

    def save(self, path: StrPath, format: str | None = None) -> Path:
        """Write a file, by default in the format that its suffix names."""
        target = Path(path).expanduser()
        format = format or {suffix: name for name, suffix in SUFFIXES.items()}.get(target.suffix.lower())
        if format is None:
            raise UsageError(f"{target}: the name must end in {', '.join(SUFFIXES.values())}, or give the format.")
        # Without the mark, Excel reads a CSV file in the system's old encoding.
        return save(target, codecs.BOM_UTF8 * (format == "csv") + self.text(format).encode())

    def blocks(self) -> list[TextTable]:
        return [replace(self.layout, title="")]


def table(
    names: Names = (),
    warehouse: StrPath | None = None,
    *,
    benchmarks: Names = (),
    metric: str | None = None,
    k: int | None = None,
    protocol: Names = (),
    grader: Names = (),
    group: str | None = None,
    baseline: str | None = None,
    intervals: bool = False,
    digits: int = 1,
    average_rounded: bool = False,
) -> Table:
    """Runs by benchmarks, with the plain average last. A name may be a pattern, and may end in :STEP.

    `protocol` and `grader` may list several, the preferred first. `group` is a label. `average_rounded` averages the
    cells as they are printed.
    """
    if digits not in _DIGITS:
        raise UsageError(f"digits must be from {_DIGITS[0]} to {_DIGITS[-1]}.")
    db = connect(warehouse)
    style = Style(Provenance(db), group, intervals, digits, average_rounded)
    return table_of(db, Selection(names, benchmarks, metric, k, protocol, grader), style, baseline, ranked=not names)


def table_of(db: Connection, selection: Selection, style: Style, baseline: str | None = None, *, ranked: bool) -> Table:
    """The rows are in the order of their names, or with `ranked` the best comes first."""
    cells = selection.rows(db, "results_table", baseline=baseline, rounded_to=style.digits if style.rounded else None)
    selection.require_columns(db, cells)
    by_row: dict[tuple[str, int | None], list[Row]] = {}
    for cell in as_dicts(cells):
        by_row.setdefault((cell["name"], cell["step"]), []).append(cell)
    lines = [Line(name, step, own) for (name, step), own in by_row.items()]
    lines.sort(key=lambda line: (line.cells[0]["entry_place"], natural_key(line.name)))
    if ranked:
        lines.sort(key=_best_first)
    if style.group:
        groups = _labelled(db, style.group.lower())
        lines = [replace(line, group=groups.get(line.name)) for line in lines]
        # A baseline without the label stays on top.
        lines.sort(
            key=lambda x: (not x.cells[0]["is_baseline"] if x.group is None else 0.5, natural_key(x.group), x.group)
        )
    return Table(cells, db, lines, style)


def _best_first(line: Line) -> tuple[Any, ...]:
    summary = line.summary
    score = (summary["value"] or 0) * (1 if summary["higher_is_better"] is False else -1)
    held = [cell["value"] is None for cell in line.cells]
    return not summary["is_baseline"], not summary["is_ranked"], summary["value"] is None, round(score, 12), held


def _labelled(db: Connection, label: str) -> dict[str, str]:
    require_known(db, "label", "select distinct label from marts.run_labels", label)
    runs, configs = (
        dict(db.sql(f"select {key}, value from {source} where label = {literal(label)}").fetchall())
        for key, source in (("run", "marts.run_labels"), ("config", "merged.config_labels"))
    )
    return runs | configs
