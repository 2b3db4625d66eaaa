"""Has Spark read the question rows of a large Parquet file, while the usual readers decide what they mean."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from evalhouse.errors import BadFileError, DbtError
from evalhouse.ingest.readers import limits
from evalhouse.ingest.readers.landing import Cluster, Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.sqltext import parquet

# Counted from 1, as the readers count.
ROW = "evalhouse_row"


def is_plain_text(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


class FileOnSpark:
    def __init__(self, cluster: Cluster, file: SourceFile, load: Load) -> None:
        self._cluster, self._load = cluster, load
        # Hadoop gives many characters of a path a meaning, so Spark gets a link with a plain name.
        link = cluster.scratch().with_suffix(".parquet")
        link.symlink_to(file.path)
        self.rows = f"(select *, _metadata.row_index + 1 as {ROW} from {parquet(link)})"

    def share(self, table: pa.Table) -> str:
        """A small table, for use in a query."""
        pq.write_table(table, path := self._cluster.scratch())
        return parquet(path)

    def fetch(self, query: str) -> pa.Table:
        self._write(query, folder := self._cluster.scratch())
        return pq.read_table(folder, partitioning=None)

    def land(self, query: str) -> None:
        """Keep the rows of a query that has the columns of raw.external_counts, in their order."""
        folder = self._cluster.new_question_folder()
        types = {"part_id": "int", "position": "int", "question": "string", "question_hash": "bigint"}
        types |= {"n": "int", "correct": "int"}
        columns = ", ".join(f"cast({name} as {kind}) as {name}" for name, kind in types.items())
        self._write(f"select {columns} from ({query}) as landed ({', '.join(types)})", folder)
        [[n, n_unplaced, is_utf8]] = self._cluster.sql(
            f"select max(n), count_if(part_id is null), bool_and(is_valid_utf8(question)) from {parquet(folder)}"
        )
        limits.check_samples(n or 0)
        if n_unplaced or is_utf8 is False:
            raise BadFileError("UTF-8 text, and an evaluation for every row", "a row without")
        self._load.row("question_folders", folder=folder.name)

    def _write(self, query: str, folder: Path) -> None:
        try:
            self._cluster.write(query, folder)
        except DbtError as error:
            # Any other failure is the cluster's, and must not be blamed on the file.
            if any(condition in str(error) for condition in ("[FAILED_READ_FILE", "[CAST_OVERFLOW")):
                raise BadFileError("a whole, well-typed Parquet file", " ".join(str(error).split())[:300]) from None
            raise
