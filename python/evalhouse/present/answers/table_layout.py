"""Lays the cells of results_table out as a table of text, with notes that name whatever is mixed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from evalhouse.present.answers.numbers import Row, amount, interval, metric_name
from evalhouse.present.answers.provenance import SIMULATED, Provenance
from evalhouse.present.summary import count, some_of
from evalhouse.present.text_table import AHEAD, BEHIND, BOLD, LOWER, MISSING, TIED, Cell, TextTable

BRACKETS = "Brackets hold 95% intervals."
_MOST_CAUTIONS = 4


@dataclass(frozen=True)
class Style:
    provenance: Provenance
    # The label that groups the rows.
    group: str | None = None
    intervals: bool = False
    digits: int = 1
    # Whether the average is of the cells as printed.
    rounded: bool = False


@dataclass(frozen=True)
class Line:
    name: str
    step: int | None
    cells: list[Row]
    group: str | None = None

    @property
    def summary(self) -> Row:
        """The cell that ranks the row: its average, or the one benchmark that would make it up."""
        return next(cell for cell in self.cells if cell["is_summary"])


def lay_out(lines: list[Line], style: Style) -> TextTable:
    ending = []
    if lines[0].summary["benchmark"] is None and all(line.summary["value"] is None for line in lines):
        lines = [replace(line, cells=line.cells[:-1]) for line in lines]
        ending = ["No row has all of these results at one step, so there is no average."]
    prefix = _shared_path([line.name for line in lines])
    has_steps = len({line.step for line in lines}) > 1
    columns = lines[0].cells
    rows: list[list[Cell | str]] = [["Model", *["Step"] * has_steps, *_titles(columns)]]
    for line in lines:
        step = Cell("" if line.step is None else str(line.step), value=line.step)
        name = Cell(line.name.removeprefix(prefix), value=line.name)
        rows.append([name, *[step] * has_steps, *(_cell(cell, style) for cell in line.cells)])
    headings = {
        place: f"no {style.group}" if line.group is None else f"{style.group} = {line.group}"
        for place, line in enumerate(lines, 1)
        if (line.group is not None if place == 1 else line.group != lines[place - 2].group)
    }
    return TextTable("Results", rows, [*_Notes(lines, style, prefix), *ending], headings)


def _shared_path(names: list[str]) -> str:
    """An organisation or folder that all the names begin with."""
    levels = zip(*(name.rstrip("/").split("/")[:-1] for name in names), strict=False)
    return "".join(f"{folders[0]}/" for folders in takewhile(lambda folders: len(set(folders)) == 1, levels))


def _titles(columns: list[Row]) -> Iterator[Cell]:
    """A benchmark goes by its label, or else by its name less any folder, where that tells it from the others."""
    tails = Counter(column["label"].rpartition("/")[2] for column in columns)
    for column in columns:
        tail = column["label"].rpartition("/")[2]
        title = tail if tail and tails[tail] == 1 and column["label"] == column["benchmark"] else column["label"]
        is_lower = column["higher_is_better"] is False
        yield Cell(title + f" {LOWER}" * is_lower, value="ascending" if is_lower else "descending")


def _cell(row: Row, style: Style) -> Cell:
    if row["value"] is None:
        return Cell(MISSING)
    is_rate, digits, change = row["is_rate"], style.digits, ""
    if row["diff"] is not None:
        span = interval(row["diff_ci_low"], row["diff_ci_high"], is_rate, "+", digits) * style.intervals
        mark = (AHEAD if (row["diff"] > 0) == row["higher_is_better"] else BEHIND) if row["is_diff_clear"] else ""
        change = f"({' '.join(filter(None, [amount(row['diff'], is_rate, '+', digits), span, mark]))})"
    return Cell(
        amount(row["value"], is_rate, digits=digits),
        interval(row["ci_low"], row["ci_high"], is_rate, digits=digits) * style.intervals,
        change,
        row["is_best"],
        bool(row["is_tied_with_best"]) and not row["is_best"],
        row["value"],
    )


class _Notes:
    def __init__(self, lines: list[Line], style: Style, prefix: str) -> None:
        self.lines, self.style, self.prefix = lines, style, prefix
        self.columns = [column for column in lines[0].cells if column["benchmark"] is not None]
        self.has_average = len(self.columns) < len(lines[0].cells)
        self.cells = [cell for line in lines for cell in line.cells if cell["value"] is not None]
        self.repeats = Counter(line.name for line in lines)

    def __iter__(self) -> Iterator[str]:
        for part in (self._sources, self._measures, self._average, self._marks, self._steps, self._gaps):
            yield from part()

    def _name(self, cell: Row) -> str:
        is_repeated = self.repeats[cell["name"]] > 1 and cell["step"] is not None
        return f"{cell['name'].removeprefix(self.prefix)}{f':{cell["step"]}' * is_repeated}"

    def _rows(self, cells: Iterable[Row]) -> str:
        names = list(dict.fromkeys(map(self._name, cells)))
        return "all rows" if len(names) == len(self.lines) > 1 else some_of(names)

    def _where(self, test: Callable[[Row], object]) -> str:
        return self._rows(filter(test, self.cells))

    def _sources(self) -> Iterator[str]:
        source_of = self.style.provenance.of
        for note in self.style.provenance.notes(line.name for line in self.lines):
            own = [line.cells[0] for line in self.lines if source_of(line.name) == note]
            if len(own) == len(self.lines):
                yield f"{note.removesuffix('.')}."
            else:
                yield f"{'SIMULATED data' if note == SIMULATED else note.removesuffix('.')}: {self._rows(own)}."

    def _measures(self) -> Iterator[str]:
        measures: dict[str, list[str]] = {}
        for column in self.columns:
            metric = None if column["metric"] == "mean" else metric_name(column["metric"], column["k"])
            parts = dict.fromkeys(filter(None, [metric, column["protocol"], column["grader"]]))
            measures.setdefault(", ".join(parts), []).append(column["label"])
        rates = {column["is_rate"] for column in self.columns}
        unit = "Percentages" if rates == {True} else "Scores, with rates as percentages" if True in rates else "Scores"
        only = next(iter(measures)) if len(measures) == 1 else ""
        yield unit + f" ({only})" * bool(only) + "."
        if self.style.intervals and any(cell["ci_low"] is not None for cell in self.cells):
            yield BRACKETS
        if len(measures) > 1:
            listed = (f"{measure or 'unstated'} ({some_of(labels)})" for measure, labels in measures.items())
            yield f"Measured differently: {'; '.join(listed)}."
        for column in self.columns:
            if column["suite_size"]:
                yield f"{column['label']} is the plain average of its {count(column['suite_size'], 'benchmark')}."
        if any(column["higher_is_better"] is False for column in self.columns):
            yield f"{LOWER}: lower is better."
        if undirected := [column["label"] for column in self.columns if column["higher_is_better"] is None]:
            yield f"Not ranked, as it is not known whether higher is better: {some_of(undirected)}."

    def _average(self) -> Iterator[str]:
        if self.has_average:
            others = [column["label"] for column in self.columns if not column["is_averaged"]]
            averaged = count(len(self.columns) - len(others), "column")
            ending = ", as rounded" * self.style.rounded + f", without {some_of(others)}" * bool(others)
            yield f"The average is the plain mean of {averaged}{ending}."

    def _marks(self) -> Iterator[str]:
        contested = {cell["column_place"] for cell in self.cells if cell["is_best"]}
        rivals = [cell for cell in self.cells if cell["column_place"] in contested and cell["is_ranked"]]
        rivals = [cell for cell in rivals if not cell["is_best"]]
        tested = [cell for cell in rivals if cell["is_tied_with_best"] is not None]
        level = "(5% level, Holm's correction)"
        if any(cell["is_tied_with_best"] for cell in tested):
            yield f"{BOLD} is the best, and {TIED} can't be told from it {level}."
        elif tested:
            yield f"{BOLD} is the best, and is clearly ahead{' where tested' * (tested != rivals)} {level}."
        elif contested:
            yield f"{BOLD} is the best, but is not tested against the others, for want of standard errors."
        if tested and (untested := self._rows(cell for cell in rivals if cell["is_tied_with_best"] is None)):
            yield f"Some cells are not tested against the best, for want of a standard error: {untested}."
        if baseline := next((line.cells[0] for line in self.lines if line.cells[0]["is_baseline"]), None):
            is_tested = any(cell["diff_p_holm"] is not None for cell in self.cells)
            marks = f"; {AHEAD} and {BEHIND} mark those that are clearly better and worse {level}"
            yield f"In parentheses are differences from {self._name(baseline)}{marks if is_tested else ', untested'}."
        seeds = sorted({cell["n_seeds"] for cell in self.cells})
        if seeds[1:] or seeds[:1] > [1]:
            span = f"{seeds[0]} to {seeds[-1]}" if seeds[1:] else seeds[0]
            yield f"Rows are means of {span} training seeds."
        if tested and (single := self._where(lambda cell: cell["n_seeds"] == 1 and not cell["is_pooled"])):
            yield f"With one training seed ({single}), a test is of the checkpoint and not of its recipe."

    def _steps(self) -> Iterator[str]:
        steps = {line.step for line in self.lines}
        if len(steps) > 1:
            yield "Rows are at different steps."
        elif steps != {None}:
            yield f"At step {steps.pop()}."
        if later := self._rows(line.cells[0] for line in self.lines if line.cells[0]["has_later_step"]):
            yield f"A later step lacks some of these results: {later}."
        strays = [
            f"{self._name(cell)} on {cell['label']} ({'final' if cell['cell_step'] is None else cell['cell_step']})"
            for cell in self.cells
            if cell["cell_step"] != cell["step"]
        ]
        if strays:
            yield f"From another step than its row, and in no average: {some_of(strays)}."

    def _gaps(self) -> Iterator[str]:
        if reported := self._where(lambda cell: cell["basis"] == "reported"):
            yield f"Reported figures, not recomputed from question rows: {reported}."
        if stand_ins := self._where(lambda cell: cell["stands_in"]):
            yield f"Protocol or grader unknown: {stand_ins}."
        every = [cell for line in self.lines for cell in line.cells if cell["benchmark"] is not None]
        if missing := self._rows(cell for cell in every if cell["value"] is None):
            yield f"{MISSING} is a missing result{', which leaves no average' * self.has_average}: {missing}."
        cautions = list(dict.fromkeys(cell["note"] for cell in every if cell["note"]))
        yield from (f"{caution}." for caution in cautions[:_MOST_CAUTIONS])
        if cautions[_MOST_CAUTIONS:]:
            yield f"{len(cautions) - _MOST_CAUTIONS:,} more such notes are in results_table()."
        if self.prefix:
            yield f"Names begin with {self.prefix}."
