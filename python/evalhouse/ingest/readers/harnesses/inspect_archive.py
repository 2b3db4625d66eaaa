"""Inspect's `.eval` file: a zip archive of a header and one JSON member for each sample."""

import struct
import zipfile
import zlib
from typing import IO

import pyarrow as pa

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.ingest.readers import limits

# Python's zipfile knows this method, but stops at the first of a member's frames.
_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")


class Archive:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        if (magic := stream.read(2)) and magic != b"PK":
            raise NotAResultError("looked for an Inspect log, which is a zip archive")
        self._zip = zipfile.ZipFile(stream)
        self._codec = pa.Codec("zstd")
        # A name repeats when a sample was written again, and the last one holds.
        self.members = {member.filename: member for member in self._zip.infolist()}

    def read(self, name: str) -> bytes:
        member = self.members[name]
        if member.file_size > limits.MAX_DOCUMENT_BYTES:
            raise limits.past_limit("bytes once unpacked", limits.MAX_DOCUMENT_BYTES, f"{member.file_size:,}", name)
        if member.compress_type != _ZSTANDARD:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        self._stream.seek(member.header_offset)
        self._stream.seek(sum(_LOCAL_HEADER.unpack(self._stream.read(_LOCAL_HEADER.size))), 1)
        packed = self._stream.read(member.compress_size)
        content: bytes = self._codec.decompress(packed, member.file_size, asbytes=True)
        if zlib.crc32(content) != member.CRC:
            raise BadFileError("a member that matches its checksum", "a damaged one", location=name)
        return content
