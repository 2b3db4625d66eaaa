"""Question rows that Spark wrote. They stay as Parquet in the warehouse folder, shared by its builds."""

import shutil
import uuid

import duckdb

from evalhouse.sqltext import literal
from evalhouse.store.layout import DATABASE, Layout
from evalhouse.store.schema import Connection, open_for_reading

QUESTION_COLUMNS = "part_id, position, question, question_hash, n, correct"


def question_folders(db: Connection) -> list[str]:
    return [name for (name,) in db.sql("select folder from raw.question_folders order by all").fetchall()]


def show_question_folders(db: Connection, layout: Layout) -> None:
    """Point raw.external_counts at them, by absolute paths, as a client may be in any folder."""
    patterns = [literal(str(layout.questions / name / "*.parquet")) for name in question_folders(db)]
    rows = f"read_parquet([{', '.join(patterns)}], hive_partitioning = false)" if patterns else None
    query = f"select {QUESTION_COLUMNS} from {rows or 'raw.question_counts where false'}"
    db.execute(f"create or replace view raw.external_counts as {query}")


def renumber_question_folders(db: Connection, layout: Layout, first_load_id: int, part_shift: int) -> None:
    """Give the loads from this one on copies of their folders, with the part ids shifted."""
    query = "select folder from raw.question_folders where load_id >= ?"
    for (name,) in db.execute(query, [first_load_id]).fetchall():
        files, copy = literal(str(layout.questions / name / "*.parquet")), layout.questions / uuid.uuid4().hex
        rows = f"select * replace (part_id + {part_shift} as part_id) from read_parquet({files}, hive_partitioning = 0)"
        db.execute(f"copy ({rows}) to {literal(str(copy))} (format parquet, per_thread_output)")
        db.execute(
            "update raw.question_folders set folder = ? where folder = ? and load_id >= ?",
            [copy.name, name, first_load_id],
        )


def delete_unused_question_folders(layout: Layout) -> None:
    if not layout.questions.exists():
        return
    used = set()
    for build in layout.builds.iterdir():
        try:
            with open_for_reading(build / DATABASE) as db:
                used.update(question_folders(db))
        except duckdb.Error:
            # It may need any of them. The next build tries again.
            return
    for folder in layout.questions.iterdir():
        if folder.name not in used:
            shutil.rmtree(folder, ignore_errors=True)
