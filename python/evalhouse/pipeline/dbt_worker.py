"""The process in which dbt runs. It parses the project once, then runs the nodes that it is sent.

Requests arrive on stdin and replies leave on stdout, one JSON value a line. Given a Spark master as its
argument, it runs dbt-spark there, and also takes statements of Spark SQL.
"""

import gc
import json
import os
import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from evalhouse.pipeline.spark.session import start_session

_QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-write-json", "--no-version-check"]
# Selecting by one tag is far quicker than by many names.
_DUE = "evalhouse_due"

Reply = Callable[..., None]
Requests = queue.Queue[dict[str, Any]]


def _describe(node: Any) -> dict[str, Any]:
    is_contracted = node.resource_type == "model" and node.config.contract.enforced
    return {
        "id": node.unique_id,
        "kind": str(node.resource_type),
        "schema": node.schema or "",
        "name": getattr(node, "alias", node.name),
        "file": node.original_file_path,
        "materialized": getattr(node.config, "materialized", ""),
        "parents": getattr(node.depends_on, "nodes", []),
        "folders": node.fqn[1:-1],
        "description": node.description,
        "columns": [(c.name, c.data_type, c.description) for c in node.columns.values()] if is_contracted else [],
        "memo_key": node.config.meta.get("memo_key"),
        "is_for_spark": "spark" in node.tags,
    }


def _serve(master: str | None, requests: Requests, reply: Reply) -> None:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    starting = ThreadPoolExecutor(1).submit(start_session, master) if master else None
    options = [*_QUIET, "--target", "spark" if master else "duckdb"]
    parsed = dbtRunner().invoke(["parse", *options])
    if not parsed.success:
        raise RuntimeError(parsed.exception)
    manifest, spark = parsed.result, starting.result() if starting else None
    nodes = {**manifest.nodes, **manifest.unit_tests}
    for node in nodes.values():
        # The cached parse may be another warehouse's, and a seed remembers the folder that it was parsed in.
        if node.resource_type == "seed":
            node.root_path = str(Path.cwd())
    gc.freeze()
    reply(nodes=[_describe(node) for node in nodes.values()])

    def on_event(event: Any) -> None:
        if event.info.name == "NodeFinished":
            reply(finished=event.data.node_info.unique_id)

    def run(due: list[str]) -> dict[str, Any]:
        for name, node in nodes.items():
            node.tags = [tag for tag in node.tags if tag != _DUE] + [_DUE] * (name in due)
        arguments = ["build", "--indirect-selection", "empty", *options, "--select", f"tag:{_DUE}"]
        outcome = dbtRunner(manifest, [on_event]).invoke(arguments)
        # DuckDB lets one process at a time write, and the checks come next.
        DuckDBConnectionManager.close_all_connections()
        if outcome.exception is not None:
            raise outcome.exception
        return {r.node.unique_id: (str(r.status), r.message, r.execution_time) for r in outcome.result}

    while request := requests.get():
        try:
            reply(results=spark.sql(request["sql"]).collect() if spark and "sql" in request else run(request["nodes"]))
        except Exception as error:
            reply(error=str(error))


def main() -> None:
    # dbt makes millions of objects that it keeps, and the collector would walk them again and again.
    gc.set_threshold(500_000, 50, 50)
    replies, lock = os.fdopen(os.dup(1), "w"), threading.Lock()
    os.dup2(2, 1)

    def reply(**message: Any) -> None:
        with lock:
            print(json.dumps(message), file=replies, flush=True)

    requests = Requests()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(json.loads(line))
        # The build has ended or was killed, and this process must not write on after it.
        os._exit(0)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    try:
        _serve(sys.argv[1] if sys.argv[1:] else None, requests, reply)
    except Exception as error:
        reply(error=str(error))
        listener.join()


if __name__ == "__main__":
    main()
