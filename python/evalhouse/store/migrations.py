"""Brings a build that an earlier release wrote up to today's format, on a copy."""

import json
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from evalhouse.scrubbing import scrub_name, scrub_text
from evalhouse.sqltext import literal
from evalhouse.store.hold import Choice, Hold
from evalhouse.store.layout import DATABASE, Layout
from evalhouse.store.ledger import Ledger, insert
from evalhouse.store.schema import (
    FORMAT_VERSION,
    Connection,
    create_raw_tables,
    format_of,
    open_for_reading,
    open_for_writing,
)

_ROWS_PER_BATCH = 500_000
_QUOTED_ROW = r"""(\d|column names)(?: in|, found) ['"].*"""


def _forget_what_was_quoted(db: Connection) -> None:
    """Format 1 quoted the first line of skipped files and rows of rejected ones, and kept secrets given as options."""
    db.execute("update raw.files set detail = 'looked for results', digest = '' where status = 'skipped'")
    for table, column in (("files", "detail"), ("unreadable_files", "observed")):
        db.execute(rf"update raw.{table} set {column} = regexp_replace({column}, ?, '\1', 's')", [_QUOTED_ROW])
    for table, column in (("sources", "options"), ("files", "reader_key")):
        for (text,) in db.sql(f"select distinct {column}::varchar from raw.{table}").fetchall():
            if (clean := scrub_text(text)) != text:
                db.execute(f"update raw.{table} set {column} = ? where {column}::varchar = ?", [clean, text])


def _from_format_1(db: Connection) -> None:
    _forget_what_was_quoted(db)
    # Format 1 noted only which evaluations were published. Of other kinds, it is the files that lost no conflict.
    db.execute("""
        insert into raw.incumbents
        select null, path, load_id, path from raw.loads anti join raw.parts using (load_id)
        where path not in (
            select source_file from audit.rejections
            where rule in ('one_verdict', 'one_trait_value', 'one_problem_version')
                or rule in ('icl_files_agree', 'icl_figures_agree')
        )
    """)


# What makes the raw tables of each format those of the next. A table or a column that is only added needs no step.
MIGRATIONS: dict[int, Callable[[Connection], None]] = {1: _from_format_1}


def upgrade_hold(layout: Layout, hold: Hold) -> Hold:
    """Format 1 noted only the versions that it held back. Their rows and sources are found in the undone builds."""
    rows, choices = {}, {}
    for build in sorted(set(hold.builds).intersection(layout.build_ids())):
        with open_for_reading(layout.builds / build / DATABASE) as db:
            undone = Ledger.read(db)
        for path, entry in undone.files.items():
            if entry.load_id is not None and entry.version in hold.files.get(path, ()):
                rows[scrub_name(path)] = build
                options = json.loads(scrub_text(json.dumps(undone.sources.get(entry.source, {}))))
                choices[entry.source] = Choice("sources", entry.source, None, options)
    files = {scrub_name(path): list(map(scrub_text, held)) for path, held in hold.files.items()}
    return replace(hold, files=files, rows=rows | hold.rows, choices=hold.choices or list(choices.values()))


def copy_build(database: Path, copy: Path, memory_limit: str) -> None:
    """Copy a build's database. One of an earlier format is migrated, and loses its models, for dbt to make again."""
    with open_for_reading(database) as db:
        version = format_of(db)
    if version == FORMAT_VERSION:
        shutil.copyfile(database, copy)
        return
    with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
        scratch = shutil.copyfile(database, Path(folder, DATABASE))
        with open_for_writing(scratch, memory_limit) as db:
            for step in range(version, FORMAT_VERSION):
                MIGRATIONS[step](db)
        with open_for_writing(copy, memory_limit) as db:
            create_raw_tables(db)
            copy_raw_tables(scratch, db, scrub=True)


def copy_raw_tables(database: Path, db: Connection, *, scrub: bool = False) -> None:
    """Into a new file, since the bytes of a row that is changed or dropped in place stay on disk."""
    import pyarrow as pa

    db.execute(f"attach {literal(str(database))} as earlier (read_only)")
    tables = db.sql("""
        select table_name, bool_or(data_type like 'VARCHAR%')
        from duckdb_columns() semi join (from duckdb_tables() where database_name = current_database())
            using (schema_name, table_name)
        where database_name = 'earlier' and schema_name = 'raw'
        group by table_name
    """).fetchall()
    for table, has_text in tables:
        if scrub and has_text:
            with db.cursor() as reader:
                for batch in reader.table(f"earlier.raw.{table}").to_arrow_reader(_ROWS_PER_BATCH):
                    insert(db, table, pa.table(batch))
        else:
            db.execute(f"insert into raw.{table} by name from earlier.raw.{table}")
    db.execute("detach earlier")
