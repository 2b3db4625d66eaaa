"""dbt's own command, on a scratch copy of a warehouse."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from evalhouse.errors import EvalhouseError
from evalhouse.ingest.request import Request, read_ledger
from evalhouse.pipeline import cache
from evalhouse.pipeline.dbt_client import Dbt, dbt_environment, require_success
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.transform import UNBATCHED
from evalhouse.store.layout import DATABASE, Layout, StrPath
from evalhouse.store.migrations import copy_build
from evalhouse.store.query import connect_to_share

_DBT = (sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli(prog_name='evalhouse dbt')")
_READS_NO_TABLE = {"ls", "list", "parse", "debug", "-h", "--help", "--version"}


def run_dbt(arguments: Sequence[str], warehouse: StrPath | None = None) -> int:
    """Run dbt with every family in scope, and give its exit code. Whatever it writes is then thrown away."""
    needs_work = bool(arguments) and _READS_NO_TABLE.isdisjoint(arguments)
    with _sandbox(warehouse, needs_work, EVALHOUSE_ALL_FAMILIES="1") as options:
        return subprocess.run([*_DBT, *arguments], **options, check=False).returncode


def lineage_page(warehouse: StrPath | None = None) -> bytes:
    """dbt's documentation site as one HTML page, the user's own models included."""
    with _sandbox(warehouse, needs_work=True) as options:
        ran = subprocess.run([*_DBT, "docs", "generate", "--static"], **options, capture_output=True, text=True)
        if ran.returncode:
            raise EvalhouseError(f"dbt could not write its site.\n{(ran.stdout + ran.stderr)[-2000:]}")
        return Path(options["cwd"], "target", "static_index.html").read_bytes()


@contextmanager
def _sandbox(warehouse: StrPath | None, needs_work: bool, **environment: str) -> Iterator[dict[str, Any]]:
    """Yields the folder and the environment in which to run dbt. It would open the published file for writing."""
    layout = Layout.at(warehouse)
    connect_to_share(layout.root).close()
    ledger, config = Request().apply(layout, read_ledger(layout))
    project = Project.find(config.project, config.engine)
    built = ledger.meta.get("user_files", {})
    project = project.without([name for name in ledger.meta["unparsed"] if project.users.get(name) == built.get(name)])
    environment |= UNBATCHED | {"EVALHOUSE_MEMORY_LIMIT": config.memory_limit, "EVALHOUSE_WORK": "work.duckdb"}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Layout(Path(folder))
        scratch.draft.mkdir(parents=True)
        if needs_work:
            copy_build(layout.published_database(), scratch.draft / DATABASE, config.memory_limit)
            with closing(Dbt(scratch, project.without(project.users), None, **environment)) as dbt:
                require_success(dbt.build("--selector", "work"))
                dbt.release()
        project.copy_to(scratch.project)
        (scratch.project / "target").mkdir(exist_ok=True)
        (scratch.project / "target" / "partial_parse.msgpack").write_bytes(cache.cached(project.parse_name))
        yield {"cwd": scratch.project, "env": dbt_environment(scratch, scratch.project) | environment}
