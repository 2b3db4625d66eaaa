"""Runs dbt on a draft, in a process of its own."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from evalhouse.errors import EvalhouseError
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.workers import Message, Worker, child_environment
from evalhouse.store.layout import DATABASE, Layout

# A worker takes seconds to start, so it waits here for this program's next build.
_IDLE: list[Worker] = []


@dataclass(frozen=True)
class Node:
    id: str
    is_test: bool
    schema: str
    name: str
    file: str
    parents: list[str]
    tags: list[str]
    also_read_by: list[str]


class Outcome(NamedTuple):
    status: str
    message: str | None
    seconds: float

    @property
    def has_failed(self) -> bool:
        return self.status in ("error", "fail")


def require_success(outcomes: dict[str, Outcome]) -> dict[str, Outcome]:
    if failed := [f"{name}: {outcome.message}" for name, outcome in outcomes.items() if outcome.has_failed]:
        raise EvalhouseError("The build failed, and nothing was published.\n" + "\n".join(failed))
    return outcomes


def dbt_environment(layout: Layout, folder: Path) -> dict[str, str]:
    """The database's path is relative, and so the same in every warehouse, as the shared parse needs."""
    return child_environment() | {"EVALHOUSE_DATABASE": os.path.relpath(layout.draft / DATABASE, folder)}


def _idle_worker() -> Worker | None:
    with suppress(IndexError):
        if (worker := _IDLE.pop()).is_usable:
            return worker
    return None


class Dbt:
    """It starts to parse at once, while the files are being read. With a Spark master, it is dbt-spark."""

    def __init__(self, layout: Layout, project: Project, master: str | None = None, **environment: str) -> None:
        self._folder, self._master = layout.exchange / "dbt" if master else layout.project, master
        self._environment = dbt_environment(layout, self._folder) | {"EVALHOUSE_WORK": ":memory:"} | environment
        idle = None if master else _idle_worker()
        self._worker = idle or Worker("evalhouse.pipeline.dbt_worker")
        self.use(project)
        self._is_unused_idle = idle is not None

    def use(self, project: Project) -> None:
        project.copy_to(self._folder)
        self._nodes: dict[str, Node] = {}
        self._is_released = False
        self._worker.send(
            do="open",
            folder=str(self._folder),
            environment=self._environment,
            digest=project.digest,
            cache_name=f"{project.our_digest}-spark.msgpack" if self._master else project.parse_name,
            master=self._master,
        )

    def nodes(self) -> dict[str, Node]:
        """Wait for the parse."""
        self._is_unused_idle = False
        self._nodes = self._nodes or {node["id"]: Node(**node) for node in self._worker.receive()["nodes"]}
        return self._nodes

    def build(
        self,
        *arguments: str,
        on_start: Callable[[int, int], None] = lambda done, total: None,
        on_spark: Callable[..., None] | None = None,
        **environment: str,
    ) -> dict[str, Outcome]:
        """`dbt build`, which keeps the database open until `release`."""

        def run(*options: str) -> dict[str, Outcome]:
            options = ("build", "--indirect-selection", "empty", *options)
            message = self._ask(do="run", arguments=options, environment=self._environment | environment)
            while "results" not in message:
                if "started" in message:
                    on_start(*message["started"])
                elif on_spark:
                    on_spark(**message)
                    self._worker.send(do="go on")
                message = self._worker.receive()
            return {node: Outcome(*outcome) for node, outcome in message["results"].items()}

        outcomes = run(*arguments)
        # DuckDB spills one large query to disk, but two at once can exhaust its memory limit.
        if any("Out of Memory Error" in (outcome.message or "") for outcome in outcomes.values()):
            left = [node.split(".")[2] for node, outcome in outcomes.items() if outcome.status in ("error", "skipped")]
            outcomes |= run("--threads", "1", *{"--full-refresh"}.intersection(arguments), "--select", *left)
        return outcomes

    def sql(self, statement: str) -> list[list[Any]]:
        """Run a statement on Spark."""
        return list(self._ask(do="sql", statement=statement)["rows"])

    def release(self) -> None:
        self._ask(do="release")
        self._is_released = True

    def close(self) -> None:
        if self._is_unused_idle:
            # The files held nothing for the models, or could not be read. That is no reason to lose a loaded worker.
            with suppress(EvalhouseError):
                self.release()
        if self._is_released and not _IDLE:
            self._worker.rest()
            _IDLE.append(self._worker)
        else:
            self._worker.close()

    def _ask(self, **request: Any) -> Message:
        self._is_released = False
        self.nodes()
        return self._worker.ask(**request)
