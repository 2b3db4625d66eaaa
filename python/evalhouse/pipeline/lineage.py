"""dbt's documentation site for a warehouse: its lineage, models and columns."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.ingest.request import Request, read_ledger
from evalhouse.pipeline.dbt_client import dbt_environment
from evalhouse.pipeline.project import Project
from evalhouse.store.layout import DATABASE, Layout, StrPath


def lineage_page(warehouse: StrPath | None = None) -> bytes:
    """The whole site as one HTML page, the user's own models included."""
    layout = Layout.at(warehouse)
    database = layout.published_database()
    ledger, config = Request().apply(layout, read_ledger(layout))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Project.find(config.project, config.engine).without(ledger.meta["unparsed"]).copy_to(folder)
        # dbt opens its database for writing.
        shutil.copyfile(database, folder / DATABASE)
        ran = subprocess.run(
            [sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli()", "docs", "generate", "--static"],
            cwd=folder,
            env=dbt_environment(DATABASE, config.memory_limit),
            capture_output=True,
            text=True,
            check=False,
        )
        if ran.returncode:
            raise EvalhouseError(f"dbt could not write its site.\n{(ran.stdout + ran.stderr)[-2000:]}")
        return (folder / "target" / "static_index.html").read_bytes()
