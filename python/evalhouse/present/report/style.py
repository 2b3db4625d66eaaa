"""What all the drawings share: colours, numbers as text, axes and legends, as parts of Vega-Lite specifications.

A specification holds no user's text. The rows are its data set `rows`, and the rest comes as parameters:

    choice       the view's value of each choice
    percent      whether the values are rates
    series       the values that the legend lists; `palette` is the values in the order of their colours
    xs, ys       the categories along each axis
    highlighted  the configurations that stand out
    long_names   the names that may need shortening, and their `short_names`
    full_width   the width of the whole picture
"""

from typing import Any

from evalhouse.present.answers.numbers import PAST_A_TIE
from evalhouse.present.report.names import LENGTHS

Spec = dict[str, Any]

# Okabe and Ito's colours, less the yellow. Shapes repeat the distinction, so it survives printing in grey.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#222222"]
SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-right"]
# A picture narrower than this has its row labels above the rows.
NARROW = 520

INK, MUTED, FAINT, _GRID = "#1c2430", "#5b6675", "#c9ced6", "#eceef1"
# What stands for a colour on a dark screen. Saved and printed pictures stay light.
DARK = {
    **{INK: "#e6eaf0", MUTED: "#a3adba", FAINT: "#4d5663", _GRID: "#2a313b", "white": "#1b2027"},
    **{COLOURS[0]: "#3d9be0", COLOURS[1]: "#f07c24", COLOURS[5]: "#a8dcf7", COLOURS[6]: "#f2f2f2"},
}
TOOLTIP = {"content": "data"}
X_AXIS = {"grid": False, "labelAngle": 0, "labelOverlap": "greedy", "labelSeparation": 6}

_VERDICTS = {
    "The only result": (COLOURS[0], "circle"),
    "Leader": (COLOURS[1], "diamond"),
    "Joint leader": (COLOURS[1], "diamond"),
    "All level": (COLOURS[0], "circle"),
    "Could be tied": (COLOURS[0], "circle"),
    "Behind": ("#6b7685", "square"),
    "Clear": (COLOURS[0], "diamond"),
    "Could be noise": ("#8a94a1", "circle"),
    "Not tested": ("#8a94a1", "cross"),
    "Not ranked": ("#8a94a1", "triangle-down"),
}
_CONFIG = {
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "view": {"stroke": None},
    "axis": {
        **{"labelColor": MUTED, "labelFontSize": 12, "titleColor": MUTED, "titleFontSize": 12, "titlePadding": 8},
        **{"titleFontWeight": "normal", "gridColor": _GRID, "domainColor": FAINT, "tickColor": FAINT},
    },
    "legend": {"orient": "top", "title": None, "labelFontSize": 12, "labelColor": INK, "labelLimit": 0, "offset": 10},
    "title": {
        **{"anchor": "start", "color": INK, "fontSize": 14, "offset": 10},
        **{"subtitleColor": MUTED, "subtitleFontSize": 11, "limit": {"expr": "full_width - 10"}},
    },
}


def expr(text: str) -> Spec:
    return {"expr": text}


def amount(field: str, *, signed: bool = False, unit: str = "%") -> str:
    """An expression for a number, rounded as in a table. A difference of rates is in points."""
    sign, unit, value = "+" * signed, unit * (not signed), f"{field} * {PAST_A_TIE!r}"
    plain = f"format({value}, abs({field}) >= 99.95 || !{field} ? '{sign},.0f' : '{sign}.3r')"
    return f"(percent ? format(100 * {value}, '{sign}.1f') + '{unit}' : {plain})"


def reading(subject: str, value: str, *, signed: bool = False, span: tuple[str, str] = ("ci_low", "ci_high")) -> Spec:
    """A transform that says a point in words, for a tap, a key or a screen reader. `subject` is an expression."""
    low, high, middle = (amount(f"datum.{field}", signed=signed) for field in (*span, value))
    interval = f"(isValid(datum.{span[0]}) ? ' (' + {low} + ' to ' + {high} + ')' : '')"
    verdict = "(datum.verdict ? '. ' + datum.verdict : '')"
    return {"calculate": f"{subject} + ': ' + {middle} + {interval} + {verdict}", "as": "reading"}


def value_axis(title: str, *, signed: bool = False) -> Spec:
    """`title` is an expression."""
    rate = "datum.value ? format(100 * datum.value, '+.2~f') : '0'" if signed else "format(datum.value, '.2~%')"
    return {
        "title": expr(f"{title} + (percent ? ', in points' : '')" if signed else title),
        "labelExpr": f"percent && datum.label ? ({rate}) : datum.label",
        "tickCount": expr(f"full_width < {NARROW} ? 4 : 6"),
    }


def shortened(room: str, name: str = "datum.value") -> str:
    """An expression for a name in so many pixels. An empty short name stands for the whole one."""
    letters, place = f"({room}) / 6.3", f"indexof(long_names, {name})"
    form = " + ".join(f"({letters} >= {length})" for length in LENGTHS[1:])
    return f"({place} >= 0 && length({name}) > {letters} && short_names[{form}][{place}]) || {name}"


def legend_of(field: str) -> Spec:
    """Colour and shape, under one legend."""
    if field == "verdict":
        domain: Any = list(_VERDICTS)
        colours, shapes = map(list, zip(*_VERDICTS.values(), strict=True))
    else:
        domain, colours, shapes = expr("palette"), COLOURS, SHAPES
    legend = {
        "values": expr("series"),
        "columns": expr("max(1, floor((full_width - 50) / (extent(pluck(series, 'length'))[1] * 6.3 + 28)))"),
        "labelExpr": shortened("full_width - 80"),
        "symbolOpacity": 1,
    }
    return {
        channel: {"field": field, "type": "nominal", "scale": {"domain": domain, "range": values}, "legend": legend}
        for channel, values in (("color", colours), ("shape", shapes))
    }


def side_by_side(field: str) -> Spec:
    """The property of a mark that keeps the series of one category from hiding each other."""
    return {"xOffset": expr(f"(indexof(series, datum.{field}) - (length(series) - 1) / 2) * 6")}


def layer(name: str, test: str, mark: Spec, encoding: Spec, *more: Spec) -> Spec:
    """The rows that pass the test, after `more` transforms."""
    return {"name": name, "transform": [*more, {"filter": test}], "mark": mark, "encoding": encoding}


def early_ends(curve: str, x: str, test: str, place: Spec, by: tuple[str, ...] = ()) -> list[Spec]:
    """A ring and the step at the end of each curve that passes the test and stops before the longest does."""
    lasts = (
        {"filter": f"isValid(datum.{place['y']['field']}) && !isValid(datum.run)"},
        {"joinaggregate": [{"op": "max", "field": x, "as": "own_end"}], "groupby": [curve, *by]},
        {"joinaggregate": [{"op": "max", "field": x, "as": "last_end"}], "groupby": list(by)},
    )
    is_end = f"{test} && datum.{x} == datum.own_end && datum.own_end < datum.last_end"
    ring = {"type": "point", "size": 170, "color": MUTED, "strokeWidth": 1.2, "opacity": 1, "aria": False}
    words = {"type": "text", "align": "left", "dx": 9, "dy": 10, "fontSize": 10.5, "color": MUTED}
    text = {"text": {"value": expr(f"'ends at ' + format(datum.{x}, ',d')")}}
    return [layer("ends", is_end, ring, place, *lasts), layer("end_steps", is_end, words, place | text, *lasts)]


def reference(channel: str, value: float, colour: str = MUTED) -> Spec:
    return {
        "data": {"values": [{"at": value}]},
        "mark": {"type": "rule", "color": colour, "strokeDash": [4, 3]},
        "encoding": {channel: {"field": "at", "type": "quantitative"}},
    }


def whole(**parts: Any) -> Spec:
    fit = {} if "facet" in parts else {"autosize": {"type": "fit-x", "contains": "padding"}}
    return {"data": {"name": "rows"}, "background": "white", "config": _CONFIG, **fit, **parts}
