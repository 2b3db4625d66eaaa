"""One file as the readers see it: its bytes, its text and its JSON, each worked out at most once."""

import gzip
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any, cast

import charset_normalizer
import pyarrow.parquet as pq

from evalhouse.config import SourceOptions
from evalhouse.errors import BadFileError
from evalhouse.readers import limits
from evalhouse.readers.kinds import kind_of, stem_of

_ENCODING_SAMPLE_BYTES = 4 * 2**20


@dataclass
class SourceFile:
    path: Path
    # The folder of the source that holds the file. Identity comes from the path below it.
    root: Path
    options: SourceOptions

    @cached_property
    def kind(self) -> str | None:
        """`csv`, `json`, `jsonl`, `parquet`... The JSON kinds go by content, as writers mix them up."""
        kind = kind_of(self.path.name)
        if kind not in ("json", "jsonl"):
            return kind
        with self.open_text() as text:
            lines = (line.strip() for line in self._lines(text) if not line.isspace())
            first = next(lines, "")
            is_record = first.startswith("{") and first.endswith("}")
            return "jsonl" if is_record and (kind == "jsonl" or next(lines, None)) else "json"

    @property
    def stem(self) -> str:
        return stem_of(self.path.name)

    def open_bytes(self) -> IO[bytes]:
        if self.path.suffix.lower() == ".gz":
            return cast(IO[bytes], gzip.open(self.path))
        return self.path.open("rb")

    @cached_property
    def encoding(self) -> str:
        with self.open_bytes() as stream:
            sample = stream.read(_ENCODING_SAMPLE_BYTES)
        if not sample.strip():
            raise BadFileError("results", "an empty file", remedy="Let its writer finish, or delete it.")
        if len(sample) == _ENCODING_SAMPLE_BYTES:
            # End on a whole character, in any of the encodings.
            sample = sample.rstrip(bytes(range(128, 256)))
            sample += b"\0" * (len(sample) % 2)
        match = charset_normalizer.from_bytes(
            sample,
            cp_isolation=["ascii", "utf_8", "utf_16", "cp1252"],
            threshold=1e9,
            preemptive_behaviour=False,
            language_threshold=2,
        )
        readable = {name for guess in match for name in guess.could_be_from_charset}
        if readable & {"ascii", "utf_8"}:
            return "utf-8-sig"
        if not readable:
            raise BadFileError("text in UTF-8, UTF-16 or Windows-1252", "other bytes")
        return "utf-16" if "utf_16" in readable else "cp1252"

    def open_text(self) -> IO[str]:
        return io.TextIOWrapper(self.open_bytes(), self.encoding)

    def text(self) -> str:
        with self.open_text() as stream:
            chunks, size = [], 0
            while chunk := stream.read(2**24):
                chunks.append(chunk)
                size += len(chunk)
                if size > limits.MAX_DOCUMENT_BYTES:
                    raise limits.past_limit("bytes once unpacked", limits.MAX_DOCUMENT_BYTES, "more")
        return "".join(chunks)

    @cached_property
    def document(self) -> Any:
        """The content of a `json` file; None for any other kind."""
        return parse_json(self.text(), json.loads) if self.kind == "json" else None

    def records(self, loads: Callable[[str], Any] = json.loads) -> Iterator[tuple[int, dict[str, Any]]]:
        """The objects of a `jsonl` file, one at a time, each with its line number."""
        with self.open_text() as text:
            for number, line in enumerate(self._lines(text), 1):
                if line.isspace():
                    continue
                record = parse_json(line, loads, number)
                if not isinstance(record, dict):
                    raise BadFileError("a JSON object", line[:40].strip(), location=f"line {number}")
                yield number, record

    @cached_property
    def keys(self) -> frozenset[str]:
        """Top-level names, to recognise a format by: columns, or the keys of the first object."""
        if self.kind == "parquet":
            return frozenset(self.parquet().schema_arrow.names)
        first = next(self.records())[1] if self.kind == "jsonl" else self.document
        if isinstance(first, list) and first:
            first = first[0]
        return frozenset(first) if isinstance(first, dict) else frozenset()

    def parquet(self) -> pq.ParquetFile:
        return pq.ParquetFile(self.open_bytes() if self.path.suffix.lower() == ".gz" else self.path)

    @staticmethod
    def _lines(text: IO[str]) -> Iterator[str]:
        while line := text.readline(limits.MAX_LINE_CHARACTERS + 1):
            if len(line) > limits.MAX_LINE_CHARACTERS:
                raise limits.past_limit("characters in a line", limits.MAX_LINE_CHARACTERS, "more")
            yield line


def parse_json(text: str, loads: Callable[[str], Any], line: int | None = None) -> Any:
    try:
        return loads(text)
    except json.JSONDecodeError as error:
        raise BadFileError(
            "valid JSON",
            f"{error.msg.removesuffix(' at').removesuffix(' starting')} at column {error.colno}",
            location=f"line {line or error.lineno}",
            remedy="If the file was cut off or is still being written, write it again or let it finish.",
        ) from None
