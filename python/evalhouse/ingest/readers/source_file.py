"""One file as the readers see it: its bytes, its text and its JSON, each worked out at most once."""

import codecs
import gzip
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any, cast

import charset_normalizer
import pyarrow.parquet as pq

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.ingest.readers import limits, partial_json
from evalhouse.ingest.readers.kinds import kind_of, stem_of
from evalhouse.ingest.readers.partial_json import Loads
from evalhouse.settings.config import SourceOptions
from evalhouse.settings.declaration import Declaration
from evalhouse.settings.roles import ALIASES
from evalhouse.store.layout import INBOX

_ENCODING_SAMPLE_BYTES = 2**20
_BUFFER_BYTES = 2**20
RESULT_WORDS = (*ALIASES["question"], *ALIASES["correct"], "results", "eval", "metric", "per_q", "step", "pass@1")
_RESULT_KEY = re.compile(rf"""["']({"|".join(RESULT_WORDS)})["']\s*:""".encode(), re.IGNORECASE)


@dataclass
class SourceFile:
    path: Path
    # The folder of the source that holds the file. Identity comes from the path below it.
    root: Path
    options: SourceOptions
    # The user's own, from evalhouse.yml.
    formats: Sequence[Declaration] = ()
    # The name of the format that claimed it. Its reader may go on to give a more exact one.
    claimant: str = ""
    # The paths at which its reader has looked for other files.
    companions: list[str] = field(default_factory=list)
    # What that format parsed in order to recognise it, where its reader needs the same.
    parsed_by_claimant: Any = None
    # Gives the bytes, where `path` is only a name for them.
    opener: Callable[[], IO[bytes]] | None = None

    @cached_property
    def kind(self) -> str | None:
        """`csv`, `json`, `jsonl`, `parquet`... The JSON kinds go by content, as writers mix them up."""
        kind = kind_of(self.path.name)
        if kind not in ("json", "jsonl"):
            return kind
        lines = (line.strip() for line in self._lines() if not line.isspace())
        first = next(lines, b"")
        if len(first) > limits.MAX_LINE_BYTES:
            return kind
        is_record = first.startswith(b"{") and first.endswith(b"}")
        return "jsonl" if is_record and (kind == "jsonl" or next(lines, None)) else "json"

    @cached_property
    def stem(self) -> str:
        return stem_of(self.path.name)

    @property
    def _is_gzipped(self) -> bool:
        return self.path.name.lower().endswith(".gz")

    @property
    def is_logged(self) -> bool:
        return self.root == Path(INBOX)

    @property
    def n_bytes(self) -> int:
        return self.opener().seek(0, io.SEEK_END) if self.opener else self.path.stat().st_size

    def open_bytes(self) -> IO[bytes]:
        if self.opener:
            return self.opener()
        if self._is_gzipped:
            return cast(IO[bytes], gzip.open(self.path))
        return self.path.open("rb", buffering=_BUFFER_BYTES)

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

    def unpacked(self) -> bytes:
        """The whole file. Its size is checked before any of it is held."""
        with self.open_bytes() as stream:
            stream.seek(limits.MAX_DOCUMENT_BYTES)
            if stream.read(1):
                raise limits.past_limit("bytes once unpacked", limits.MAX_DOCUMENT_BYTES, "more")
            stream.seek(0)
            return stream.read()

    @cached_property
    def content(self) -> bytes:
        """The whole file, in UTF-8."""
        content = self.unpacked()
        if self.encoding == "utf-8-sig":
            return content.removeprefix(codecs.BOM_UTF8)
        return content.decode(self.encoding).encode()

    @cached_property
    def document(self) -> Any:
        """The content of a `json` file; None for any other kind."""
        return self.parsed(json.loads) if self.kind == "json" else None

    @cached_property
    def outline(self) -> Any:
        """The top level of a `json` file, with its members unparsed; None for any other kind."""
        return self.parsed(partial_json.outline) if self.kind == "json" else None

    def parsed(self, loads: Loads) -> Any:
        """The content of a `json` file, as `loads` makes it of the bytes."""
        return self._parse(self.content, loads)

    def records(self, loads: Loads = json.loads) -> Iterator[tuple[int, dict[str, Any]]]:
        """The objects of a `jsonl` file, one at a time, each with its line number. `loads` is given bytes."""
        for number, line in enumerate(self._lines(), 1):
            if len(line) > limits.MAX_LINE_BYTES:
                raise limits.past_limit("bytes in a line", limits.MAX_LINE_BYTES, "more", f"line {number}")
            if number > limits.MAX_ROWS:
                raise limits.past_limit("lines", limits.MAX_ROWS, "more")
            if line.isspace():
                continue
            record = self._parse(line, loads, number)
            if not isinstance(record, dict):
                raise BadFileError("a JSON object", "another kind of value", location=f"line {number}")
            yield number, record

    @cached_property
    def keys(self) -> frozenset[str]:
        """Top-level names, to recognise a format by: columns, or the keys of the first object."""
        if self.kind == "parquet":
            with self.open_bytes() as stream:
                return frozenset(pq.read_schema(stream).names)
        if self.kind not in ("json", "jsonl"):
            return frozenset()
        first = next(self.records(partial_json.outline))[1] if self.kind == "jsonl" else self.outline
        if isinstance(first, list) and first and partial_json.opening(first[0]) == "{":
            first = partial_json.outline(first[0])
        return frozenset(first) if isinstance(first, dict) else frozenset()

    def parquet(self) -> pq.ParquetFile:
        # So that a look at the first rows of a column does not read all of it.
        source = self.open_bytes() if self._is_gzipped or self.opener else self.path
        parquet = pq.ParquetFile(source, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        if parquet.metadata.num_rows > limits.MAX_ROWS:
            raise limits.past_limit("rows", limits.MAX_ROWS, f"{parquet.metadata.num_rows:,}")
        return parquet

    def _lines(self) -> Iterator[bytes]:
        """Lines in UTF-8. One that is past the limit is cut just after it."""
        if self.encoding != "utf-8-sig":
            with self.open_text() as text:
                yield from map(str.encode, iter(partial(text.readline, limits.MAX_LINE_BYTES + 1), ""))
            return
        with self.open_bytes() as stream:
            if stream.read(3) != codecs.BOM_UTF8:
                stream.seek(0)
            yield from iter(partial(stream.readline, limits.MAX_LINE_BYTES + 1), b"")

    @staticmethod
    def _parse(data: bytes, loads: Loads, line: int | None = None) -> Any:
        try:
            return loads(data)
        except json.JSONDecodeError as error:
            problem = f"{error.msg.removesuffix(' at').removesuffix(' starting')} at column {error.colno}"
            is_cut = error.msg.startswith("Unterminated") or len(error.doc[error.pos :].rstrip("\0 \r\n")) < 6
            if (line or 1) == 1 and not is_cut and not _RESULT_KEY.search(data, 0, 2**16):
                raise NotAResultError(f"looked for JSON with results, found {problem} of line {error.lineno}") from None
            raise BadFileError(
                "valid JSON",
                problem,
                location=f"line {line or error.lineno}",
                remedy="If the file was cut off or is still being written, write it again or let it finish.",
            ) from None
