"""A user's own models and tests run last, and one that fails holds nothing of ours back."""

from dataclasses import dataclass, field

from evalhouse.pipeline.catalog import drop_relation
from evalhouse.pipeline.dbt_client import Outcome
from evalhouse.pipeline.graph import Graph
from evalhouse.pipeline.project import Project
from evalhouse.store.ledger import replace_rows
from evalhouse.store.schema import Connection

FAILURES = "model_failures"


@dataclass
class UserFailures:
    project: Project
    rows: list[dict[str, str]] = field(default_factory=list)

    def add(self, file: str, rule: str, expected: str, observed: str) -> None:
        self.rows.append(
            {
                "subject_id": str(self.project.files[file]),
                "rule": rule,
                "expected": expected,
                "observed": " ".join(observed.split())[:500].rstrip("."),
                "remedy": "Mend it and build again. Until then, the models that depend on it are left out.",
            }
        )

    def leave_out(self, db: Connection, graph: Graph, outcomes: dict[str, Outcome]) -> set[str]:
        """Drop the models that failed or failed a test, with their dependants. Returns all those nodes."""
        failed = {name for name, outcome in outcomes.items() if outcome.status in ("error", "fail")}
        tested = {parent for name in failed if graph.nodes[name].is_test for parent in graph.nodes[name].parents}
        left_out = graph.reached_from(failed | (tested & graph.users)) & graph.users
        for node in reversed(graph.order):
            if node.id in failed:
                rule, verb = ("user_test", "pass") if node.is_test else ("user_model", "build")
                self.add(node.file, rule, f"{node.name} to {verb}", outcomes[node.id].message or "an error")
            elif node.id in left_out and not node.is_test:
                self.add(node.file, "user_model", f"{node.name} to be sound", "a failure in its tests or its parents")
            if node.id in left_out and not node.is_test:
                drop_relation(db, node.schema, node.name)
        return left_out

    def write(self, db: Connection) -> bool:
        """Returns whether the table of failures changed."""
        before = set(db.sql(f"from raw.{FAILURES}").fetchall())
        replace_rows(db, FAILURES, self.rows)
        return before != {tuple(row.values()) for row in self.rows}
