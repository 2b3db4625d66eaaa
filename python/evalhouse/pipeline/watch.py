"""Builds again whenever there is something to build, with dbt and Great Expectations kept loaded."""

import time
from collections.abc import Generator
from contextlib import ExitStack, closing
from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.ingest.request import Request, read_ledger
from evalhouse.ingest.settings_file import CONFIG_NAME
from evalhouse.ingest.watcher import Watcher
from evalhouse.pipeline.build import run_build
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.result import BuildResult
from evalhouse.pipeline.transform import warm_up
from evalhouse.progress import silent
from evalhouse.settings.config import Config
from evalhouse.store.layout import Layout
from evalhouse.store.ledger import Ledger
from evalhouse.store.publish import locked
from evalhouse.store.query import connect

# A build runs at least this often, for what sends no event: the Hub, a network disk, an export that failed.
_SWEEP_SECONDS = 60.0
# And less often where one that finds nothing would take more than this share of the time.
_SWEEP_SHARE = 0.005
# Between two builds, so that a command that waits for the lock gets it.
_PAUSE_SECONDS = 0.1


def watch(layout: Layout, request: Request, poll: float | None = None) -> Generator[BuildResult | EvalhouseError]:
    """Yields what came of each build, without end. With `poll`, files are looked over every so many seconds.

    Raises only if the request is wrong to begin with.
    """
    request.apply(layout, read_ledger(layout))
    sweep, is_warm = _SWEEP_SECONDS, False
    with closing(Watcher(layout, request.settle, poll)) as watcher, ExitStack() as published:
        while True:
            watcher.forget_changes()
            started = time.monotonic()
            try:
                result = run_build(layout, request, silent)
            # No file and no model, however it trips a build, may end hours of watching.
            except Exception as error:
                is_warm = False
                yield error if isinstance(error, EvalhouseError) else EvalhouseError(f"The build failed: {error!r}")
            else:
                if not result.is_published:
                    sweep = max(_SWEEP_SECONDS, (time.monotonic() - started) / _SWEEP_SHARE)
                if result.n_unsettled:
                    watcher.wake_within(request.settle)
                if result.status:
                    # The warehouse now remembers the rest. To name it again would undo a `forget` or a rollback.
                    request = Request(settle=request.settle, is_watched=True)
                yield result
            try:
                # Opening the file is a fair part of a refresh, and is free while it is open.
                published.close()
                if layout.is_published:
                    published.enter_context(connect(layout.root))
                ledger, config = request.apply(layout, read_ledger(layout))
                watcher.follow(_inputs(ledger, config))
                if not is_warm:
                    with locked(layout, silent):
                        warm_up(layout, Project.find(config.project, config.engine), config)
                    is_warm = True
            except EvalhouseError as error:
                yield error
            time.sleep(_PAUSE_SECONDS)
            watcher.wait(sweep)


def _inputs(ledger: Ledger, config: Config) -> list[str]:
    """The sources on disk, the user's models, and the settings file or the place where one would count."""
    folder = ledger.meta.get("project_folder")
    settings = ledger.meta["config_path"] or (folder and f"{folder}/{CONFIG_NAME}")
    return [path for path in (*ledger.sources, config.project, settings) if path and Path(path).is_absolute()]
