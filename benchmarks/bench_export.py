"""An export to PostgreSQL, beside bare ADBC. It starts its own server."""

import os
import sys
from pathlib import Path

import adbc_driver_postgresql.dbapi as adbc

from benchmarks.harness import Bench, timed
from evalhouse import connect, export

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from postgres import PASSWORD, find_server, running_server


def run(bench: Bench) -> None:
    if not find_server():
        print("| Export: skipped, as PostgreSQL's server is not installed | | | | | |")
        return
    os.environ["PGPASSWORD"] = PASSWORD
    with running_server() as url, connect(bench.card_warehouse) as db:
        counts: dict[str, int] = {}
        first = timed(lambda: counts.update(export(url, bench.card_warehouse)), repeats=1)
        again = timed(lambda: export(url, bench.card_warehouse), repeats=3)

        def copy() -> None:
            with adbc.connect(url) as pg, pg.cursor() as cursor:
                for table in counts:
                    cursor.adbc_ingest(table.replace(".", "_"), db.table(table).to_arrow_table(), mode="replace")
                pg.commit()

        bare = timed(copy, repeats=3)
    peer = "bare ADBC, with no indexes or staging"
    bench.costs(f"First export to PostgreSQL, {sum(counts.values()):,} rows", first, peer, bare)
    bench.costs("A later export, which refills the tables", again, peer, bare)
