"""The Vega-Lite specification of scores against a size, a cost, a label or the step."""

from dataclasses import dataclass
from typing import Literal

from evalhouse.present.report.style import (
    FAINT,
    MUTED,
    TOOLTIP,
    X_AXIS,
    Spec,
    early_ends,
    expr,
    layer,
    legend_of,
    reading,
    shortened,
    side_by_side,
    value_axis,
    whole,
)

Scale = Literal["linear", "log", "category"]

# What a panel's axis takes of its width, and the gap between two.
_AXIS, _GAP = 54, 14
_LOG_TICKS = [float(f"{digit}e{power}") for power in range(-6, 7) for digit in (1, 2, 5)]
_X_TEXT = "(abs({x}) >= 1e3 ? replace(format({x}, '.4~s'), 'G', 'B') : format({x}, '.4~r'))"


@dataclass(frozen=True)
class Scatter:
    """A point and its interval at each `x`. Rows that share a `line` are joined. Only listed series have colour."""

    # Both are expressions.
    x_title: str
    title: str
    scale: Scale
    series: str = "series"
    log_y: bool = False
    # Whether the scores of every panel span enough for a log axis to have ticks at 1, 2 and 5 alone.
    is_tall: bool = False
    # Whether x is the step, so that points are many and intervals are bands.
    is_curve: bool = False
    # Rows that have `is_on_front` make up a Pareto front.
    has_front: bool = False
    value: str = "value"

    def spec(self, *, narrow: bool) -> Spec:
        return whole(layer=self._layers(), height=260 if narrow else 330)

    def in_panels(self, width: int, n_panels: int, *, shares_y: bool) -> Spec:
        """One for each value of `panel`, in the order of the parameter `panels`."""
        most = max(1, width // 200)
        columns = -(-n_panels // -(-n_panels // most))
        inner = (width - 16 - _GAP * (columns - 1)) // columns - _AXIS
        header = {"title": None, "labelFontSize": 12, "labelFontWeight": "bold", "labelPadding": 4}
        header |= {"labelExpr": shortened(str(inner + _AXIS))}
        return whole(
            transform=[{"calculate": "indexof(panels, datum.panel)", "as": "panel_place"}],
            facet={"field": "panel", "sort": {"field": "panel_place", "op": "min"}, "header": header},
            columns=columns,
            spacing=_GAP,
            spec={
                "layer": self._layers(is_small=columns > 1),
                "width": inner,
                "height": min(max(inner * 0.85, 130), 280),
            },
            resolve={
                "scale": {"y": "shared" if shares_y else "independent"},
                "axis": dict.fromkeys("xy", "independent"),
            },
        )

    def _layers(self, *, is_small: bool = False) -> list[Spec]:
        y_scale = {"type": "log", "nice": False, "padding": 8} if self.log_y else {"zero": False, "padding": 6}
        y_axis = (
            value_axis(self.title)
            | ({"tickCount": 4} if is_small else {})
            | {"labelOverlap": "greedy", "labelFlush": True}
        )
        if self.log_y and self.is_tall:
            y_axis |= {"values": _LOG_TICKS, "format": "~r", "tickCount": len(_LOG_TICKS)}
        y = {"field": "value", "type": "quantitative", "scale": y_scale, "axis": y_axis}
        place, series = {"x": self._x(is_small), "y": y}, legend_of(self.series)
        coloured, line = {**place, "color": series["color"]}, {"detail": {"field": "line"}}
        is_listed, is_joined = f"indexof(series, datum.{self.series}) >= 0", "isValid(datum.line)"
        has_interval = "isValid(datum.ci_low)" + " && datum.ci_low > 0" * self.log_y
        x_text = "datum.x" if self.scale == "category" else _X_TEXT.format(x="datum.x")
        said = reading(f"datum.config + ', at ' + {x_text}", "value")
        told = {"description": {"field": "reading"}}
        aside = side_by_side(self.series) if self.scale == "category" else {}
        point = {"type": "point", "filled": True, "opacity": 1, "tooltip": TOOLTIP, **aside}
        point |= {"size": 18 if self.is_curve else 36 if is_small else 60}
        interval = {"type": "area", "opacity": 0.1} if self.is_curve else {"type": "rule", "opacity": 0.55, **aside}
        span = {**coloured, **line, "y": {**y, "field": "ci_low"}, "y2": {"field": "ci_high"}}
        faint = {"type": "line", "color": FAINT, "strokeWidth": 1, "aria": False}
        layers = [
            layer("others", f"!({is_listed}) && {is_joined}", faint, place | line),
            layer("other_points", f"!({is_listed})", point | {"color": FAINT, "xOffset": 0}, place | told, said),
            layer("intervals", f"{is_listed} && {has_interval}", interval | {"aria": False}, span),
            layer(
                "lines", f"{is_listed} && {is_joined}", {"type": "line", "strokeWidth": 1.8, **aside}, coloured | line
            ),
        ]
        if self.has_front:
            front = {"type": "line", "color": MUTED, "strokeWidth": 1.2, "strokeDash": [4, 3], "aria": False}
            ring = {"type": "point", "size": 190, "color": MUTED, "strokeWidth": 1, "opacity": 1, "aria": False}
            layers += [
                layer(name, "datum.is_on_front", mark, place) for name, mark in (("front", front), ("rings", ring))
            ]
        layers.append(layer("points", is_listed, point, place | series | told, said))
        # A small panel has room for the rings, and not for their steps.
        ends = early_ends("line", "x", is_listed, place, ("panel",))[: 1 if is_small else 2]
        return layers + ends * self.is_curve

    def _x(self, is_small: bool) -> Spec:
        axis: Spec = {**X_AXIS, "title": expr(self.x_title)}
        if self.scale == "category":
            axis |= {"labelOverlap": False, "labelAngle": -30, "labelExpr": shortened("150")}
            return {"field": "x", "type": "ordinal", "scale": {"domain": expr("xs"), "padding": 0.4}, "axis": axis}
        scale = {"nice": False, "padding": 12} | ({"type": "log"} if self.scale == "log" else {"zero": False})
        # A log axis leaves the labels of its lesser ticks empty.
        axis |= {"labelExpr": f"datum.label && {_X_TEXT.format(x='datum.value')}", "labelFlush": False}
        axis |= {"tickCount": 4 if is_small else expr("full_width < 520 ? 4 : 7")}
        return {"field": "x", "type": "quantitative", "scale": scale, "axis": axis}
