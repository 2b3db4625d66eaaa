"""The file that `evalhouse.log` leaves in the inbox: a ZIP of raw rows, read and scrubbed already, as Arrow streams."""

import zipfile
from pathlib import Path

import pyarrow as pa

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers.kinds import LOGGED
from evalhouse.ingest.readers.landing import Batches, Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.store.layout import INBOX
from evalhouse.store.schema import FORMAT_VERSION

# Every other member is TABLE/NUMBER.
_VERSION = "format_version"


def write_logged(path: Path, batches: Batches) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_VERSION, str(FORMAT_VERSION))
        for number, (table, rows) in enumerate(batches):
            with pa.ipc.new_stream(stream := pa.BufferOutputStream(), rows.schema) as writer:
                writer.write_table(rows)
            archive.writestr(f"{table}/{number}", stream.getvalue().to_pybytes())


def claims(file: SourceFile) -> bool:
    return file.kind == LOGGED


def read_logged(file: SourceFile, load: Load) -> None:
    with file.open_bytes() as stream, zipfile.ZipFile(stream) as archive:
        if (version := int(archive.read(_VERSION))) != FORMAT_VERSION:
            remedy = "Build with the release of evalhouse that logged it."
            raise BadFileError(f"format version {FORMAT_VERSION}", str(version), remedy=remedy)
        members = [name for name in archive.namelist() if name != _VERSION]
        load.adopt([(name.partition("/")[0], pa.ipc.open_stream(archive.read(name)).read_all()) for name in members])
    # The models know logged results by this. The file's name and place say nothing of them.
    load.identifier.home, load.identifier.shard, load.identifier.recorded_at = INBOX, None, None
