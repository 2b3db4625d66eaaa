"""A user's own models and tests run last, and one that fails holds nothing of ours back."""

from graphlib import CycleError, TopologicalSorter
from typing import Any

from evalhouse.errors import DbtError, EvalhouseError
from evalhouse.pipeline.dbt_client import Dbt, Node, Outcome
from evalhouse.pipeline.project import USER_FOLDER, Project
from evalhouse.sqltext import identifier
from evalhouse.store.ledger import replace_rows
from evalhouse.store.schema import Connection


class UserModels:
    def __init__(self, project: Project, dbt: Dbt) -> None:
        self._project, self._dbt = project, dbt
        # In an order in which they can run.
        self._nodes: dict[str, Node] = {}
        self._unparsed: set[str] = set()
        self._failures: list[tuple[str, dict[str, str]]] = []

    def parse(self) -> None:
        """Parse the project, again and again without whichever of the user's files dbt complains of."""
        while True:
            nodes: dict[str, Node] = {}
            try:
                nodes = {name: node for name, node in self._dbt.nodes().items() if node.file in self._project.users}
                order = TopologicalSorter({name: node.parents for name, node in nodes.items()}).static_order()
                self._nodes = {name: nodes[name] for name in order if name in nodes}
                return
            except DbtError as error:
                message = str(error)
            except CycleError as error:
                message = "a cycle: " + " -> ".join(nodes[name].file for name in error.args[1])
            if not (culprits := self._project.users_files_in(message) - self._unparsed):
                raise EvalhouseError(f"dbt could not parse the project, and nothing was published. {message}")
            for file in culprits:
                self._fail(file, "user_model", "a file that dbt can parse", message)
            self._unparsed |= culprits
            self._dbt.use(self._project.without(self._unparsed))

    def selection(self, meta: dict[str, Any], has_new_inputs: bool) -> list[str]:
        """The arguments of the `dbt build` that brings them up to date, given the last build's `meta`."""
        before, now = meta.get("user_files", {}), self._project.users
        edited = {name for name in before.keys() | now.keys() if before.get(name) != now.get(name)}
        due = edited.union(meta.get("failed_files", ()))
        # A macro, a YAML file or a file that is gone may bear on any model.
        models = {node.file for node in self._nodes.values() if node.file.endswith((".sql", ".csv"))}
        selected = [f"path:{name}+" for name in sorted(due & models)]
        if self._nodes and (has_new_inputs or due - models - self._unparsed):
            selected = [f"evalhouse.{USER_FOLDER}"]
        return selected and ["--full-refresh"] * bool(edited) + ["--select", *selected]

    def settle(self, db: Connection, meta: dict[str, Any], outcomes: dict[str, Outcome]) -> None:
        """Drop the models that are gone, failed or failed a test, with their dependants, and record the failures."""
        failed = {name for name, outcome in outcomes.items() if outcome.has_failed}
        left_out = failed.union(*(self._nodes[name].parents for name in failed if self._nodes[name].is_test))
        left_out &= self._nodes.keys()
        for name, node in self._nodes.items():
            if name in failed:
                rule, verb = ("user_test", "pass") if node.is_test else ("user_model", "build")
                self._fail(node.file, rule, f"{node.name} to {verb}", outcomes[name].message or "an error")
            elif not node.is_test and not left_out.isdisjoint([name, *node.parents]):
                left_out.add(name)
                self._fail(node.file, "user_model", f"{node.name} to be sound", "a failure in its tests or its parents")
        models = {(node.schema, node.name): name for name, node in self._nodes.items() if not node.is_test}
        kept = {relation for relation, name in models.items() if name not in left_out}
        query = "select table_type from information_schema.tables where table_schema = ? and table_name = ?"
        for schema, table in {*models, *map(tuple, meta.get("user_relations", ()))} - kept:
            for (kind,) in db.execute(query, [schema, table]).fetchall():
                db.execute(f"drop {'view' if kind == 'VIEW' else 'table'} {identifier(schema)}.{identifier(table)}")
        replace_rows(db, "model_failures", [row for _, row in self._failures])
        meta["failed_files"] = sorted({file for file, _ in self._failures})
        meta |= {"unparsed": sorted(self._unparsed), "user_relations": sorted(map(list, kept))}

    def _fail(self, file: str, rule: str, expected: str, observed: str) -> None:
        row = {"subject_id": str(self._project.files[file]), "rule": rule, "expected": expected}
        row["observed"] = " ".join(observed.split())[:500].rstrip(".")
        row["remedy"] = "Mend it and build again. Until then, the models that depend on it are left out."
        self._failures.append((file, row))
