"""Copies the marts and the audit tables to PostgreSQL, or to a folder, or the report to a file."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

import duckdb

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.files import replacing
from evalhouse.present.exporters.tables import Table, public_tables
from evalhouse.present.rows import save_rows
from evalhouse.present.saving import save
from evalhouse.progress import Progress, silent
from evalhouse.settings.config import ExportTarget, checked, is_page
from evalhouse.store.hold import Hold
from evalhouse.store.layout import MARKER, Layout, StrPath
from evalhouse.store.ledger import build_history
from evalhouse.store.query import connect_to_share
from evalhouse.store.schema import Connection


def export(
    target: StrPath,
    warehouse: StrPath | None = None,
    *,
    questions: bool = False,
    format: Literal["parquet", "csv"] = "parquet",
    schema_prefix: str = "",
    replace: bool = False,
    progress: Progress = silent,
) -> dict[str, int]:
    """Export the current build to a `postgresql://` address or a folder. Returns each table's row count.

    `questions` adds the tables with a row for each question, which can be very large. `replace` overwrites another
    warehouse's export in PostgreSQL. A target that ends in `.html` gets the report, and no tables.
    """
    options = {"questions": questions, "format": format, "schema_prefix": schema_prefix, "replace": replace}
    return export_to(
        checked(ExportTarget, {"to": os.fspath(target), **options}, "Options"), Layout.at(warehouse), progress
    )


def export_to(target: ExportTarget, layout: Layout, progress: Progress) -> dict[str, int]:
    if is_page(target.to):
        from evalhouse.present.report.current import current_content
        from evalhouse.present.report.page import page_of

        progress("Writing the report", 0, 0)
        save(Path(target.to).expanduser(), page_of(current_content(layout, target)))
        return {}
    with connect_to_share(layout.root) as db:
        tables = public_tables(db, questions=target.questions)
        try:
            if target.to.startswith(("postgresql://", "postgres://")):
                from evalhouse.present.exporters.postgres import export_to_postgres

                ours = None if target.replace else [*build_history(db), *Hold.read(layout.root).builds]
                return export_to_postgres(db, tables, target.to, target.schema_prefix, ours, progress)
            if "://" in target.to or "password=" in target.to:
                raise UsageError(
                    "The target must be a folder, an .html file, or an address that begins with postgresql://"
                )
            return _export_to_folder(db, tables, Path(target.to), target.format, progress)
        except (OSError, duckdb.Error) as error:
            raise EvalhouseError(f"The export failed. {error}") from None


def _export_to_folder(
    db: Connection, tables: list[Table], folder: Path, kind: str, progress: Progress
) -> dict[str, int]:
    for schema in {folder / table.schema for table in tables}:
        if not (schema / MARKER).exists() and schema.exists() and any(schema.iterdir()):
            raise EvalhouseError(f"{schema} holds files that evalhouse did not write. Export to another folder.")
        schema.mkdir(parents=True, exist_ok=True)
        # Also keeps a build from reading these files back as results.
        (schema / MARKER).touch()
    # No file is replaced until all are written, so that a failure leaves no mix of two builds.
    with ExitStack() as stack:
        for done, table in enumerate(tables):
            progress("Exporting", done, len(tables))
            partial = stack.enter_context(replacing(folder / table.schema / f"{table.name}.{kind}"))
            save_rows(db.table(table.relation), partial)
    for table in set(public_tables(db, questions=True)) - set(tables):
        (folder / table.schema / f"{table.name}.{kind}").unlink(missing_ok=True)
    return {f"{table.schema}.{table.name}": len(db.table(table.relation)) for table in tables}
