"""The state of a warehouse, for people and for monitoring."""

from dataclasses import dataclass
from typing import Any

from evalhouse.warehouse.layout import DATA_DOCS, DATABASE, Layout, StrPath
from evalhouse.warehouse.query import connect
from evalhouse.warehouse.schema import Connection, read_meta

_SHOWN_REJECTIONS = 20


@dataclass(frozen=True)
class Status:
    database: str
    data_docs: str
    is_simulated: bool
    # A row of audit.builds.
    last_build: dict[str, Any]
    n_runs: int
    n_evaluations: int
    # How many files have each status.
    files: dict[str, int]
    sources: list[dict[str, Any]]
    n_rejections: int
    # The messages of the first few.
    rejections: list[str]
    # For each rule: how many findings, and one of them.
    findings: list[dict[str, Any]]


def status(warehouse: StrPath | None = None) -> Status:
    layout = Layout.at(warehouse)
    with connect(layout.root) as db:
        [(n_runs, n_evaluations, n_rejections)] = db.sql(
            "select count(distinct run), count(*), (select count(*) from audit.rejections) from marts.evaluations"
        ).fetchall()
        messages = db.sql(f"select message from audit.rejections limit {_SHOWN_REJECTIONS}").fetchall()
        return Status(
            database=str(layout.current / DATABASE),
            data_docs=str(layout.current / DATA_DOCS / "index.html"),
            is_simulated=bool(read_meta(db).get("simulated_source")),
            last_build=_rows(db, "from raw.builds order by rowid desc limit 1")[0],
            n_runs=n_runs,
            n_evaluations=n_evaluations,
            files=dict(db.sql("select status, count(*) from audit.files group by all order by all").fetchall()),
            sources=_rows(
                db,
                """select source, options::varchar as options, count(path) as n_files,
                    count(*) filter (is_missing) as n_missing
                from raw.sources left join raw.files using (source) group by all order by source""",
            ),
            n_rejections=n_rejections,
            rejections=[message for (message,) in messages],
            findings=_rows(
                db,
                """select rule, count(*) as count, min(concat_ws(': ', coalesce(run, config), message)) as example
                from audit.findings group by rule order by rule""",
            ),
        )


def _rows(db: Connection, query: str) -> list[dict[str, Any]]:
    rows = db.sql(query)
    return [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]
