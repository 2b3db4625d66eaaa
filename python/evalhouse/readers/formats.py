"""The formats that a build reads, in the order in which they are asked about a file."""

import zipfile
import zlib

import pyarrow as pa

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.readers import card, harnesses, icl, nltower
from evalhouse.readers.format import Format
from evalhouse.readers.kinds import LOOKED_FOR
from evalhouse.readers.landing import Load
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table import shapes
from evalhouse.spark import flat

FORMATS = (
    Format("nltower-table", nltower.is_table, nltower.read_table),
    Format("nltower-checkpoint", nltower.is_checkpoint, nltower.read_checkpoint),
    *icl.FORMATS,
    *card.FORMATS,
    *harnesses.FORMATS,
    Format(
        "table", lambda file: True, lambda file, load: flat.read_counts(file, load) or shapes.read_table(file, load)
    ),
)

# What a reader meets when a file is damaged, or holds other types than its format has.
_DAMAGE = (
    *(OSError, EOFError, zlib.error, zipfile.BadZipFile, pa.ArrowException),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)


def read_file(file: SourceFile, load: Load) -> str:
    """Land one file's rows, and name its format. Raises NotAResultError or BadFileError."""
    name = "result"
    try:
        if file.kind is None:
            raise NotAResultError(LOOKED_FOR)
        name, _, read = next(candidate for candidate in FORMATS if candidate.claims(file))
        name = read(file, load) or name
        load.row("loads", path=str(file.path), folder=str(file.path.parent), format=name)
        load.finish()
    except RecursionError:
        raise BadFileError("less than 1,000 levels of nesting", "more", rule="within_limits") from None
    except MemoryError:
        raise BadFileError("a file that fits in memory", "a larger one", rule="within_limits") from None
    except _DAMAGE as error:
        observed = f"no key {error}" if isinstance(error, KeyError) else str(error)[:300]
        raise BadFileError(f"a whole, well-typed {name} file", observed) from error
    return name
