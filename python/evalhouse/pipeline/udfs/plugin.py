"""The dbt-duckdb plugin: registers the UDFs, and makes sure that the raw tables exist."""

import os

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import list_type
from duckdb.sqltypes import BIGINT, DOUBLE

from evalhouse.pipeline.udfs import hypergeometric, majority
from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection, create_raw_tables


class Plugin(BasePlugin):
    def configure_connection(self, conn: Connection) -> None:
        # Not in the profile, where any change makes dbt parse the whole project again.
        if memory_limit := os.environ.get("EVALHOUSE_MEMORY_LIMIT"):
            conn.execute(f"set memory_limit = {literal(memory_limit)}")
        create_raw_tables(conn)
        conn.create_function("udf_pass_at_k", hypergeometric.pass_at_k, [BIGINT] * 3, DOUBLE)
        conn.create_function("udf_pass_all_k", hypergeometric.pass_all_k, [BIGINT] * 3, DOUBLE)
        counts = list_type(BIGINT)
        conn.create_function(
            "udf_majority_at", majority.majority_at, [counts, counts, BIGINT, counts], list_type(DOUBLE)
        )
