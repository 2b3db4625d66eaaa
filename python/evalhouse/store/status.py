"""The state of a warehouse, for people and for monitoring."""

import time
from dataclasses import dataclass
from datetime import UTC
from typing import Any

from evalhouse.store.hold import Hold
from evalhouse.store.last_attempt import last_attempt
from evalhouse.store.layout import DATA_DOCS, DATABASE, Layout, StrPath
from evalhouse.store.ledger import build_history
from evalhouse.store.query import as_dicts, connect
from evalhouse.store.schema import Connection, read_meta

_SHOWN_REJECTIONS = 20
_ICL_CHECKPOINTS = " union ".join(
    f"select arm, size, tokens from marts.icl_{name}" for name in ("cells", "mcurves", "tasks", "headline")
)
# A message for each of the first few kinds of rejection, and how many are of that kind.
KINDS_OF_REJECTION = f"""
    select concat(
        message,
        if(n > 1, format(' Like it: {{:,}} more', n - 1), ''),
        if(n_files > 1, format(', of {{:,}} files in all', n_files), ''),
        if(n > 1, '.', '')
    ), n
    from (
        select min(message) as message, count(*) as n, count(distinct source_file) as n_files
        from audit.rejections group by rule, remedy
    )
    order by message limit {_SHOWN_REJECTIONS}
"""


@dataclass(frozen=True)
class Status:
    database: str
    data_docs: str
    is_simulated: bool
    # A row of audit.builds.
    last_build: dict[str, Any]
    seconds_since_build: int
    # When a build was last tried, its outcome and its messages. Its age shows whether a schedule still runs.
    last_attempt: dict[str, Any] | None
    # Whether a rollback holds anything back.
    is_held: bool
    # Builds on disk that are no part of this warehouse's history. No build deletes them.
    stray_builds: list[str]
    n_runs: int
    n_evaluations: int
    n_icl_checkpoints: int
    n_runs_with_curves: int
    # How many files have each status.
    files: dict[str, int]
    sources: list[dict[str, Any]]
    n_rejections: int
    # One message for each of the first few kinds, with how many others are like it.
    rejections: list[str]
    # How many rejections those stand for.
    n_rejections_shown: int
    # For each rule: how many findings, and one of them.
    findings: list[dict[str, Any]]


def count_runs_with_curves(db: Connection) -> int:
    """A warehouse of an earlier release has no table of them."""
    if not db.sql("from duckdb_tables() where (schema_name, table_name) = ('marts', 'training_curves')").fetchall():
        return 0
    return len(db.sql("select distinct run from marts.training_curves").fetchall())


def status(warehouse: StrPath | None = None) -> Status:
    layout = Layout.at(warehouse)
    # Listed first, so that a build that is published meanwhile is not taken for a stray one.
    on_disk = set(layout.build_ids())
    with connect(layout.root) as db:
        folder, hold = layout.published_folder(), Hold.read(layout.root)
        [(n_runs, n_evaluations, n_rejections)] = db.sql(
            "select count(distinct run), count(*), (select count(*) from audit.rejections) from marts.evaluations"
        ).fetchall()
        kinds = db.sql(KINDS_OF_REJECTION).fetchall()
        [last_build], meta = as_dicts(db.sql("from raw.builds order by rowid desc limit 1")), read_meta(db)
        return Status(
            database=str(folder / DATABASE),
            data_docs=str(folder / DATA_DOCS / "index.html"),
            is_simulated=bool(meta.get("simulated_source")),
            last_build=last_build,
            seconds_since_build=round(time.time() - last_build["started_at"].replace(tzinfo=UTC).timestamp()),
            last_attempt=last_attempt(layout),
            is_held=hold.is_holding,
            stray_builds=[
                str(layout.builds / name) for name in sorted(on_disk.difference(build_history(db), hold.builds))
            ],
            n_runs=n_runs,
            n_evaluations=n_evaluations,
            n_icl_checkpoints=len(db.sql(_ICL_CHECKPOINTS).fetchall()),
            n_runs_with_curves=count_runs_with_curves(db),
            files=dict(db.sql("select status, count(*) from audit.files group by all order by all").fetchall()),
            sources=as_dicts(
                db.sql("""select source, options::varchar as options, count(path) as n_files,
                    count(*) filter (is_missing) as n_missing,
                    (select value::map(varchar, varchar) from raw.meta where key = 'revisions')[source] as revision
                from raw.sources left join raw.files using (source) group by all order by source""")
            ),
            n_rejections=n_rejections,
            rejections=[message for message, _ in kinds],
            n_rejections_shown=sum(n for _, n in kinds),
            findings=as_dicts(
                db.sql("""select rule, count(*) as count,
                    min(concat_ws(': ', coalesce(run, config), message)) as example
                from audit.findings group by rule order by rule""")
            ),
        )
