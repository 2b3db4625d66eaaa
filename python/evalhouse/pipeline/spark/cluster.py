"""A build's side of Spark: it hands over lookup tables as Parquet, and has dbt-spark run the tagged models."""

import re
import shutil
import uuid
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from evalhouse.errors import UsageError
from evalhouse.pipeline.dbt_client import Dbt, Node, Outcome
from evalhouse.pipeline.graph import Graph, raw_id
from evalhouse.pipeline.project import Project
from evalhouse.settings.config import Spark
from evalhouse.sqltext import literal, parquet
from evalhouse.store.layout import Layout
from evalhouse.store.question_folders import QUESTION_COLUMNS, question_folders
from evalhouse.store.schema import Connection

# Hadoop reads these in a path as a pattern or a scheme.
_SPECIAL = re.compile(r"""[\\*?\[\]{}:'"`%]""")


class Cluster:
    """Spark starts at once, in dbt's process. Its executors must see the warehouse and the sources at our paths."""

    def __init__(self, layout: Layout, project: Project, options: Spark) -> None:
        if not find_spec("pyspark") or not find_spec("dbt.adapters.spark"):
            raise UsageError("The Spark engine needs the `spark` extra: pip install '.[spark]' in the checkout.")
        if found := _SPECIAL.search(str(layout.root)):
            raise UsageError(f"Spark can't use a warehouse with {found[0]} in its path: {layout.root}")
        self.min_rows = options.min_rows
        self._layout = layout
        self._shared: set[str] = set()
        shutil.rmtree(layout.exchange, ignore_errors=True)
        self._dbt = Dbt(layout, project.without(set(filter(project.is_users, project.files))), master=options.master)

    def close(self) -> None:
        self._dbt.close()
        shutil.rmtree(self._layout.exchange, ignore_errors=True)

    def sql(self, statement: str) -> list[list[Any]]:
        return self._dbt.sql(statement)

    def scratch(self) -> Path:
        """An unused path, which lasts until the build ends."""
        return self._layout.exchange / uuid.uuid4().hex

    def new_question_folder(self) -> Path:
        return self._layout.questions / uuid.uuid4().hex

    def write(self, query: str, folder: Path) -> None:
        self.sql(f"insert overwrite directory 'file:{folder}' using parquet {query}")

    def run(self, nodes: list[Node], graph: Graph, open_draft: Callable[[], Connection]) -> dict[str, Outcome]:
        """Have Spark work out these memos' new rows. Everything that they read must be up to date in the draft."""
        views: list[Node] = []
        with open_draft() as db:
            for node in nodes:
                views += self._share_parents(db, node, graph)
                query = "from duckdb_tables() where schema_name = ? and table_name = ?"
                if db.execute(query, [node.schema, node.name]).fetchall():
                    done = f"select distinct {node.memo_key} from {node.schema}.{node.name}"
                    self._share(db, f"{node.schema}.{node.name}", done)
        return self._dbt.run([*views, *nodes], lambda: None)

    def _share_parents(self, db: Connection, node: Node, graph: Graph) -> list[Node]:
        """Show Spark what a model reads. Returns the views on the way, which Spark must make for itself."""
        views = []
        for name in node.parents:
            if name in self._shared:
                continue
            self._shared.add(name)
            parent = graph.nodes.get(name)
            relation = f"{parent.schema}.{parent.name}" if parent else name.split(".", 2)[2]
            if parent and parent.is_for_spark and not parent.memo_key:
                views += [*self._share_parents(db, parent, graph), parent]
            elif name == raw_id("external_counts") and (folders := question_folders(db)):
                pattern = self._layout.questions / f"{{{','.join(folders)}}}"
                self._view(relation, f"select {QUESTION_COLUMNS} from {parquet(pattern)}")
            else:
                self._share(db, relation, f"from {relation}")
        return views

    def _share(self, db: Connection, relation: str, query: str) -> None:
        path = self.scratch()
        db.execute(f"copy ({query}) to {literal(str(path))} (format parquet)")
        self._view(relation, f"select * from {parquet(path)}")

    def _view(self, relation: str, query: str) -> None:
        self.sql(f"create schema if not exists {relation.partition('.')[0]}")
        self.sql(f"create or replace view {relation} as {query}")
