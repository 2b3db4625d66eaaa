"""The Spark session, which lives in the dbt worker so that dbt-spark finds it."""

import os
from typing import Any

# Anything else, such as memory and credentials, comes from Spark's own spark-defaults.conf.
_SETTINGS: dict[str, Any] = {
    "spark.app.name": "evalhouse",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    # A build's views last only as long as it does, and must not land in a shared metastore.
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.ansi.enabled": "true",
    "spark.sql.variable.substitute": "false",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    # Small row groups, so that DuckDB reads little more than the evaluations that a comparison needs.
    "spark.hadoop.parquet.block.row.count.limit": "250000",
}


def start_session(master: str) -> Any:
    from pyspark.sql import SparkSession

    if master.startswith("local"):
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    return SparkSession.builder.master(master).config(map=_SETTINGS).getOrCreate()
