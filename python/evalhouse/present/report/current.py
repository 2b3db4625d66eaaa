"""The report of the published build, made once however many exports and readers in this process ask for it."""

import threading

from evalhouse.errors import EvalhouseError
from evalhouse.present.report.content import TITLE, Content, content_of
from evalhouse.settings.config import PageOptions
from evalhouse.store.layout import Layout
from evalhouse.store.ledger import build_history
from evalhouse.store.query import connect_to_share

# Enough for the pages that one settings file is likely to list.
_MOST_KEPT = 4

_lock = threading.Lock()
# For each warehouse and options: the last build that was asked for, and its report.
_kept: dict[tuple[object, ...], tuple[str, Content]] = {}


def current_content(layout: Layout, options: PageOptions) -> Content:
    """Whatever goes wrong is raised as an EvalhouseError, as neither a build nor a server stops for a report."""
    title = options.title or TITLE
    key = (layout.root, title, tuple(options.cards), tuple(options.benchmarks))
    try:
        with _lock, connect_to_share(layout.root) as db:
            build_id = build_history(db)[-1]
            if key not in _kept or _kept[key][0] != build_id:
                _kept[key] = build_id, content_of(db, layout.root, title, options.cards, options.benchmarks)
            if len(_kept) > _MOST_KEPT:
                del _kept[next(iter(_kept))]
            return _kept[key][1]
    except Exception as error:
        reason = error if isinstance(error, EvalhouseError) else f"{type(error).__name__}: {error}"
        raise EvalhouseError(f"The report could not be made. {reason}") from error
