"""Takes results from a running program: reads them as a file would be read, and leaves the rows in the inbox."""

import io
import os
import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from evalhouse.errors import BadFileError, EvalhouseError, NotAResultError, UsageError
from evalhouse.files import replacing
from evalhouse.ingest import inbox
from evalhouse.ingest.readers.formats import read_file
from evalhouse.ingest.readers.landing import Batches, Load, landed_schemas
from evalhouse.ingest.readers.logged import write_logged
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.rows_as_file import Rows, as_file, plain
from evalhouse.scrubbing import scrub_rows, scrub_text
from evalhouse.settings.config import SourceOptions
from evalhouse.store.layout import INBOX, MARKER, Layout, StrPath
from evalhouse.store.schema import create_raw_tables

_NAMES = ("run", "step", "benchmark")
# Where torchrun, Slurm and Open MPI give a process's rank.
_RANK_VARIABLES = ("RANK", "SLURM_PROCID", "OMPI_COMM_WORLD_RANK")
_AS_KEYWORDS = " From Python, --set NAME=VALUE is a keyword of `log`, and --column ROLE=NAME is column={ROLE: NAME}."


def log(
    rows: Rows, warehouse: StrPath | None = None, *, column: Mapping[str, str] | None = None, **identity: object
) -> Path:
    """Hand results to the warehouse's next build. Returns the file that holds them until then.

    `rows` is a list of dicts, one dict, or a table, in any shape that a file may have. The other keywords say what
    the rows do not, as `--set` does: `run`, `step`, `benchmark`, `seed`, or any label. Any number of processes may
    call it at once. Raises UsageError if the rows can't be read.
    """
    return log_rows(rows, Layout.at(warehouse), identity, column)


def log_rows(rows: Rows, layout: Layout, identity: Mapping[str, object], column: Mapping[str, str] | None) -> Path:
    now = datetime.now(UTC).replace(tzinfo=None)
    stamp = f"{now:%Y%m%dT%H%M%S}-{secrets.token_hex(6)}"
    fields = {name: plain(value) for name, value in identity.items() if value is not None}
    kind, content = as_file(rows, {name: fields[name] for name in _NAMES if name in fields})
    options = SourceOptions.of(fields, None, column)
    batches = _read(
        SourceFile(Path(INBOX, f"{stamp}.{kind}"), Path(INBOX), options, opener=partial(io.BytesIO, content))
    )
    if curves := [(table, batch) for table, batch in batches if table == "curve_points"]:
        # A file's name would make a benchmark of the accuracy beside a loss.
        batches = curves
    names = {name: _distinct(batches, name) for name in _NAMES}
    _refuse_unplaced(batches, [name for name, values in names.items() if any(stamp in str(v) for v in values)])
    path = layout.inbox / inbox.file_name((min(values) if len(values) == 1 else "" for values in names.values()), stamp)
    try:
        layout.inbox.mkdir(parents=True, exist_ok=True)
        if not (layout.inbox / MARKER).exists():
            (layout.inbox / MARKER).touch()
        with replacing(path) as partial_file:
            write_logged(partial_file, [(table, _dated(table, batch, now)) for table, batch in batches])
    except OSError as error:
        raise EvalhouseError(f"Can't write to {layout.inbox}, so nothing was logged. {error}") from error
    return path


@cache
def _schemas() -> dict[str, pa.Schema]:
    with duckdb.connect(config={"threads": 1}) as db:
        create_raw_tables(db)
        return landed_schemas(db)


class _Collector:
    def __init__(self) -> None:
        self.next_part_id, self.schemas = 0, _schemas()
        self.batches: Batches = []

    def add(self, table: str, batch: pa.Table) -> None:
        # The build that reads the inbox records the load.
        if batch.num_rows and table != "loads":
            self.batches.append((table, scrub_rows(table, batch)))


def _read(file: SourceFile) -> Batches:
    collector = _Collector()
    try:
        if not file.n_bytes:
            raise NotAResultError("there are none")
        read_file(file, Load(collector, 0, file))
    except NotAResultError as reason:
        message = f"The rows hold no results: {reason}."
    except BadFileError as bad:
        message = f"The rows can't be read: {bad}." + f" {bad.remedy}" * (bad.remedy != BadFileError.remedy)
    else:
        return collector.batches
    raise UsageError(scrub_text(message) + _AS_KEYWORDS * (" --" in message))


def _distinct(batches: Batches, name: str) -> set[Any]:
    columns = (batch[name] for _, batch in batches if name in batch.column_names)
    return {value for values in columns for value in pc.unique(values).to_pylist()} - {None}


def _refuse_unplaced(batches: Batches, unnamed: list[str]) -> None:
    """A file's path would say which results these are, and which shard."""
    if unnamed:
        raise UsageError(
            f"Name the {' and the '.join(unnamed)} of these rows, as in {unnamed[0]}='NAME' or in a column."
        )
    is_later_rank = any(os.environ.get(name, "0") not in ("", "0", "-1") for name in _RANK_VARIABLES)
    if is_later_rank and False in _distinct(batches, "has_ids"):
        raise UsageError("Give each row its `question`. Without ids, one rank's rows would replace another's.")


def _dated(table: str, batch: pa.Table, moment: datetime) -> pa.Table:
    """Of two calls that give the same result, the later one counts, whatever dates the rows hold."""
    if "recorded_at" not in _schemas()[table].names:
        return batch
    others = [name for name in batch.column_names if name != "recorded_at"]
    return batch.select(others).append_column("recorded_at", pa.repeat(moment, batch.num_rows))
