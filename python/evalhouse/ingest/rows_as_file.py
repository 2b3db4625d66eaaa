"""The file that would hold some rows of a running program, in memory, so that the readers can take them."""

import io
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, Protocol, runtime_checkable

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from evalhouse.errors import UsageError
from evalhouse.ingest.readers.home_made.summaries import summary_of
from evalhouse.ingest.readers.partial_json import opening, outline
from evalhouse.scrubbing import scrub_text


@runtime_checkable
class ArrowTable(Protocol):
    """A table of pandas, Polars, Arrow or DuckDB."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Rows = ArrowTable | Mapping[str, Any] | Iterable[Mapping[str, Any]]


def as_file(rows: Rows, named: Mapping[str, object]) -> tuple[str, bytes]:
    """Its kind and its bytes. A lone record such as `{"loss": 1.2}` is a result only with the `named` columns."""
    try:
        if isinstance(rows, ArrowTable):
            pq.write_table(pa.table(rows), stream := io.BytesIO(), compression="none", write_statistics=False)
            return "parquet", stream.getvalue()
        if isinstance(rows, str | bytes | os.PathLike):
            raise TypeError("To read a file, name it in `build`")
        if isinstance(rows, Mapping) and not _is_one_row(rows):
            return "json", _as_json(rows)
        records: list[Any] = [rows] if isinstance(rows, Mapping) else list(rows)
        if len(records) == 1 and isinstance(records[0], Mapping):
            records = [{**named, **records[0]}]
        return "jsonl", b"\n".join(map(_as_json, records))
    except (TypeError, ValueError, RecursionError, pa.ArrowException) as error:
        raise UsageError(scrub_text(f"Expected a list of dicts, or a table. {error}.")) from None


def plain(value: Any) -> object:
    """An array, a tensor or one of their numbers as Python's own. Anything else is left as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def _is_one_row(record: Mapping[str, Any]) -> bool:
    """As against columns, results under keys, or a summary such as `{"correct": 27, "total": 30}`."""
    members = outline(_as_json(record))
    return not any(map(opening, members.values())) and summary_of(members, is_alone=True) is None


def _for_json(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return plain(value) if hasattr(value, "tolist") else str(value)


_ENCODER = msgspec.json.Encoder(enc_hook=_for_json)


def _as_json(record: object) -> bytes:
    if not isinstance(record, dict | Mapping):
        raise TypeError(f"Found a row that is of type {type(record).__name__}")
    # msgspec is many times quicker, but writes NaN as null, and refuses half of a surrogate pair.
    with suppress(UnicodeEncodeError):
        if b"null" not in (text := _ENCODER.encode(record)):
            return text
    return json.dumps(record, default=_for_json).encode()
