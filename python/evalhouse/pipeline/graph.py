"""The order of a build's work: dbt's graph, with each suite between its frame and its failures."""

from collections.abc import Callable, Collection, Iterable
from graphlib import TopologicalSorter

from evalhouse.pipeline.checks.rules import Suite
from evalhouse.pipeline.dbt_client import Node


def raw_id(table: str) -> str:
    return f"source.evalhouse.raw.{table}"


def frame_id(suite: Suite) -> str:
    return f"model.evalhouse.{suite.frame}"


class Graph:
    def __init__(
        self,
        nodes: dict[str, Node],
        suites: Iterable[Suite],
        raw_tables: Collection[str],
        is_users: Callable[[str], bool],
    ) -> None:
        self.nodes = nodes
        self.users = {node.id for node in nodes.values() if is_users(node.file)}
        # A model in a folder such as `icl`, like a seed named `icl_...`, belongs to a topic, which needs rows in
        # a raw table named `icl_...`.
        self.needs = {
            node.id: [table for table in raw_tables if table.startswith(tuple(f"{name}_" for name in topics))]
            for node in nodes.values()
            if not node.is_test and node.id not in self.users
            for topics in [node.name.split("_")[:1] if node.kind == "seed" else node.folders]
        }
        self._checked = {raw_id(suite.failures): frame_id(suite) for suite in suites}
        parents = {node.id: node.parents for node in nodes.values()}
        parents |= {failures: [frame] for failures, frame in self._checked.items()}
        self.order = [nodes[name] for name in TopologicalSorter(parents).static_order() if name in nodes]

    def active(self, filled: Collection[str]) -> set[str]:
        """The nodes worth running, given the raw tables that have rows.

        An empty topic's models are left out. Those with a contract are made as empty tables instead, and
        any other runs only if something outside the topic reads it.
        """
        empty = {name for name, tables in self.needs.items() if tables and not any(t in filled for t in tables)}
        active = {node.id for node in self.order if not node.is_test and node.id not in empty}
        for node in reversed(self.order):
            if node.id in active:
                active |= {p for p in node.parents if p in self.nodes and not self.nodes[p].columns}
        tests = [node for node in self.order if node.is_test]
        return active | {
            test.id
            for test in tests
            if test.id in self.users or all(p in active or p not in self.nodes for p in test.parents)
        }

    def reached_from(self, changed: Collection[str]) -> set[str]:
        """These, and every node that reads one of them, however indirectly."""
        reached = set(changed)
        for node in self.order:
            if not reached.isdisjoint(node.parents):
                reached.add(node.id)
        return reached

    def rounds(self, active: Collection[str]) -> dict[str, int]:
        """For each node, how many suites must run, one after another, before it can."""
        rounds: dict[str, int] = {}
        for node in self.order:
            after = [rounds[p] for p in node.parents if p in rounds]
            after += [rounds[self._checked[p]] + 1 for p in node.parents if self._checked.get(p) in active]
            rounds[node.id] = max(after, default=0)
        return rounds

    def turns(self, nodes: list[Node]) -> list[tuple[list[Node], list[Node]]]:
        """These nodes as turns of Spark and then DuckDB. DuckDB's turn includes taking in what Spark made."""
        on_spark = {node.id for node in nodes if node.is_for_spark and node.memo_key}
        turn: dict[str, int] = {}
        for node in self.order:
            turn[node.id] = max((turn.get(parent, 0) for parent in node.parents), default=0) + (node.id in on_spark)
        groups = [[node for node in nodes if turn[node.id] == n] for n in sorted({turn[node.id] for node in nodes})]
        return [([node for node in group if node.id in on_spark], group) for group in groups]
