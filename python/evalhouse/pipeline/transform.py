"""Runs, on a draft, the selectors of selectors.yml that a change reaches, and then the user's models."""

from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from typing import Any

from evalhouse.errors import EvalhouseError
from evalhouse.pipeline import cache
from evalhouse.pipeline.checks.client import DATA_DOCS as DATA_DOCS_VARIABLE
from evalhouse.pipeline.dbt_client import Dbt, Outcome, require_success
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.spark.cluster import Cluster
from evalhouse.pipeline.user_models import UserModels
from evalhouse.progress import Progress
from evalhouse.settings.config import Config
from evalhouse.store.layout import DATA_DOCS, DATABASE, Layout
from evalhouse.store.question_folders import question_folders
from evalhouse.store.schema import Connection

# Spark, and a dry run, take all the families that have changed at once.
UNBATCHED = {"EVALHOUSE_BATCH_PARTS": str(2**31)}
_EVERY_FAMILY_IS_BUILT = "test.evalhouse.every_family_is_built"

_RECORD_INCUMBENTS = """
    create temp table published as from merged.all_incumbents;
    delete from raw.incumbents as held where hash(held) not in (select hash(published) from published);
    insert into raw.incumbents
    from published where hash(published) not in (select hash(held) from raw.incumbents as held)
"""


def start_empty(dbt: Dbt, layout: Layout, project: Project, progress: Progress) -> None:
    """Make the draft a warehouse with every table, view and function of ours, and no rows."""
    name, path = f"{project.our_digest}.duckdb", layout.draft / DATABASE
    if content := cache.cached(name):
        path.write_bytes(content)
        return
    on_start = partial(progress, "Preparing the models, which is done once")
    require_success(dbt.build("--selector", "empty_warehouse", on_start=on_start, EVALHOUSE_EXCHANGE=""))
    dbt.release()
    cache.keep(name, path.read_bytes())


def warm_up(layout: Layout, project: Project, config: Config) -> None:
    """Leave dbt and Great Expectations loaded, and the project parsed, for this program's next build.

    The caller holds the warehouse's lock. A project that can't be parsed is left for that build to report.
    """
    with closing(Dbt(layout, project, None, **_environment(layout, config))) as dbt, suppress(EvalhouseError):
        # The readers take most of a second to import.
        import_module("evalhouse.ingest.loading")
        UserModels(project, dbt).parse()
        dbt.release()


def _environment(layout: Layout, config: Config) -> dict[str, str]:
    environment = {"EVALHOUSE_MEMORY_LIMIT": config.memory_limit, DATA_DOCS_VARIABLE: str(layout.draft / DATA_DOCS)}
    if config.engine == "spark":
        environment |= UNBATCHED | {"EVALHOUSE_EXCHANGE": str(layout.exchange)}
    return environment


class Transform:
    """Starts dbt at once, as it takes seconds before it can do anything."""

    def __init__(self, layout: Layout, project: Project, config: Config, progress: Progress) -> None:
        self._layout, self._project, self._progress = layout, project, progress
        self.cluster = Cluster(layout, project, config.spark) if config.engine == "spark" else None
        self._dbt = Dbt(layout, project, None, **_environment(layout, config))
        self._users = UserModels(project, self._dbt)
        # The raw tables that have rows, and the folders of Spark's question rows.
        self._filled: set[str] = set()
        self._folders: list[str] = []
        self._users_outcomes: dict[str, Outcome] = {}
        self._has_run_ours = False
        self.seconds: dict[str, float] = {}

    def close(self) -> None:
        self._dbt.close()
        if self.cluster:
            self.cluster.close()

    def start_empty(self) -> None:
        if self._project.users:
            self._users.parse()
        start_empty(self._dbt, self._layout, self._project, self._progress)

    def survey(self, db: Connection) -> None:
        """Note what the draft holds. `run` follows, once the draft is closed, and then `settle`."""
        tables = db.sql("select table_name from duckdb_tables() where schema_name = 'raw'").fetchall()
        self._filled = {table for (table,) in tables if db.execute(f"select 1 from raw.{table} limit 1").fetchall()}
        self._folders = question_folders(db)

    def run(self, changed: set[str] | None, meta: dict[str, Any]) -> None:
        """`changed` names the raw tables whose rows have changed; None for all. `meta` is the last build's."""
        self._progress("Starting dbt", 0, 0)
        self._users.parse()
        for selector in self._selectors(self._filled if changed is None else changed):
            self._has_run_ours = True
            while True:
                outcomes = require_success(self._build("Running models", "--selector", selector))
                if _EVERY_FAMILY_IS_BUILT not in outcomes or outcomes[_EVERY_FAMILY_IS_BUILT].status == "pass":
                    break
        if selection := self._users.selection(meta, changed != set()):
            self._users_outcomes = self._build("Running your models", *selection)
        self._dbt.release()

    def settle(self, db: Connection, meta: dict[str, Any]) -> None:
        """Record what the run found, in the draft and in `meta`."""
        self._users.settle(db, meta, self._users_outcomes)
        if self._has_run_ours:
            db.execute(_RECORD_INCUMBENTS)

    def _selectors(self, changed: set[str]) -> list[str]:
        """See models/staging/sources.yml."""
        sources = [node for node in self._dbt.nodes().values() if node.id.startswith("source.evalhouse.raw.")]
        in_use = {tag for source in sources if source.name in self._filled for tag in source.tags}
        reached = (source for source in sources if source.name in changed)
        return sorted({tag for source in reached for tag in (*source.tags, *in_use.intersection(source.also_read_by))})

    def _build(self, stage: str, *arguments: str) -> dict[str, Outcome]:
        on_spark = partial(self.cluster.run, self._folders) if self.cluster else None
        outcomes = self._dbt.build(*arguments, on_start=partial(self._progress, stage), on_spark=on_spark)
        for name, outcome in outcomes.items():
            self.seconds[name] = self.seconds.get(name, 0) + outcome.seconds
        return outcomes
