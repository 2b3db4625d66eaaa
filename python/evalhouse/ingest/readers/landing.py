"""Carries rows from the readers into the raw tables, in bulk."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from types import NoneType
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from evalhouse.ingest.readers import cells, limits
from evalhouse.ingest.readers.identity import Identifier
from evalhouse.ingest.readers.settings import Setting
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.store.ledger import insert
from evalhouse.store.schema import Connection, id_shifts, landed_tables

_FLUSH_BYTES = 48 * 2**20
# What an array costs beyond its buffers, which is most of the cost of a small file.
_BYTES_PER_ARRAY = 2_000
_ROWS_PER_BATCH = 50_000
_MANY = (list, tuple, np.ndarray, pa.Array, pa.ChunkedArray)

# Rows, each with the name of its raw table.
Batches = list[tuple[str, pa.Table]]
_Buffer = dict[tuple[str, tuple[str, ...]], list[pa.Table]]


class Cluster(Protocol):
    """What the readers need of the Spark engine."""

    min_rows: int

    def sql(self, statement: str) -> list[list[Any]]: ...
    def write(self, query: str, folder: Path) -> None: ...
    def scratch(self) -> Path: ...
    def new_question_folder(self) -> Path: ...


class Destination(Protocol):
    """Where a load's rows go."""

    next_part_id: int
    schemas: dict[str, pa.Schema]

    def add(self, table: str, batch: pa.Table) -> None: ...


def landed_schemas(db: Connection) -> dict[str, pa.Schema]:
    return {name: db.sql(f"from raw.{name} limit 0").to_arrow_table().schema for name in landed_tables(db)}


class Landing:
    """Buffers the rows of many files, so that a small file costs no statement of its own."""

    def __init__(self, db: Connection, next_part_id: int) -> None:
        self._db = db
        self.next_part_id = next_part_id
        self.schemas = landed_schemas(db)
        self.changed: set[str] = set()
        self._batches: _Buffer = defaultdict(list)
        self._n_bytes = 0
        self._writing: Future[None] | None = None

    def add(self, table: str, batch: pa.Table) -> None:
        if batch.num_rows:
            self._batches[table, tuple(batch.schema.names)].append(batch)
            self._n_bytes += batch.get_total_buffer_size() + _BYTES_PER_ARRAY * batch.num_columns
        if self._n_bytes > _FLUSH_BYTES:
            # DuckDB compresses these rows while the next are read.
            self._writing = ThreadPoolExecutor(1).submit(self._write, self._take())

    def flush(self) -> None:
        self._write(self._take())

    def _take(self) -> _Buffer:
        if self._writing:
            self._writing.result()
        batches, self._batches, self._n_bytes = self._batches, defaultdict(list), 0
        return batches

    def _write(self, waiting: _Buffer) -> None:
        for (table, _), batches in waiting.items():
            rows = pa.concat_tables(batches)
            insert(self._db, table, rows.combine_chunks() if len(batches) > 64 else rows)
            self.changed.add(table)

    def remove(self, load_ids: Sequence[int]) -> None:
        """Delete every row that these loads brought."""
        self.flush()
        for table in self.schemas if load_ids else ():
            query = f"delete from raw.{table} where load_id in (select unnest($1::integer[]))"
            if self._db.execute(query, [list(load_ids)]).fetchall()[0][0]:
                self.changed.add(table)


class Load:
    """One reading of one file. If its reader raises, every row that it added is removed."""

    def __init__(self, landing: Destination, load_id: int, file: SourceFile, cluster: Cluster | None = None) -> None:
        # With the Spark engine, where a reader may leave its question rows.
        self.cluster = cluster
        self._landing = landing
        self.load_id = load_id
        self.identifier = Identifier(file)
        # The headers of the file's columns of which nothing is kept.
        self.left_out: list[str] = []
        self._settings_keys: dict[tuple[Setting, ...], int] = {(): 0}
        self._rows: dict[tuple[str, tuple[str, ...]], list[tuple[Any, ...]]] = defaultdict(list)

    def part(self, settings: tuple[Setting, ...] | None = None, **fields: Any) -> int:
        """Add a row to raw.parts, usually `identifier.identify(...)` and more. Returns its part_id.

        `settings` is None where the file can't be expected to record them.
        """
        part_id = self._landing.next_part_id
        self._landing.next_part_id += 1
        if settings is not None:
            fields["settings_key"] = self._land_settings(settings)
        self.row("parts", **{"part_id": part_id, "record_id": part_id, **fields})
        for label, value in self.identifier.labels.items():
            self.row("run_labels", part_id=part_id, label=label, value=value)
        return part_id

    def remark(self, part_id: int, rule: str, message: str, remedy: str) -> None:
        """Raise a doubt about a part. It is a finding for as long as the part is published."""
        self.row("remarks", part_id=part_id, rule=rule, message=message, remedy=remedy)

    def _land_settings(self, settings: tuple[Setting, ...]) -> int:
        if settings not in self._settings_keys:
            # Of two settings with the same name, the later one wins.
            rows = sorted({setting.name: setting for setting in settings}.values())
            key = self._settings_keys[settings] = cells.text_hash(ascii([tuple(row) for row in rows]))
            self.rows("part_settings", ("settings_key", "label", "value", "is_optional"), [(key, *row) for row in rows])
        return self._settings_keys[settings]

    def row(self, table: str, **fields: Any) -> None:
        self.rows(table, tuple(fields), [tuple(fields.values())])

    def rows(self, table: str, names: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
        waiting = self._rows[table, names]
        waiting += rows
        if len(waiting) >= _ROWS_PER_BATCH:
            self.finish()

    def columns(self, table: str, **columns: Any) -> None:
        """Add many rows. Each column is a list or an array, or one value for all of them."""
        schema = self._landing.schemas[table]
        n_rows = max(len(values) for values in columns.values() if _is_many(values))
        arrays = {
            name: _typed(values, schema.field(name).type, n_rows)
            for name, values in {"load_id": self.load_id, **columns}.items()
            if values is not None
        }
        if table == "question_counts":
            limits.check_samples(pc.max(arrays["n"]).as_py() or 0)
            numbers = pa.array(np.arange(n_rows, dtype=np.int32))
            arrays |= {"position": numbers, "position_offset": pc.subtract(numbers, arrays["position"])}
        self._landing.add(table, pa.table(arrays))

    def adopt(self, batches: Batches) -> None:
        """Add rows that were landed elsewhere, as load 0 with parts from 0."""
        shifts = id_shifts(self.load_id, self._landing.next_part_id)
        for table, rows in batches:
            arrays = {}
            for name in rows.column_names:
                values = pc.add(rows[name], shifts[name]) if name in shifts else rows[name]
                arrays[name] = _typed(values, self._landing.schemas[table].field(name).type, rows.num_rows)
            self._landing.add(table, pa.table(arrays))
            if table == "parts":
                self._landing.next_part_id += rows.num_rows

    def finish(self) -> None:
        for (table, names), rows in self._rows.items():
            if rows:
                self.columns(table, **dict(zip(names, zip(*rows, strict=True), strict=True)))
        self._rows.clear()


def _is_many(values: object) -> bool:
    return isinstance(values, _MANY)


def _typed(values: Any, kind: pa.DataType, n_rows: int) -> pa.Array:
    if not _is_many(values):
        return pa.repeat(pa.scalar(values, kind), n_rows)
    if isinstance(values, list | tuple) and (
        not pa.types.is_integer(kind) or set(map(type, values)) <= {int, NoneType}
    ):
        return pa.array(values, kind)
    # Infer the type and then cast, which refuses 1.5 as an integer. Converting directly would make it 1.
    array = values if isinstance(values, pa.Array | pa.ChunkedArray) else pa.array(values)
    array = array if array.type == kind else array.cast(kind)
    if pa.types.is_string(kind):
        # Parquet is read unchecked, and bad UTF-8 that reached the database would fail every file in the buffer.
        array.validate(full=True)
    return array
