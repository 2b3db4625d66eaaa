"""pass@k and its standard error for each row of an nltower table, in which every n is 64."""

import sys
from math import comb

import polars as pl

path, k = sys.argv[1], int(sys.argv[2])
chances = pl.Series([1 - comb(64 - c, k) / comb(64, k) for c in range(65)])
scores = pl.col("per_q").list.eval(pl.lit(chances).gather(pl.element().struct.field("correct")))
schema = pl.read_parquet_schema(path) | {"per_q": pl.List(pl.Struct({"correct": pl.Int64}))}
rows = (
    pl.scan_parquet(path, schema=schema, cast_options=pl.ScanCastOptions(extra_struct_fields="ignore"))
    .select("run", "step", "test", scores=scores)
    .select(
        pl.exclude("scores"),
        value=pl.col("scores").list.mean(),
        se=pl.col("scores").list.std() / pl.col("scores").list.len().sqrt(),
    )
    .collect(engine="streaming")
)
print(rows["value"].sum(), rows["se"].sum())
