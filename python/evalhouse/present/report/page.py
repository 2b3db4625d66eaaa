"""The report: one HTML file that holds its own data, style and scripts."""

from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import platformdirs

from evalhouse import __version__
from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.present.report.content import TEMPLATES, TITLE, Content, content_of
from evalhouse.present.report.style import DARK
from evalhouse.present.saving import save
from evalhouse.settings.config import is_page
from evalhouse.store.layout import StrPath
from evalhouse.store.query import connect_to_share

# They run as one module, in this order.
_SCRIPTS = ("elements", "state", "saving", "pointing", "figure", "filters", "results", "page")
_LIVE_SCRIPTS = ("patching", "live")


def write_report(
    output: StrPath = "report.html",
    warehouse: StrPath | None = None,
    *,
    title: str = TITLE,
    cards: Sequence[str] = (),
    benchmarks: Sequence[str] = (),
) -> Path:
    """Write the report of the current build.

    `cards` names the runs that get a model card, and `benchmarks` the columns of the opening table.
    """
    path = Path(output).expanduser()
    if not is_page(path):
        raise UsageError(f"{path}: the name must end in .html")
    with connect_to_share(warehouse) as db:
        content = content_of(db, warehouse, title, cards, benchmarks)
    return save(path, page_of(content))


def page_of(content: Content, *, is_live: bool = False) -> bytes:
    """A live page asks its server for newer content. No other may make a request."""
    scripts = [_asset(f"{name}.js") for name in _SCRIPTS + _LIVE_SCRIPTS * is_live]
    page = TEMPLATES.get_template("page.html").render(
        content=content,
        is_live=is_live,
        version=__version__,
        dark=DARK,
        style=_asset("page.css"),
        scripts=[_vega(), "\n".join(scripts)],
    )
    return page.encode()


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _vega() -> str:
    """Vega, Vega-Lite and vega-embed as one script. Bundling takes seconds, so the result is kept."""
    kept = platformdirs.user_cache_path("evalhouse") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    script = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(EvalhouseError):
        save(kept, script.encode())
    return script
