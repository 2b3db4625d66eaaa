"""The process in which dbt runs, for one build after another. dbt is slow to import, and keeps global state."""

import gc
import os
import shutil
import tempfile
from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from evalhouse.pipeline import cache
from evalhouse.pipeline.checks import client as checks
from evalhouse.pipeline.spark.session import start_session
from evalhouse.pipeline.workers import Message, Server

_QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-write-json", "--no-version-check"]


def _describe(node: Any) -> Message:
    is_source = node.resource_type == "source"
    return {
        "id": node.unique_id,
        "is_test": node.resource_type in ("test", "unit_test"),
        "schema": node.schema or "",
        "name": getattr(node, "alias", node.name),
        "file": node.original_file_path,
        "parents": [] if is_source else getattr(node.depends_on, "nodes", []),
        "tags": node.tags,
        "also_read_by": node.config.meta.get("also_read_by", []),
    }


class Session:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._manifest: Any = None
        self._digest = ""
        # Each build tries a user's broken file again, and two parses would take longer than the rest of it.
        self._parse_errors: dict[Hashable, str] = {}
        self._options: list[str] = []
        self._spark: Future[Any] | None = None

    def open(self, folder: str, environment: Message, digest: str, cache_name: str, master: str | None) -> Message:
        """Turn to the copy of a project, and describe its nodes. With a Spark master, the target is Spark."""
        os.chdir(folder)
        tempfile.tempdir = None
        os.environ.clear()
        os.environ.update(environment)
        if master:
            self._spark = ThreadPoolExecutor(1).submit(start_session, master)
        elif checks.DATA_DOCS in environment:
            checks.start()
        self._options = [*_QUIET, "--target", "spark" if master else "duckdb"]
        is_parsed = self._digest == digest and all(
            os.environ.get(name, value) == value for name, value in self._manifest.env_vars.items()
        )
        if not is_parsed:
            self._manifest, self._digest = self._parse(cache_name, (digest, *environment.items())), digest
        if self._spark:
            self._spark.result()
        nodes = self._manifest.nodes | self._manifest.unit_tests | self._manifest.sources
        return {"nodes": list(map(_describe, nodes.values()))}

    def _parse(self, cache_name: str, inputs: Hashable) -> Any:
        from dbt.cli.main import dbtRunner

        from evalhouse.pipeline.dbt_shortcuts import take_shortcuts

        if inputs in self._parse_errors:
            raise RuntimeError(self._parse_errors[inputs])
        take_shortcuts()
        parse, earlier = Path("target", "partial_parse.msgpack"), cache.cached(cache_name)
        parse.parent.mkdir(exist_ok=True)
        parse.write_bytes(earlier)
        parsed = dbtRunner().invoke(["parse", *self._options])
        if not parsed.success:
            self._digest, self._parse_errors[inputs] = "", str(parsed.exception)
            raise RuntimeError(parsed.exception)
        if (content := parse.read_bytes()) != earlier:
            cache.keep(cache_name, content)
        if self._manifest is None:
            gc.freeze()
        return parsed.result

    def run(self, arguments: list[str], environment: Message) -> Message:
        from dbt.cli.main import dbtRunner

        from evalhouse.pipeline.spark.handover import Handover
        from evalhouse.pipeline.udfs.plugin import Plugin

        def report(event: Any) -> None:
            if event.info.name == "LogStartLine":
                self._server.reply(started=[event.data.index, event.data.total])

        os.environ.update(environment)
        # dbt-duckdb imports each Python model from a new temporary file, and leaves its bytecode behind.
        shutil.rmtree(scratch := Path("target", "tmp").resolve(), ignore_errors=True)
        scratch.mkdir(parents=True)
        tempfile.tempdir = str(scratch)
        Plugin.handover = Handover(self._manifest, self._server)
        # dbt expects a new manifest for each run, and leaves in it the folder of seeds and the SQL of ephemeral models.
        for node in self._manifest.nodes.values():
            if node.resource_type == "seed":
                node.root_path = str(Path.cwd())
            else:
                node.compiled, node.extra_ctes_injected, node.extra_ctes = False, False, []
        outcome = dbtRunner(self._manifest, [report]).invoke([*arguments, *self._options])
        if outcome.exception is not None:
            raise outcome.exception
        return {"results": {r.node.unique_id: (str(r.status), r.message, r.execution_time) for r in outcome.result}}

    def sql(self, statement: str) -> Message:
        assert self._spark is not None
        return {"rows": self._spark.result().sql(statement).collect()}

    def release(self) -> Message:
        """Close the database, as DuckDB lets one process at a time write."""
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager

        DuckDBConnectionManager.close_all_connections()
        checks.finish()
        return {}


if __name__ == "__main__":
    session = Session(server := Server())
    server.serve(open=session.open, run=session.run, sql=session.sql, release=session.release)
