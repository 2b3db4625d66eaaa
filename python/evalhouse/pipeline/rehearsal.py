"""The names that a build would give some results, by running its own models on a scratch database."""

import tempfile
from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from evalhouse.ingest.digests import Digests
from evalhouse.ingest.sources import Found
from evalhouse.pipeline.dbt_client import Dbt, require_success
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.transform import UNBATCHED, start_empty
from evalhouse.progress import silent
from evalhouse.settings.config import Config
from evalhouse.store.layout import DATABASE, Layout
from evalhouse.store.ledger import FileEntry, Ledger, insert, insert_rows
from evalhouse.store.migrations import copy_build, copy_raw_tables
from evalhouse.store.query import as_dicts
from evalhouse.store.question_folders import show_question_folders
from evalhouse.store.schema import Connection, landed_tables, open_for_writing, write_pairs

_NAMES = "named.run, named.config, named.seed, named.step, named.benchmark, named.protocol, named.grader"
# Each part with the one that names it: itself, or the only one that offers what it seeks.
_AS_READ = f"""
    with pairs as (
        select part_id, part_id as naming_id from raw.parts where not is_identity_guessed
        union all
        select seeker.part_id, offer.part_id
        from raw.parts as seeker join (select part_id, unnest(offers) as key from raw.parts) as offer on seeks = key
    )
    select part.load_id, part.part_id, {_NAMES}
    from pairs join raw.parts as part using (part_id) join raw.parts as named on naming_id = named.part_id
    order by all
"""
# Whether no part could change another's name, or have its own changed.
_ARE_APART = """
    select count(*) = count(distinct (run, step, benchmark, grader))
        and count(distinct run) = count(distinct seeded_run)
        and count(distinct run) = count(distinct (run, config))
        and count(distinct named_within) <= 1
        and count(unchecked_limit) = 0
        and not exists (from raw.planned_runs)
    from raw.parts where not is_identity_guessed
"""


def names_as_built(
    db: Connection, layout: Layout, ledger: Ledger, config: Config, loads: Mapping[int, Found]
) -> list[dict[str, Any]]:
    """The load_id and identity of each evaluation in the raw tables of `db`, beside those that the warehouse holds."""
    [(n_parts,)] = db.sql("select count(*) from raw.parts").fetchall()
    paths = [path for (path,) in db.sql("select path from raw.loads").fetchall()]
    has_others = any(ledger.files[path].load_id is not None for path in ledger.files.keys() - set(paths))
    rows = as_dicts(db.sql(_AS_READ))
    is_paired = n_parts == len(rows) == len({row.pop("part_id") for row in rows})
    # dbt takes seconds to start, so it is left out where it would change nothing.
    if not n_parts or (is_paired and not has_others and db.sql(_ARE_APART).fetchall()[0][0]):
        return rows
    with tempfile.TemporaryDirectory() as folder:
        scratch = Layout(Path(folder))
        scratch.draft.mkdir(parents=True)
        database, project = scratch.draft / DATABASE, Project.find(None, "duckdb")
        with closing(Dbt(scratch, project, None, **UNBATCHED, EVALHOUSE_MEMORY_LIMIT=config.memory_limit)) as dbt:
            earlier = Path(folder, "earlier.duckdb")
            is_current = has_others and project.has_our_models_of(ledger.meta)
            if has_others:
                copy_build(layout.published_database(), database if is_current else earlier, config.memory_limit)
            if not is_current:
                start_empty(dbt, scratch, project, silent)
            with open_for_writing(database, config.memory_limit) as copy:
                if earlier.exists():
                    copy_raw_tables(earlier, copy)
                _land(db, copy, ledger, paths)
                show_question_folders(copy, layout)
                digests = Digests(scratch.work / "digests.json")
                entries = (
                    FileEntry(
                        found.path, found.source, digests.of(found.path), "", None, "loaded", None, load_id=load_id
                    )
                    for load_id, found in loads.items()
                )
                insert_rows(copy, "files", list(map(asdict, entries)))
            require_success(dbt.build("--selector", "dry_run"))
            dbt.release()
        with open_for_writing(database, config.memory_limit) as copy:
            return as_dicts(copy.sql("from report.dry_run_names order by all"))


def _land(db: Connection, copy: Connection, ledger: Ledger, paths: list[str]) -> None:
    """Put the rows of `db` in the place of those that the copy holds of the same files."""
    write_pairs(copy, "settings", ledger.settings)
    kept = [ledger.files[path].load_id for path in ledger.files.keys() - set(paths)]
    for table in landed_tables(db):
        query = f"delete from raw.{table} where load_id not in (select unnest($1::integer[]))"
        copy.execute(query, [[load_id for load_id in kept if load_id is not None]])
        if (rows := db.table(f"raw.{table}").to_arrow_table()).num_rows:
            insert(copy, table, rows)
