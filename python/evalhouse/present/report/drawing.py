"""Vega-Lite specifications of the three kinds of chart. They draw the rows as they come, and compute nothing.

A specification holds no user's text. The rows are its data set `rows`, and the rest comes as parameters:

    choice       the view's value of each choice
    percent      whether the values are rates
    series       the values that the legend lists; `palette` is the values in the order of their colours
    xs, ys       the categories along each axis
    highlighted  the configurations that stand out
    full_width   the width of the whole picture
"""

from dataclasses import dataclass
from typing import Any, Literal

Spec = dict[str, Any]

# Okabe and Ito's colours, less the yellow. Shapes repeat the distinction, so it survives printing in grey.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#222222"]
SHAPES = ["circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-right"]
# A picture narrower than this has its row labels above the rows.
NARROW = 520

_INK, _MUTED, _FAINT = "#1c2430", "#5b6675", "#c9ced6"
_VERDICTS = {
    "The only result": (COLOURS[0], "circle"),
    "Leader": (COLOURS[1], "diamond"),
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
        **{"labelColor": _MUTED, "labelFontSize": 12, "titleColor": _MUTED, "titleFontSize": 12, "titlePadding": 8},
        **{"titleFontWeight": "normal", "gridColor": "#eceef1", "domainColor": _FAINT, "tickColor": _FAINT},
    },
    "legend": {"orient": "top", "title": None, "labelFontSize": 12, "labelColor": _INK, "labelLimit": 0, "offset": 10},
    "title": {
        **{"anchor": "start", "color": _INK, "fontSize": 14, "offset": 10},
        **{"subtitleColor": _MUTED, "subtitleFontSize": 11, "limit": {"expr": "full_width - 10"}},
    },
}
_TOOLTIP = {"content": "data"}


def _expr(text: str) -> Spec:
    return {"expr": text}


def _amount(field: str, *, signed: bool = False) -> str:
    """An expression for a number as people read it. A difference of rates is in points."""
    rate, plain = (f"format(100 * {field}, '+.1f')", "+,.3~r") if signed else (f"format({field}, '.1%')", ",.4~r")
    return f"(percent ? {rate} : format({field}, '{plain}'))"


def _value_axis(title: str, *, signed: bool) -> Spec:
    """`title` is an expression."""
    rate = "datum.value ? format(100 * datum.value, '+.2~f') : '0'" if signed else "format(datum.value, '.2~%')"
    return {
        "title": _expr(f"{title} + (percent ? ', in points' : '')" if signed else title),
        "labelExpr": f"percent ? ({rate}) : datum.label",
        "tickCount": _expr("full_width < 520 ? 4 : 6"),
    }


def _shortened(room: str) -> str:
    """Long names often differ at either end, so the middle goes."""
    return f"truncate(datum.label, floor(({room}) / 6.3), 'center', '…')"


def _series(field: str) -> Spec:
    """Colour and shape, under one legend."""
    if field == "verdict":
        domain: Any = list(_VERDICTS)
        colours, shapes = map(list, zip(*_VERDICTS.values(), strict=True))
    else:
        domain, colours, shapes = _expr("palette"), COLOURS, SHAPES
    legend = {
        "values": _expr("series"),
        "columns": _expr("max(1, floor((full_width - 50) / (extent(pluck(series, 'length'))[1] * 6.3 + 28)))"),
        "labelExpr": _shortened("full_width - 80"),
        "symbolOpacity": 1,
    }
    return {
        channel: {"field": field, "type": "nominal", "scale": {"domain": domain, "range": values}, "legend": legend}
        for channel, values in (("color", colours), ("shape", shapes))
    }


def _reference(channel: str, value: float, colour: str = _MUTED) -> Spec:
    return {
        "data": {"values": [{"at": value}]},
        "mark": {"type": "rule", "color": colour, "strokeDash": [4, 3]},
        "encoding": {channel: {"field": "at", "type": "quantitative"}},
    }


def _whole(layers: list[Spec], height: Any) -> Spec:
    return {
        "data": {"name": "rows"},
        "height": height,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "background": "white",
        "config": _CONFIG,
        "layer": layers,
    }


@dataclass(frozen=True)
class Forest:
    """A row for each name, with a point and its interval."""

    name: str
    value: str
    # An expression.
    title: str
    reference: float | None = None
    series: str | None = "verdict"
    # Where `steps_differ`, each row says which its `step` is.
    has_steps: bool = False

    def spec(self, *, narrow: bool) -> Spec:
        signed = self.reference == 0
        labels = {"labelAlign": "left", "labelPadding": 0, "labelOffset": -13} if narrow else {"labelPadding": 10}
        axis = {
            **{"title": None, "ticks": False, "domain": False, "grid": True, "labelLimit": 0, "labelColor": _INK},
            "labelExpr": _shortened(
                ("full_width - 80" if self.has_steps else "full_width - 20") if narrow else "full_width * 0.45"
            ),
            "labelFontWeight": _expr("indexof(highlighted, datum.value) < 0 ? 'normal' : 'bold'"),
            "zindex": 0,
            **labels,
        }
        y = {"field": self.name, "type": "nominal", "sort": None, "axis": axis}
        x = {
            "field": self.value,
            "type": "quantitative",
            # A lone interval would otherwise fill the picture, however short it is.
            "scale": {"zero": _expr("length(data('rows')) == 1"), "padding": 8},
            "axis": {**_value_axis(self.title, signed=signed), "grid": not narrow},
        }
        series = _series(self.series) if self.series else {"color": {"value": COLOURS[0]}}
        layers: list[Spec] = [
            {
                "name": "intervals",
                "mark": {"type": "rule", "strokeWidth": 2, "tooltip": _TOOLTIP},
                "transform": [{"filter": "isValid(datum.ci_low)"}],
                "encoding": {
                    "y": y,
                    "x": {**x, "field": "ci_low"},
                    "x2": {"field": "ci_high"},
                    "color": series["color"],
                },
            },
            {
                "name": "points",
                "mark": {"type": "point", "filled": True, "size": 80, "opacity": 1, "tooltip": _TOOLTIP},
                "encoding": {"y": y, "x": x, **series},
            },
            {
                "mark": {"type": "text", "align": "right", "dx": 50, "fontSize": 12, "color": _INK, "aria": False},
                "encoding": {
                    "y": y,
                    "x": {"value": "width"},
                    "text": {"value": _expr(_amount(f"datum.{self.value}", signed=signed))},
                },
            },
        ]
        if self.has_steps:
            place: Spec = {"align": "right", "dx": 50, "dy": -13} if narrow else {"align": "left", "dx": 58}
            layers.append(
                {
                    "transform": [{"filter": "datum.steps_differ && isValid(datum.step)"}],
                    "mark": {"type": "text", "fontSize": 10.5, "color": _MUTED, "aria": False, **place},
                    "encoding": {
                        "y": y,
                        "x": {"value": "width"},
                        "text": {"value": _expr("'step ' + format(datum.step, ',d')")},
                    },
                }
            )
        # The first layer gives the rows their order, so it has them all.
        layers.insert(0, {"mark": {"type": "point", "opacity": 0, "aria": False}, "encoding": {"y": y, "x": x}})
        lines = [] if self.reference is None else [_reference("x", self.reference, "#b3bac4" if narrow else _MUTED)]
        return _whole([*layers, *lines], {"step": 38 if narrow else 23})


@dataclass(frozen=True)
class Curves:
    """A line for each series, with its interval. Of configurations, only the highlighted have colour."""

    x: str
    x_title: str
    scale: Literal["linear", "log", "log2", "log2_from_zero", "category"]
    series: str
    # An expression.
    title: str
    value: str = "value"
    interval: tuple[str, str] | None = ("ci_low", "ci_high")
    # Rows with a `run` are single seeds.
    has_seeds: bool = False
    has_chance: bool = False
    is_difference: bool = False

    def spec(self, *, narrow: bool) -> Spec:
        series = _series(self.series)
        y = {
            "field": self.value,
            "type": "quantitative",
            "scale": {"zero": False},
            "axis": _value_axis(self.title, signed=self.is_difference),
        }
        place = {"x": self._x(), "y": y}
        is_mean = "!isValid(datum.run)" if self.has_seeds else "true"
        is_listed = f"indexof(series, datum.{self.series}) >= 0"
        coloured = {**place, "color": series["color"]}
        dodge = f"(indexof(series, datum.{self.series}) - (length(series) - 1) / 2) * 6"
        aside = {"xOffset": _expr(dodge)} if self.scale == "category" else {}

        def layer(name: str, test: str, mark: Spec, encoding: Spec) -> Spec:
            return {"name": name, "transform": [{"filter": test}], "mark": mark, "encoding": encoding}

        layers = []
        mark: Spec
        if self.series == "config":
            # With `opacity`, a PNG would need a layer of its own for each of these many lines.
            mark = {"type": "line", "color": _FAINT, "strokeWidth": 1, "strokeOpacity": 0.6, "cursor": "pointer"}
            others = {**place, "detail": {"field": "config"}, "tooltip": {"field": "config"}}
            layers.append(layer("others", f"{is_mean} && !({is_listed})", mark, others))
        if self.interval:
            low, high = self.interval
            span = {**coloured, "y": {**y, "field": low}, "y2": {"field": high}}
            # A band can't be drawn around a lone point, which is common with few sizes or checkpoints.
            mark = {"type": "area", "opacity": 0.1}
            if self.scale in ("category", "log"):
                mark = {"type": "rule", "strokeWidth": 1.5, "opacity": 0.6, **aside}
            layers.append(layer("intervals", f"{is_mean} && {is_listed}", mark, span))
        if self.has_seeds:
            mark = {"type": "line", "strokeWidth": 1, "opacity": 0.85, "strokeDash": [3, 2]}
            layers.append(
                layer("seeds", f"!({is_mean}) && {is_listed}", mark, {**coloured, "detail": {"field": "run"}})
            )
        if self.has_chance:
            mark = {"type": "line", "color": _MUTED, "strokeWidth": 1, "strokeDash": [4, 3]}
            layers.append(layer("chance", "isValid(datum.chance)", mark, {**place, "y": {**y, "field": "chance"}}))
        if self.is_difference:
            layers.append(_reference("y", 0))
        test = f"{is_mean} && {is_listed}"
        size = 26 if self.has_seeds else 55
        mark = {"type": "point", "filled": True, "size": size, "opacity": 1, "tooltip": _TOOLTIP, **aside}
        layers.append(layer("lines", test, {"type": "line", "strokeWidth": 2, **aside}, coloured))
        layers.append(layer("points", test, mark, {**place, **series}))
        return _whole(layers, 260 if narrow else 330)

    def _x(self) -> Spec:
        axis: Spec = {"title": self.x_title, "grid": False, "labelAngle": 0, "labelOverlap": "greedy"}
        axis["labelSeparation"] = 6
        if self.scale == "category":
            return {"field": self.x, "type": "ordinal", "scale": {"domain": _expr("xs"), "padding": 0.3}, "axis": axis}
        scale: Spec = {"nice": False, "padding": 8}
        if self.scale.startswith("log2"):
            from_zero: Spec = {"type": "symlog", "constant": 0.5}
            scale |= {"type": "log"} if self.scale == "log2" else from_zero
            ticks = [0] * (self.scale != "log2") + [2**power for power in range(21)]
            axis |= {"values": ticks, "labelExpr": "format(datum.value, ',d')"}
        elif self.scale == "log":
            scale["type"] = "log"
            ticks = [digit * 10**power for power in range(16) for digit in (1, 3)]
            axis |= {"values": ticks, "labelExpr": "replace(format(datum.value, '~s'), 'G', 'B')"}
        else:
            scale["zero"] = False
            axis |= {"tickMinStep": 1, "tickCount": _expr("full_width < 520 ? 4 : 8"), "format": ",d"}
        return {"field": self.x, "type": "quantitative", "scale": scale, "axis": axis}


@dataclass(frozen=True)
class Grid:
    """A shaded cell, with its number, for each pair of two labels."""

    x: str
    y: str
    series: None = None

    def spec(self, *, narrow: bool) -> Spec:
        plain = {"ticks": False, "domain": False, "labelAngle": 0, "labelPadding": 8, "labelColor": _INK}
        place = {
            channel: {"field": field, "type": "ordinal", "scale": {"domain": _expr(f"{channel}s")}, "axis": plain}
            for channel, field in (("x", self.x), ("y", self.y))
        }
        is_starred = "indexof(pluck(data('rows'), 'is_earlier'), true) >= 0"
        place["x"]["axis"] = {**plain, "title": _expr(f"'{self.x}' + ({is_starred} ? ' (* at an earlier step)' : '')")}
        shade = {"field": "value", "type": "quantitative", "legend": None}
        number = "(percent ? format(100 * datum.value, '.1f') : format(datum.value, '.3~r'))" if narrow else None
        text = f"{number or _amount('datum.value')} + (datum.is_earlier ? '*' : '')"
        layers: list[Spec] = [
            {
                "name": "points",
                "mark": {"type": "rect", "stroke": "white", "strokeWidth": 2, "tooltip": _TOOLTIP},
                "encoding": {
                    **place,
                    "color": {**shade, "scale": {"range": ["#f0f6fb", "#5ba7d8"], "interpolate": "lab"}},
                },
            },
            {
                "mark": {"type": "text", "fontSize": 11 if narrow else 13, "color": _INK, "aria": False},
                "encoding": {**place, "text": {"value": _expr(text)}},
            },
        ]
        return _whole(layers, {"step": 36})


Drawing = Forest | Curves | Grid
