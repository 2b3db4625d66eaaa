"""The process in which dbt runs. It parses the project once, then runs the nodes that it is sent.

Requests arrive on stdin and replies leave on stdout, one JSON value a line.
"""

import gc
import json
import os
import queue
import sys
import threading
from collections.abc import Callable
from typing import Any

_QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-write-json", "--no-version-check"]

Reply = Callable[..., None]


def _describe(node: Any) -> dict[str, Any]:
    is_contracted = node.resource_type == "model" and node.config.contract.enforced
    return {
        "id": node.unique_id,
        "kind": str(node.resource_type),
        "selector": f"resource_type:{node.resource_type},fqn:{'.'.join(node.fqn)}",
        "schema": node.schema or "",
        "name": getattr(node, "alias", node.name),
        "file": node.original_file_path,
        "materialized": getattr(node.config, "materialized", ""),
        "parents": getattr(node.depends_on, "nodes", []),
        "folders": node.fqn[1:-1],
        "description": node.description,
        "columns": [(c.name, c.data_type, c.description) for c in node.columns.values()] if is_contracted else [],
    }


def _serve(requests: "queue.Queue[list[str]]", reply: Reply) -> None:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    parsed = dbtRunner().invoke(["parse", *_QUIET])
    if not parsed.success:
        reply(error=str(parsed.exception))
        return
    manifest = parsed.result
    gc.freeze()
    reply(nodes=[_describe(node) for node in (*manifest.nodes.values(), *manifest.unit_tests.values())])

    def on_event(event: Any) -> None:
        if event.info.name == "NodeFinished":
            reply(finished=event.data.node_info.unique_id)

    while True:
        arguments = ["build", "--indirect-selection", "empty", *_QUIET, "--select", *requests.get()]
        outcome = dbtRunner(manifest, [on_event]).invoke(arguments)
        # DuckDB lets one process at a time write, and the checks come next.
        DuckDBConnectionManager.close_all_connections()
        if outcome.exception is not None:
            reply(error=str(outcome.exception))
        else:
            reply(results={r.node.unique_id: (str(r.status), r.message, r.execution_time) for r in outcome.result})


def main() -> None:
    # dbt makes millions of objects that it keeps, and the collector would walk them again and again.
    gc.set_threshold(500_000, 50, 50)
    replies, lock = os.fdopen(os.dup(1), "w"), threading.Lock()
    os.dup2(2, 1)

    def reply(**message: Any) -> None:
        with lock:
            print(json.dumps(message), file=replies, flush=True)

    requests: queue.Queue[list[str]] = queue.Queue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(json.loads(line))
        # The build has ended or was killed, and this process must not write on after it.
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    _serve(requests, reply)


if __name__ == "__main__":
    main()
