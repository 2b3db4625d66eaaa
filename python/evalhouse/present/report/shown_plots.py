"""What the functions for plots return: a dict or a path, which a notebook shows as a chart."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evalhouse.present.display import Section, Shown
from evalhouse.present.report.charts import CHARTS
from evalhouse.present.report.style import Spec
from evalhouse.present.summary import count

# A display, by MIME type, and its metadata.
Bundle = tuple[dict[str, Any], dict[str, Any]]

_SCREEN_SCALE = 2
_LISTED = 8


def as_png(spec: Spec, scale: int) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_png(spec, ppi=72 * scale, allowed_base_urls=[])


class PlotSpec(dict[str, Any]):
    """A Vega-Lite specification. A notebook gets a PNG of it, as that needs no script and no extension."""

    def __or__(self, other: Any) -> PlotSpec:  # type: ignore[override]
        return PlotSpec({**self, **other})

    def copy(self) -> PlotSpec:
        return PlotSpec(self)

    def __str__(self) -> str:
        return super().__repr__()

    def __repr__(self) -> str:
        title = self.get("title", {})
        parts = [title.get("text", ""), title.get("subtitle", "")] if isinstance(title, dict) else [title]
        words = ". ".join(part if isinstance(part, str) else " ".join(part) for part in parts if part)
        n_rows = len(self.get("datasets", {}).get("rows", ()))
        return f"<Vega-Lite chart of {count(n_rows, 'row')}{f': {words!r}' * bool(words)}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Bundle:
        png = as_png(self, _SCREEN_SCALE)
        # The width in pixels, from the PNG's header.
        width = int.from_bytes(png[16:20]) // _SCREEN_SCALE
        return {"image/png": png}, {"image/png": {"width": width}}


class SavedPlot(Path):
    def __init__(self, path: Path, spec: PlotSpec) -> None:
        super().__init__(path)
        self._spec = spec

    def with_segments(self, *segments: Any) -> Path:  # type: ignore[override]
        """A path that is derived from this one, such as its parent, is no chart."""
        return Path(*segments)

    def __reduce__(self) -> tuple[Any, ...]:
        return Path, (str(self),)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Bundle:
        return self._spec._repr_mimebundle_()


class PlotList(Shown, dict[str, dict[str, list[str]]]):
    """The values of each chart's choices."""

    def blocks(self) -> list[Section]:
        return [Section("", list(self._lines()))]

    def _lines(self) -> Iterator[str]:
        for chart, choices in self.items():
            yield f"{chart}: {CHARTS[chart].title if chart in CHARTS else 'Any score against these'}"
            for name, values in choices.items():
                more = f" and {len(values) - _LISTED:,} more" if values[_LISTED:] else ""
                if values:
                    yield f"  --{name:10} {' | '.join(values[:_LISTED])}{more}"
