"""A build's side of Spark: it hands over lookup tables as Parquet, and has dbt-spark run the tagged models."""

import re
import shutil
import uuid
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from evalhouse.errors import UsageError
from evalhouse.pipeline.dbt_client import Dbt, require_success
from evalhouse.pipeline.project import Project
from evalhouse.settings.config import Spark
from evalhouse.sqltext import parquet
from evalhouse.store.layout import Layout
from evalhouse.store.question_folders import QUESTION_COLUMNS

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
        shutil.rmtree(layout.exchange, ignore_errors=True)
        self._dbt = Dbt(layout, project.without(project.users), options.master, EVALHOUSE_EXCHANGE=str(layout.exchange))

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

    def run(self, question_folders: list[str], models: list[str], inputs: dict[str, str]) -> None:
        """Run these models. `inputs` has a Parquet file for each table that they read."""
        for relation, path in inputs.items():
            query = f"select * from {parquet(Path(path))}"
            if relation.endswith(".stg_external_counts") and question_folders:
                pattern = self._layout.questions / f"{{{','.join(question_folders)}}}"
                query = f"select {QUESTION_COLUMNS} from {parquet(pattern)}"
            self.sql(f"create schema if not exists {relation.partition('.')[0]}")
            self.sql(f"create or replace view {relation} as {query}")
        require_success(self._dbt.build("--select", *models))
