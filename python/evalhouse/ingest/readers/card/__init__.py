"""The files behind an RLVR model card: evaluations, judge verdicts, traits and the prompt pool."""

from evalhouse.ingest.readers.card import evaluations, judge, pool, traits
from evalhouse.ingest.readers.format import Format
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.grid import Grid

FORMATS = (
    Format("rlvr-samples", evaluations.is_scored, evaluations.read_scored),
    Format("rlvr-summary", evaluations.is_summary, evaluations.read_summary),
    Format("rlvr-judge", judge.is_head_to_head, judge.read_head_to_head),
)

_TABLES = (
    ("judge-verdicts", judge.is_verdicts, judge.read_verdicts),
    ("pass-rates", pool.is_pass_rates, pool.read_pass_rates),
    ("traits", traits.is_traits, traits.read_traits),
    ("problems", pool.is_problems, pool.read_problems),
)


def read_grid(file: SourceFile, load: Load, grid: Grid) -> str | None:
    """Land a plain table if it has one of the card's shapes, and name the shape."""
    for name, claims, read in _TABLES:
        if claims(file, grid):
            read(file, load, grid)
            return name
    return None
