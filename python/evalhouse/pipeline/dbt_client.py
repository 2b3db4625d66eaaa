"""Starts the dbt worker and talks to it."""

import gzip
import json
import os
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from evalhouse.errors import DbtError, EvalhouseError
from evalhouse.pipeline.project import Project
from evalhouse.store.layout import DATABASE, Layout

_KEPT_PARSES = 8


@dataclass(frozen=True)
class Node:
    id: str
    kind: str
    schema: str
    name: str
    file: str
    materialized: str
    parents: list[str]
    folders: list[str]
    description: str
    # Name, type and description, for a model with a contract.
    columns: list[list[str]]
    # For a memo, the column by which its rows come and go.
    memo_key: str | None
    is_for_spark: bool

    @property
    def is_test(self) -> bool:
        return self.kind in ("test", "unit_test")


class Outcome(NamedTuple):
    status: str
    message: str | None
    seconds: float


def dbt_environment(database: str, memory_limit: str) -> dict[str, str]:
    """Ours, less the settings that the user has for dbt projects of their own."""
    return {
        **{k: v for k, v in os.environ.items() if not k.startswith("DBT_") or k.startswith("DBT_ENV_")},
        "PYTHONPATH": os.pathsep.join(str(Path(entry).resolve()) for entry in sys.path if entry),
        "DO_NOT_TRACK": "1",
        "EVALHOUSE_DATABASE": database,
        "EVALHOUSE_MEMORY_LIMIT": memory_limit,
    }


class Dbt:
    """dbt in a process of its own, which starts to parse at once, while the files are being read."""

    def __init__(self, layout: Layout, project: Project, memory_limit: str = "", master: str | None = None) -> None:
        """With a Spark master, it is dbt-spark."""
        folder = layout.exchange / "dbt" if master else layout.project
        project.copy_to(folder)
        self._nodes: dict[str, Node] = {}
        self._log = folder / "worker.log"
        self._parse = folder / "target" / "partial_parse.msgpack"
        # Parsing from nothing takes seconds, so a user's warehouses share the result. dbt checks that it fits.
        self._shared_parse = (
            platformdirs.user_cache_path("evalhouse") / f"{project.digest}-{folder.parent.name}.msgpack.gz"
        )
        self._parse.parent.mkdir(exist_ok=True)
        # A build that was killed may have left half of one.
        self._parse.unlink(missing_ok=True)
        # It is kept gzipped for the checksum: dbt would run SQL with a flipped bit in it.
        self._cached = b""
        with suppress(OSError, EOFError, zlib.error):
            self._cached = gzip.decompress(self._shared_parse.read_bytes())
            self._parse.write_bytes(self._cached)
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "evalhouse.pipeline.dbt_worker", *([master] if master else [])],
                cwd=folder,
                # A relative path is the same in every warehouse, as the shared parse needs.
                env=dbt_environment(os.path.relpath(layout.draft / DATABASE, folder), memory_limit)
                | {"EVALHOUSE_EXCHANGE": str(layout.exchange) if project.engine == "spark" else ""},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def nodes(self) -> dict[str, Node]:
        """Wait for the parse."""
        if not self._nodes:
            self._nodes = {node["id"]: Node(**node) for node in self._receive()["nodes"]}
            with suppress(OSError):
                self._share_parse()
        return self._nodes

    def run(self, nodes: Iterable[Node], on_finished: Callable[[], None]) -> dict[str, Outcome]:
        self._send(nodes=[node.id for node in nodes])
        while "finished" in (message := self._receive()):
            on_finished()
        return {node: Outcome(*outcome) for node, outcome in message["results"].items()}

    def sql(self, statement: str) -> list[list[Any]]:
        """Run a statement on Spark."""
        self._send(sql=statement)
        return list(self._receive()["results"])

    def close(self) -> None:
        self._process.kill()
        with suppress(ValueError):
            self._process.communicate()

    def _send(self, **request: Any) -> None:
        self.nodes()
        print(json.dumps(request), file=self._process.stdin, flush=True)

    def _receive(self) -> dict[str, Any]:
        assert self._process.stdout is not None
        if not (line := self._process.stdout.readline()):
            tail = self._log.read_text(errors="replace")[-2000:]
            raise EvalhouseError(f"dbt stopped with exit code {self._process.wait()}. {tail}")
        message: dict[str, Any] = json.loads(line)
        if "error" in message:
            raise DbtError(message["error"][:4000])
        return message

    def _share_parse(self) -> None:
        """dbt writes its parse anew if the cached one was absent or of no use."""
        if (parse := self._parse.read_bytes()) != self._cached:
            self._shared_parse.parent.mkdir(parents=True, exist_ok=True)
            partial = self._shared_parse.with_suffix(f".{os.getpid()}")
            partial.write_bytes(gzip.compress(parse, 1))
            partial.replace(self._shared_parse)
            for old in sorted(self._shared_parse.parent.iterdir(), key=os.path.getmtime)[:-_KEPT_PARSES]:
                old.unlink()
