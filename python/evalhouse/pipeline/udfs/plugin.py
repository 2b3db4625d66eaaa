"""The dbt-duckdb plugin: registers the UDFs, and makes sure that the raw tables and the database `work` exist."""

import os
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import list_type
from duckdb.sqltypes import BIGINT, BOOLEAN, DOUBLE, VARCHAR

from evalhouse.pipeline.udfs import hypergeometric, majority
from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection, create_raw_tables


class Plugin(BasePlugin):
    # Set in a build's worker, for models that run on Spark.
    handover: Any = None

    def configure_connection(self, conn: Connection) -> None:
        # Not in the profile, where any change makes dbt parse the whole project again.
        if memory_limit := os.environ.get("EVALHOUSE_MEMORY_LIMIT"):
            conn.execute(f"set memory_limit = {literal(memory_limit)}")
        conn.execute(f"attach if not exists {literal(os.environ.get('EVALHOUSE_WORK', 'target/work.duckdb'))} as work")
        create_raw_tables(conn)
        if os.environ.get("EVALHOUSE_EXCHANGE"):
            cursor = conn.cursor()
            conn.create_function(
                "udf_run_on_spark",
                lambda model: not self.handover.run(cursor, model),
                [VARCHAR],
                BOOLEAN,
                side_effects=True,
            )
        conn.create_function("udf_pass_at_k", hypergeometric.pass_at_k, [BIGINT] * 3, DOUBLE)
        conn.create_function("udf_pass_all_k", hypergeometric.pass_all_k, [BIGINT] * 3, DOUBLE)
        counts = list_type(BIGINT)
        conn.create_function(
            "udf_majority_at", majority.majority_at, [counts, counts, BIGINT, counts], list_type(DOUBLE)
        )
