"""Serves the report of whichever build is published, to pages that keep asking for a newer one."""

import json
import threading
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import duckdb

from evalhouse import __version__
from evalhouse.errors import EvalhouseError
from evalhouse.present.loopback import Reply, serving_on_loopback
from evalhouse.present.report.content import waiting_content
from evalhouse.present.report.current import current_content
from evalhouse.present.report.page import page_of
from evalhouse.settings.config import PageOptions, is_page, load_config
from evalhouse.store.layout import Layout
from evalhouse.store.query import connect
from evalhouse.store.schema import read_meta


def serving(layout: Layout, port: int) -> AbstractContextManager[str]:
    """Serves on 127.0.0.1 in the background, and gives the address. Port 0 is any free one.

    The report has the options of the first page under `export` in the warehouse's settings.
    """
    return serving_on_loopback(_LivePage(layout).answer, port)


class _LivePage:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._lock = threading.Lock()
        # The last report that could be made, and why a later one could not.
        self._content, self._problem = waiting_content(), ""
        # What the last attempt was made from.
        self._database: Path | None = None
        self._settings: Path | None = None
        self._settings_time: int | None = None

    def answer(self, path: str, query: str) -> Reply | None:
        """`/` is the page. It polls `/news?EDITION` with the edition that it shows, and is sent any other."""
        if path not in ("/", "/news"):
            return None
        with self._lock:
            # A reader who reloads has a failure tried again.
            if path == "/" and self._problem:
                self._database = None
            self._catch_up()
            content, problem = self._content, self._problem
        if path == "/":
            return Reply(page_of(content, is_live=True))
        news = {
            "version": __version__,
            "problem": problem,
            "content": None if query == content.edition else vars(content),
        }
        return Reply(json.dumps(news).encode(), "application/json")

    def _catch_up(self) -> None:
        """Opens no file unless the build or its settings have changed."""
        try:
            database = self._layout.published_database() if self._layout.is_published else None
        except (EvalhouseError, OSError) as error:
            self._database, self._problem = None, str(error)
            return
        if database is None or (database, _time_of(self._settings)) == (self._database, self._settings_time):
            return
        self._database = database
        try:
            self._content, self._problem = current_content(self._layout, self._read_options()), ""
        except (EvalhouseError, OSError, duckdb.Error) as error:
            self._problem = str(error)

    def _read_options(self) -> PageOptions:
        with connect(self._layout.root) as db:
            path = read_meta(db).get("config_path")
        self._settings = Path(path) if path else None
        self._settings_time = _time_of(self._settings)
        targets = load_config(self._settings).export if self._settings and self._settings_time else []
        return next((target for target in targets if is_page(target.to)), PageOptions())


def _time_of(path: Path | None) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns if path else None
    return None
