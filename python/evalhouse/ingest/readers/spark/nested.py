"""nl_tower's `per_q` lists, read by Spark."""

import pyarrow as pa
from pyarrow.types import is_signed_integer

from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.spark.reading import ROW, FileOnSpark, is_plain_text


def can_read_lists(file: SourceFile, load: Load) -> bool:
    if load.cluster is None or not file.path.name.lower().endswith(".parquet") or "per_q" not in file.keys:
        return False
    parquet = file.parquet()
    item = getattr(parquet.schema_arrow.field("per_q").type, "value_type", None)
    kinds = {field.name: field.type for field in item} if isinstance(item, pa.StructType) else {}
    if not kinds.keys() >= {"qid", "n", "correct"}:
        return False
    groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
    n_rows = sum(max(group.column(i).num_values for i in range(group.num_columns)) for group in groups)
    return bool(
        n_rows >= load.cluster.min_rows
        and (is_plain_text(kinds["qid"]) or is_signed_integer(kinds["qid"]))
        and all(is_signed_integer(kinds[name]) for name in ("n", "correct"))
    )


def read_lists(file: SourceFile, load: Load, part_ids: list[int]) -> None:
    """`part_ids` has one for each row of the file."""
    assert load.cluster is not None
    spark = FileOnSpark(load.cluster, file, load)
    parts = spark.share(pa.table({ROW: range(1, len(part_ids) + 1), "part_id": part_ids}))
    spark.land(f"""
        select /*+ broadcast(parts) */ parts.part_id, pos, item.qid, null, item.n, item.correct
        from {spark.rows} as given join {parts} as parts using ({ROW})
        lateral view posexplode(given.per_q) items as pos, item
    """)
