"""Asks the process that holds Great Expectations, which is started early as it takes seconds to import."""

import os
import threading

from evalhouse.pipeline.workers import Message, Worker

# The environment variable that names the folder for the Data Docs. Without it none are written.
DATA_DOCS = "EVALHOUSE_DATA_DOCS"

_worker: Worker | None = None
_has_checked = False
_lock = threading.Lock()


def start() -> Worker:
    global _worker
    if _worker is None or not _worker.is_usable:
        _worker = Worker("evalhouse.pipeline.checks.server")
    return _worker


def validate(**request: object) -> Message:
    global _has_checked
    with _lock:
        _has_checked = True
        answer = start().ask(do="validate", **request)
        if folder := os.environ.get(DATA_DOCS):
            start().send(do="document", folder=folder)
        return answer


def finish() -> None:
    """Wait for the Data Docs."""
    global _has_checked
    if _has_checked:
        _has_checked = False
        start().ask(do="finish")
        start().rest()
