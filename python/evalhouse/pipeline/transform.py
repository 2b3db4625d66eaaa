"""Runs the models and checks that a change reaches, on a draft."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from graphlib import CycleError
from typing import TYPE_CHECKING

from evalhouse.errors import DbtError, EvalhouseError
from evalhouse.pipeline import catalog, user_models
from evalhouse.pipeline.checks.suites import SUITES
from evalhouse.pipeline.dbt_client import Dbt, Node, Outcome
from evalhouse.pipeline.graph import Graph, frame_id, raw_id
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.spark.cluster import Cluster
from evalhouse.progress import Progress
from evalhouse.settings.config import Config
from evalhouse.store.layout import DATA_DOCS, Layout
from evalhouse.store.schema import Connection, landed_tables

if TYPE_CHECKING:
    from evalhouse.pipeline.checks.checker import Checker

# These hold no rows, so they are made once.
_UNSTORED = ("plain_view", "stored_function")


def _start_checker() -> "Checker":
    from evalhouse.pipeline.checks.checker import Checker

    return Checker()


class Transform:
    """Starts dbt at once, as it takes seconds before it can do anything."""

    def __init__(
        self,
        layout: Layout,
        project: Project,
        config: Config,
        progress: Progress,
        open_draft: Callable[[], Connection],
    ) -> None:
        self._layout, self._project, self._memory_limit = layout, project, config.memory_limit
        self._progress, self._open = progress, open_draft
        self.cluster = Cluster(layout, project, config.spark) if config.engine == "spark" else None
        self._dbt = Dbt(layout, project, config.memory_limit)
        self._background = ThreadPoolExecutor(1)
        self._failures = user_models.UserFailures(project)
        # The user's files that dbt could not parse.
        self.unparsed: set[str] = set()
        self.seconds: dict[str, float] = {}

    def close(self) -> None:
        self._dbt.close()
        if self.cluster:
            self.cluster.close()
        self._background.shutdown()

    def run(self, changed_tables: set[str], built: set[str]) -> set[str]:
        """Bring every model up to date. `built` names the nodes that the draft holds; so does the result."""
        checker = self._background.submit(_start_checker)
        self._progress("Starting dbt", 0, 0)
        graph = self._parse()
        with self._open() as db:
            if not built:
                catalog.drop_models(db)
            filled = {table for table in landed_tables(db) if db.sql(f"from raw.{table} limit 1").fetchall()}
            active = graph.active(filled)
            changed = {raw_id(table) for table in changed_tables} | (active ^ built)
            changed |= _empty_the_rest(db, graph, active, built)

        def stale(among: Collection[str], since: set[str]) -> list[Node]:
            nodes = map(graph.nodes.__getitem__, sorted(graph.reached_from(since).intersection(among)))
            return [node for node in nodes if node.id not in built or node.materialized not in _UNSTORED]

        ours, rounds = active - graph.users, graph.rounds(active)
        suites = [suite for suite in SUITES if frame_id(suite) in active]
        # All suites run or none, so that a build's Data Docs are whole.
        if graph.reached_from(changed).isdisjoint(map(frame_id, suites)):
            suites = []
        docs: Future[None] | None = None
        for number in range(max(rounds.values()) + 1):
            nodes = stale(ours, changed)
            self._run_ours(graph, [node for node in nodes if rounds[node.id] == number], len(nodes))
            if due := [suite for suite in suites if rounds[frame_id(suite)] == number]:
                self._progress("Checking", 0, 0)
                with self._open() as db:
                    changed |= {raw_id(suite.failures) for suite in due if checker.result().check(db, suite)}
                if not (suites := [suite for suite in suites if suite not in due]):
                    docs = self._background.submit(checker.result().write_data_docs, self._layout.draft / DATA_DOCS)

        outcomes = self._run(stale(active & graph.users, changed), "Running your models", 0)
        with self._open() as db:
            left_out = self._failures.leave_out(db, graph, outcomes)
            has_new_failures = self._failures.write(db)
        if has_new_failures:
            self._run_ours(graph, stale(ours, {raw_id(user_models.FAILURES)}), 0)
        if docs:
            docs.result()
        return active - left_out

    def _parse(self) -> Graph:
        """Parse the project, again and again without whichever of the user's files dbt complains of."""
        with self._open() as db:
            raw_tables = landed_tables(db)
        while True:
            nodes: dict[str, Node] = {}
            try:
                nodes = self._dbt.nodes()
                return Graph(nodes, SUITES, raw_tables, self._project.is_users)
            except DbtError as error:
                message = str(error)
            except CycleError as error:
                message = "a cycle: " + " -> ".join(nodes[name].file for name in error.args[1])
            culprits = self._project.users_files_in(message) - self.unparsed
            if not culprits:
                raise EvalhouseError(f"dbt could not parse the project, and nothing was published. {message}")
            for file in culprits:
                self._failures.add(file, "user_model", "a file that dbt can parse", message)
            self.unparsed |= culprits
            self._dbt.close()
            self._dbt = Dbt(self._layout, self._project.without(self.unparsed), self._memory_limit)

    def _run(self, nodes: list[Node], stage: str, total: int) -> dict[str, Outcome]:
        if not nodes:
            return {}
        finished = iter(range(len(self.seconds) + 1, 10**9))
        outcomes = self._dbt.run(nodes, lambda: self._progress(stage, next(finished), total))
        self.seconds |= {name: outcome.seconds for name, outcome in outcomes.items()}
        return outcomes

    def _run_ours(self, graph: Graph, nodes: list[Node], total: int) -> None:
        for on_spark, here in graph.turns(nodes) if self.cluster else [([], nodes)]:
            if self.cluster and on_spark:
                self._progress("Running models on Spark", len(self.seconds), total)
                require_success(on_spark, self.cluster.run(on_spark, graph, self._open))
            require_success(here, self._run(here, "Running models", total))


def require_success(nodes: list[Node], outcomes: dict[str, Outcome]) -> None:
    failed = [f"{name}: {o.message}" for name, o in outcomes.items() if o.status in ("error", "fail")]
    failed += [f"{node.id} did not run" for node in nodes if node.id not in outcomes]
    if failed:
        raise EvalhouseError("The build failed, and nothing was published.\n" + "\n".join(failed))


def _empty_the_rest(db: Connection, graph: Graph, active: set[str], built: set[str]) -> set[str]:
    """Clear what empty topics held, and make their contracted tables. Returns the raw tables that changed."""
    statements = []
    for node in graph.order:
        if graph.needs.get(node.id):
            has_switched = bool(built) and (node.id in active) != (node.id in built)
            if has_switched:
                catalog.drop_relation(db, node.schema, node.name)
            if node.columns and node.id not in active and (has_switched or not built):
                statements.append(catalog.empty_table(node))
    db.execute(f"begin; {''.join(statements)} commit")
    idle = [suite.failures for suite in SUITES if frame_id(suite) not in active]
    return {raw_id(table) for table in idle if db.execute(f"delete from raw.{table}").fetchall()[0][0]}
