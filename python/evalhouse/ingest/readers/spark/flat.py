"""A flat table of counts, read by Spark.

Spark picks a few representative rows: the first of each evaluation and of each question, and those
with the least, the greatest and a blank value of every other column. The usual reader finds the same
identities and labels in them as in the whole table, and Spark joins these to the other rows.
"""

from collections.abc import Iterable
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow.types import is_signed_integer

from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.spark.reading import ROW, FileOnSpark, is_plain_text
from evalhouse.ingest.readers.table.column_roles import cast_roles
from evalhouse.ingest.readers.table.groups import is_part_of_question
from evalhouse.ingest.readers.table.loaders import load_arrow
from evalhouse.ingest.readers.table.shapes import read_all_but_counts
from evalhouse.ingest.readers.table.table import Table
from evalhouse.scrubbing import scrub_rows

_HEAD_ROWS = 10_000


def read_counts(file: SourceFile, load: Load) -> str | None:
    """Returns the format's name, or None, with nothing landed, for a file that is left to the usual reader."""
    if load.cluster is None or not file.path.name.lower().endswith(".parquet"):
        return None
    parquet = pq.ParquetFile(file.path)
    kinds = {field.name: field.type for field in parquet.schema_arrow}
    if parquet.metadata.num_rows < load.cluster.min_rows or not all(map(_is_plain, kinds.values())):
        return None
    head = _table_of(file, load, pa.table(next(parquet.iter_batches(_HEAD_ROWS))))
    roles, headers = _headers(head), head.grid.headers
    if not roles.keys() >= {"question", "n", "correct"} or roles.keys() & {"metric", "sample"}:
        return None
    if not kinds.keys() >= set(headers) or not all(is_signed_integer(kinds[roles[role]]) for role in ("n", "correct")):
        return None

    spark = FileOnSpark(load.cluster, file, load)
    given = f"(select {_names([ROW, *headers])} from {spark.rows})"
    identity = [roles[role] for role in head.identity_roles]
    question = [roles[role] for role in ("benchmark", "question", "text") if role in roles]
    question += [column.header for name, column in head.others.items() if is_part_of_question(name)]
    others = [name for name in headers if name not in (*identity, *question, roles["n"], roles["correct"])]
    picks = " union ".join(_pick(given, keys, others) for keys in (identity, question))
    picked = spark.fetch(f"select * from {given} where {ROW} in ({picks})").sort_by(ROW)
    table = _table_of(file, load, picked.drop_columns(ROW))
    if _headers(table) != roles:
        return None
    picked = picked.take(table.grid.numbers - 1)
    table.grid.numbers = picked[ROW].to_numpy()
    counts = read_all_but_counts(table)
    assert isinstance(counts, dict)
    # Spark's rows do not pass through the landing, which scrubs all others.
    counts["question"] = scrub_rows("question_counts", pa.table({"question": counts["question"]}))["question"]

    parts = spark.share(_answers(picked, identity, counts, ["part_id"]))
    questions = spark.share(_answers(picked, question, counts, ["question", "question_hash"]))
    spark.land(f"""
        select
            parts.part_id, row_number() over (partition by parts.part_id order by given.{ROW}) - 1,
            questions.question, questions.question_hash,
            given.{_names([roles["n"]])}, given.{_names([roles["correct"]])}
        from {given} as given
        left join {parts} as parts on {_matching("parts", identity)}
        left join {questions} as questions on {_matching("questions", question)}
    """)
    return "counts"


def _is_plain(kind: pa.DataType) -> bool:
    """Whether a value comes back from Spark as it was."""
    return is_signed_integer(kind) or is_plain_text(kind) or kind in (pa.bool_(), pa.float32(), pa.float64())


def _table_of(file: SourceFile, load: Load, rows: pa.Table) -> Table:
    grid = load_arrow(file, rows)
    return Table(file, load, grid, *cast_roles(grid, file.options.column))


def _headers(table: Table) -> dict[str, str]:
    return {role: column.header for role, column in table.roles.items()}


def _names(headers: Iterable[str]) -> str:
    return ", ".join(f"`{header.replace('`', '``')}`" for header in headers)


def _pick(given: str, keys: list[str], others: list[str]) -> str:
    rows = [f"min({ROW})"]
    for name in (_names([header]) for header in others):
        rows += [f"min_by({ROW}, {name})", f"max_by({ROW}, {name})", f"min({ROW}) filter (where {name} is null)"]
    groups = f"select array({', '.join(rows)}) as picks from {given} group by {_names(keys) or '()'}"
    return f"select explode(picks) from ({groups})"


def _answers(picked: pa.Table, keys: list[str], counts: dict[str, Any], wanted: list[str]) -> pa.Table:
    """What the reader made of each distinct value of the key columns."""
    columns = {f"key_{i}": picked[key] for i, key in enumerate(keys)}
    columns |= {name: pa.nulls(len(picked), pa.int64()) if counts[name] is None else counts[name] for name in wanted}
    return pa.table(columns).group_by(list(columns)).aggregate([])


def _matching(answers: str, keys: list[str]) -> str:
    return " and ".join(f"given.{_names([key])} <=> {answers}.key_{i}" for i, key in enumerate(keys)) or "true"
