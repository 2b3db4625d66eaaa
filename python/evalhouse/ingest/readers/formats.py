"""The formats that a build reads, in the order in which they are asked about a file."""

import zipfile
import zlib
from collections.abc import Iterator

import pyarrow as pa

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.ingest.readers import card, curves, declared, harnesses, icl, logged, nltower, plain_table
from evalhouse.ingest.readers.blame import blame
from evalhouse.ingest.readers.format import Format
from evalhouse.ingest.readers.harnesses.naming import known
from evalhouse.ingest.readers.kinds import LOOKED_FOR
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.unrelated import skip_unrelated

_WRITTEN = (
    Format("nltower-table", nltower.is_table, nltower.read_table),
    Format("nltower-checkpoint", nltower.is_checkpoint, nltower.read_checkpoint),
    *icl.FORMATS,
    *card.FORMATS,
    *harnesses.FORMATS,
    *curves.FORMATS,
)
_TABLE = Format("table", lambda file: True, plain_table.read_table)
_LOGGED = Format("logged", logged.claims, logged.read_logged)
FORMATS = (_LOGGED, *_WRITTEN, *declared.FORMATS, _TABLE)

# Raised when a file is damaged, lacks a key, or has a value that can't be converted.
_DAMAGE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, pa.ArrowException, ValueError, KeyError, OverflowError)
# Raised when a value has an unexpected type, or by a bug in the reader. `blame` tells which.
_TRIPS = (TypeError, AttributeError, IndexError, ArithmeticError, AssertionError, NameError, StopIteration)


def formats_for(file: SourceFile) -> Iterator[Format]:
    yield _LOGGED
    yield from map(declared.own_format, file.formats)
    yield from _WRITTEN
    yield from declared.candidates(file)
    yield _TABLE


def read_file(file: SourceFile, load: Load) -> str:
    """Land one file's rows, and name its format. Raises NotAResultError or BadFileError."""
    name = "result"
    try:
        skip_unrelated(file, declared.telltale_keys(file))
        if file.kind is None:
            raise NotAResultError(LOOKED_FOR)
        try:
            for candidate in formats_for(file):
                name = candidate.name
                if candidate.claims(file):
                    file.claimant = candidate.name
                    name = candidate.read(file, load) or name
                    break
        except _TRIPS as error:
            if isinstance(error, _DAMAGE):
                raise
            raise blame(file, name, error) from error
        load.row("loads", path=str(file.path), folder=str(file.path.parent), format=name, **_from_path(file, load))
        load.finish()
    except RecursionError:
        raise BadFileError("less than 1,000 levels of nesting", "more", rule="within_limits") from None
    except MemoryError:
        raise BadFileError("a file that fits in memory", "a larger one", rule="within_limits") from None
    except _DAMAGE as error:
        observed = f"no key {error}" if isinstance(error, KeyError) else str(error)[:300]
        raise BadFileError(f"a whole, well-typed {name} file", observed) from error
    return name


def _from_path(file: SourceFile, load: Load) -> dict[str, object]:
    """The columns of raw.loads that only some paths give."""
    identifier = load.identifier
    shard, n_shards = identifier.shard or (None, None)
    home = None if identifier.home == str(file.path.parent) else identifier.home
    return known(shard=shard, n_shards=n_shards, home=home, recorded_at=identifier.recorded_at)
