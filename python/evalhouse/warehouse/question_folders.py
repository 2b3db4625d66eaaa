"""Question rows that Spark wrote. They stay as Parquet in the warehouse folder, shared by its builds."""

import shutil

import duckdb

from evalhouse.sqltext import literal
from evalhouse.warehouse.layout import DATABASE, Layout
from evalhouse.warehouse.schema import Connection

QUESTION_COLUMNS = "part_id, position, question, question_hash, n, correct"


def question_folders(db: Connection) -> list[str]:
    return [name for (name,) in db.sql("select folder from raw.question_folders order by all").fetchall()]


def show_question_folders(db: Connection, layout: Layout) -> None:
    """Point raw.external_counts at them, by absolute paths, as a client may be in any folder."""
    patterns = [literal(str(layout.questions / name / "*.parquet")) for name in question_folders(db)]
    rows = f"read_parquet([{', '.join(patterns)}], hive_partitioning = false)" if patterns else None
    query = f"select {QUESTION_COLUMNS} from {rows or 'raw.question_counts where false'}"
    db.execute(f"create or replace view raw.external_counts as {query}")


def delete_unused_question_folders(layout: Layout) -> None:
    if not layout.questions.exists():
        return
    used = set()
    for build in layout.builds.iterdir():
        try:
            with duckdb.connect(build / DATABASE, read_only=True) as db:
                used.update(question_folders(db))
        except duckdb.Error:
            # It may need any of them. The next build tries again.
            return
    for folder in layout.questions.iterdir():
        if folder.name not in used:
            shutil.rmtree(folder, ignore_errors=True)
