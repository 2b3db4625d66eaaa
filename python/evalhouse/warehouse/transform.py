"""Runs the models and checks that a change reaches, on a draft."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from evalhouse.checks.suites import SUITES
from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress
from evalhouse.sqltext import identifier, literal
from evalhouse.warehouse.dbt_client import Dbt, Node
from evalhouse.warehouse.graph import Graph, frame_id, raw_id
from evalhouse.warehouse.layout import DATA_DOCS, Layout
from evalhouse.warehouse.project import Project
from evalhouse.warehouse.schema import Connection, landed_tables

if TYPE_CHECKING:
    from evalhouse.checks.checker import Checker

_UNSTORED = ("plain_view", "stored_function")


def _start_checker() -> "Checker":
    from evalhouse.checks.checker import Checker

    return Checker()


class Transform:
    """Starts dbt and Great Expectations at once, as each takes seconds before it can do anything."""

    def __init__(self, layout: Layout, project: Project, memory_limit: str, progress: Progress) -> None:
        self._layout = layout
        self._progress = progress
        self._dbt = Dbt(layout, project, memory_limit)
        self._background = ThreadPoolExecutor(1)
        self._n_finished = 0
        self.n_run = 0
        self.seconds: dict[str, float] = {}

    def close(self) -> None:
        self._dbt.close()
        self._background.shutdown()

    def run(self, open_draft: Callable[[], Connection], changed_tables: set[str], built: set[str]) -> set[str]:
        """Bring every model up to date. `built` names the nodes that the draft holds; so does the result."""
        checker = self._background.submit(_start_checker)
        self._progress("Starting dbt", 0, 0)
        nodes = self._dbt.nodes()
        with open_draft() as db:
            graph = Graph(nodes, SUITES, landed_tables(db))
            if not built:
                _drop_models(db)
            active = graph.active(_filled_tables(db, graph))
            changed = {raw_id(table) for table in changed_tables} | (active ^ built)
            changed |= _empty_the_rest(db, graph, active, built)
        rounds = graph.rounds(active)
        suites = [suite for suite in SUITES if frame_id(suite) in active]
        # All suites run or none, so that a build's Data Docs are whole.
        is_checked = not graph.reached_from(changed).isdisjoint(map(frame_id, suites))
        docs: Future[None] | None = None
        for number in range(max(rounds.values()) + 1):
            stale = [
                node
                for node in map(graph.nodes.__getitem__, sorted(graph.reached_from(changed) & active))
                if node.id not in built or node.materialized not in _UNSTORED
            ]
            self._run_nodes([node for node in stale if rounds[node.id] == number], len(stale))
            due = [suite for suite in suites if is_checked and rounds[frame_id(suite)] == number]
            if due:
                self._progress("Checking", 0, 0)
                with open_draft() as db:
                    changed |= {raw_id(suite.failures) for suite in due if checker.result().check(db, suite)}
                suites = [suite for suite in suites if suite not in due]
                if not suites:
                    docs = self._background.submit(checker.result().write_data_docs, self._layout.draft / DATA_DOCS)
        if docs:
            docs.result()
        return active

    def _run_nodes(self, nodes: list[Node], total: int) -> None:
        if not nodes:
            return

        def count() -> None:
            self._n_finished += 1
            self._progress("Running models", self._n_finished, total)

        outcomes = self._dbt.run(nodes, count)
        self.n_run += sum(node.kind != "test" for node in nodes)
        self.seconds |= {name: outcome.seconds for name, outcome in outcomes.items()}
        failed = [f"{name}: {o.message}" for name, o in outcomes.items() if o.status in ("error", "fail")]
        failed += [f"{node.id} did not run" for node in nodes if node.id not in outcomes]
        if failed:
            raise EvalhouseError("The build failed, and nothing was published.\n" + "\n".join(failed))


def _filled_tables(db: Connection, graph: Graph) -> set[str]:
    needed = {table for tables in graph.needs.values() for table in tables}
    return {table for table in needed if db.sql(f"from raw.{table} limit 1").fetchall()}


def _drop_models(db: Connection) -> None:
    """Leave only the raw tables."""
    schemas = "select schema_name from duckdb_schemas() where database_name = current_database()"
    for (schema,) in db.sql(f"{schemas} and schema_name not in ('raw', 'main')").fetchall():
        db.execute(f"drop schema {identifier(schema)} cascade")
    for kind, name in db.sql("""
        select distinct if(function_type = 'macro', 'macro', 'macro table'), function_name
        from duckdb_functions() where database_name = current_database() and not internal
        union all
        select if(table_type = 'VIEW', 'view', 'table'), table_name
        from information_schema.tables where table_catalog = current_database() and table_schema = 'main'
    """).fetchall():
        db.execute(f"drop {kind} main.{identifier(name)}")


def _empty_the_rest(db: Connection, graph: Graph, active: set[str], built: set[str]) -> set[str]:
    """Clear what empty topics held, and make their contracted tables. Returns the raw tables that changed."""
    for node in graph.order:
        relation = f"{identifier(node.schema)}.{identifier(node.name)}"
        is_new = node.id in active and node.id not in built
        is_gone = node.id in built and node.id not in active
        if not graph.needs.get(node.id):
            continue
        if is_gone or (built and is_new and node.columns):
            kind = {"plain_view": "view", "stored_function": "macro table"}.get(node.materialized) if is_gone else None
            db.execute(f"drop {kind or 'table'} if exists {relation}")
        if node.columns and node.id not in active and (is_gone or not built):
            columns = ", ".join(f"{identifier(name)} {kind}" for name, kind, _ in node.columns)
            db.execute(
                f"create schema if not exists {identifier(node.schema)}; create table {relation} ({columns});"
                f"comment on table {relation} is {literal(node.description)};"
                + "".join(
                    f"comment on column {relation}.{identifier(c)} is {literal(text)};" for c, _, text in node.columns
                )
            )
    idle = [suite.failures for suite in SUITES if frame_id(suite) not in active]
    return {raw_id(table) for table in idle if db.execute(f"delete from raw.{table}").fetchall()[0][0]}
