"""Any score against the step, a size, a label or another metric: the rows of score_points, as a picture."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.answers.numbers import Row, metric_name
from evalhouse.present.answers.selection import Selection, require_metric
from evalhouse.present.ordering import in_natural_order
from evalhouse.present.report.context import COST, Subjects, unknown
from evalhouse.present.report.names import short_names
from evalhouse.present.report.picture import filter_notes, picture
from evalhouse.present.report.scatter import Scale, Scatter
from evalhouse.present.report.style import COLOURS, NARROW, Spec
from evalhouse.present.summary import count, some_of
from evalhouse.store.query import as_dicts

MOST_PANELS = 24
_GROUPS = ("benchmark", "name", "family")


@dataclass(frozen=True)
class ScoresPlot(Selection):
    # step, params, a label or a metric.
    x: str = "step"
    # A label, one of _GROUPS, or a word that some names have.
    color: str | None = None
    facet: str | None = None
    # By default a size is on a log axis, and a metric or a cost has a Pareto front.
    log_x: bool | None = None
    log_y: bool = False
    pareto: bool | None = None

    def spec(
        self, subjects: Subjects, where: dict[str, str], highlight: Sequence[str], title: str | None, width: int
    ) -> Spec:
        is_label = self.x.lower() in subjects.labels and self.x != "step"
        is_metric = not is_label and self.x not in ("step", "params")
        has_front = (is_metric or bool(COST.search(self.x))) if self.pareto is None else self.pareto
        color = self.color or ("family" if self.x == "params" else "name" if self.x == "step" or has_front else None)
        points = self._points(subjects, where, color, is_metric)
        is_category = self.x != "params" and any(row["x_label"] and row["x_value"] is None for row in points)
        log_x = self.x == "params" if self.log_x is None else self.log_x
        if is_category and (log_x or self.pareto):
            raise UsageError(f"Some values of {self.x} are no numbers, so it has no log axis and no front.")
        for row in points:
            row |= {"config": row["name"], "x": row["x_label" if is_category else "x_value"]}
            row["series"] = row["series"] or "all"
            for group, label in (("series", color), ("panel", self.facet)):
                if label and label.lower() in subjects.labels and row[group] != f"no {label}":
                    row[group] = f"{label} = {row[group]}"
        rows, left_out = self._drawable(points, log_x)
        _join(rows, by="config" if self.x == "step" else "series", is_wanted=not has_front)
        series = _coloured(rows, highlight, has_front)
        panels = list(dict.fromkeys(row["panel"] for row in rows if row["panel"] is not None))
        panels = panels if self.facet == "benchmark" else in_natural_order(panels)
        if len(panels) > MOST_PANELS:
            raise UsageError(
                f"That is {len(panels)} panels, and at most {MOST_PANELS} fit. Choose with --benchmark or --where."
            )

        x_title = {"step": "Training step", "params": "Parameters"}.get(self.x, self.x)
        subject, measure = _titles(rows)
        scale: Scale = "category" if is_category else "log" if log_x else "linear"
        has_front &= not is_category
        scatter = Scatter(
            "x_title",
            "y_title",
            scale,
            log_y=self.log_y,
            is_tall=_is_tall(rows),
            is_curve=self.x == "step",
            has_front=has_front,
        )
        drawing = scatter.spec(narrow=width < NARROW)
        if panels:
            drawing = scatter.in_panels(width, len(panels), shares_y=self.facet != "benchmark")
        xs = in_natural_order(row["x"] for row in rows) if is_category else []
        params = {
            **{"percent": all(row["is_rate"] for row in rows), "x_title": x_title, "y_title": measure},
            **{"series": series, "palette": series, "panels": panels, "xs": xs},
            **short_names([*series, *panels, *xs]),
        }
        if color is None:
            drawing["config"] = drawing["config"] | {"legend": {"disable": True}}
        notes = [*subjects.provenance.notes(row["name"] for row in rows), *filter_notes(where), *left_out]
        notes += self._cautions(rows, series, has_front)
        heading = f"{subject} against {x_title if x_title == self.x else x_title.lower()}"
        return picture(drawing, {"rows": rows}, params, width, heading if title is None else title, notes)

    def _points(self, subjects: Subjects, where: dict[str, str], color: str | None, is_metric: bool) -> list[Row]:
        db, selection = subjects.db, self
        if is_metric:
            try:
                require_metric(db, self.x)
            except EvalhouseError:
                known = ["step", "params", *subjects.labels, *subjects.metrics]
                raise unknown("There is no label or metric", self.x, known) from None
        if (allowed := subjects.labelled(where)) is not None:
            names = [
                name if step is None else f"{name}:{step}"
                for name, step in self.matches(db).select("name, asked_step").fetchall()
                if name in allowed
            ]
            if not names:
                raise EvalhouseError("No such configuration has these labels.")
            selection = replace(self, names=names)
        found = selection.rows(db, "score_points", self.x, color=color, facet=self.facet)
        if "benchmark" in (color, self.facet):
            self.require_columns(db, found)
        points = as_dicts(found)
        for group in filter(None, (self.color, self.facet)):
            is_word = any(group.lower() in row["name"].lower() for row in points)
            if not is_word and group not in _GROUPS and group.lower() not in subjects.labels:
                raise unknown("No name has the word, and no run the label,", group, [*_GROUPS, *subjects.labels])
        return points

    def _drawable(self, points: list[Row], log_x: bool) -> tuple[list[Row], list[str]]:
        """The points that have a place, and notes on the names that lose any."""
        no_x = {"step": "step", "params": "size (give the label params)"}.get(self.x, self.x)
        n_benchmarks = max(row["n_benchmarks"] for row in points)
        tests = {
            "no complete score" if n_benchmarks == 1 else "no complete average": lambda row: row["value"] is None,
            f"no {no_x}": lambda row: row["x"] is None,
            "no place on a log axis": lambda row: (log_x and row["x"] <= 0) or (self.log_y and row["value"] <= 0),
        }
        notes = []
        for reason, lacks in tests.items():
            names = in_natural_order(row["name"] for row in points if lacks(row))
            points = [row for row in points if not lacks(row)]
            if not points:
                hint = " Name the runs or the benchmarks, or give --facet benchmark." * reason.endswith("average")
                raise EvalhouseError(
                    f"There is nothing to draw: {some_of(names)} {'have' if names[1:] else 'has'} {reason}.{hint}"
                )
            if names:
                which = "Points" if {row["name"] for row in points}.intersection(names) else "Runs"
                notes.append(f"{which} with {reason} are left out: {some_of(names, 1)}.")
        return points, notes

    def _cautions(self, rows: list[Row], series: list[str], has_front: bool) -> Iterator[str]:
        if has_front:
            yield "The ringed points are the Pareto front."
        if n_grey := len({row["series"] for row in rows}) - len(series):
            yield f"Grey: {count(n_grey, 'other')}."
        # The rows are in the order of x.
        last = {row["panel"]: row["x"] for row in rows}
        ends = {(row["panel"], row["name"]): row["x"] for row in rows if row["series"] in series}
        if self.x == "step" and any(end < last[panel] for (panel, _), end in ends.items()):
            yield "A ring marks a curve that ends before the others."
        steps = sorted({row["step"] for row in rows} - {None})
        if self.x != "step" and steps[1:]:
            yield f"The runs are at different steps, from {steps[0]:,} to {steps[-1]:,}."
        if cautions := in_natural_order(filter(None, (row["note"] for row in rows if self.x != "step"))):
            yield f"{some_of(cautions, 1)}."


def _join(rows: list[Row], *, by: str, is_wanted: bool) -> None:
    """Gives each row its line. One that would have two points at the same x is not drawn."""
    lines = [(row["panel"], row["series"], row[by]) for row in rows]
    repeats = Counter(zip(lines, (row["x"] for row in rows), strict=True))
    doubled = {line for (line, _), n in repeats.items() if n > 1}
    numbers = {line: number for number, line in enumerate(dict.fromkeys(lines))}
    for row, line in zip(rows, lines, strict=True):
        row["line"] = numbers[line] if is_wanted and line not in doubled else None


def _is_tall(rows: list[Row]) -> bool:
    values: dict[str | None, list[float]] = {}
    for row in rows:
        values.setdefault(row["panel"], []).append(row["value"])
    return all(max(own) >= 5 * min(own) for own in values.values())


def _coloured(rows: list[Row], highlight: Sequence[str], has_front: bool) -> list[str]:
    """The highlighted, or else all that there are colours for: those on the front, and then the best."""
    drawn = {row["name"] for row in rows}
    for name in highlight:
        if name not in drawn:
            raise unknown("The plot has no run", name, in_natural_order(drawn))
    best_first = sorted(
        (row for row in rows if not highlight or row["name"] in highlight),
        key=lambda row: (
            has_front and not row["is_on_front"],
            row["value"] * (1 if row["higher_is_better"] is False else -1),
        ),
    )
    series = list(dict.fromkeys(row["series"] for row in best_first))[: len(COLOURS)]
    return sorted(in_natural_order(series), key=lambda one: one.removeprefix("not ") not in series or one[:4] != "not ")


def _titles(rows: list[Row]) -> tuple[str, str]:
    """What the scores are of, and what they measure."""
    metrics = {metric_name(row["metric"], row["k"]) for row in rows}
    graders = {row["grader"] for row in rows if row["benchmark"]}
    measure = metrics.pop() if len(metrics) == 1 else "mean"
    if measure == "mean":
        measure = (graders.pop() if len(graders) == 1 else None) or "Score"
    measure += ", lower is better" * all(row["higher_is_better"] is False for row in rows)
    first = rows[0]
    if len({row["label"] for row in rows}) > 1:
        return "Scores", measure
    if first["benchmark"] is None:
        return f"The average of {first['n_benchmarks']} benchmarks", measure.replace("Score", "Average score")
    return ", ".join(filter(None, [first["label"], first["protocol"]])), measure
