"""Tells the tables of in-context learning by their columns, and reads the five that report figures."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa

from evalhouse.errors import NotAResultError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.icl import checkpoints, columns, probabilities
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.grid import Grid

# The data set's card and its tables name two suites differently.
_SUITES = {"raw": "raw", "text": "text", "word": "word", "printable": "text", "words": "word"}
_SELF_PLAY = {"the format": {"arm": "sp"}}


def _numbers(grid: Grid, name: str) -> Any:
    return columns.values(grid, name, cells.number, pa.float64(), may_be_blank=True)


def _read_figures(file: SourceFile, load: Load, grid: Grid) -> str:
    kind = "mcurves" if "m" in grid.columns else "tasks" if "task" in grid.columns else "headline"
    load.columns(
        "icl_figures",
        checkpoint_id=columns.add_checkpoints(grid, load, "figures", {}),
        location=[grid.location(row) for row in range(len(grid))],
        kind=kind,
        suite=columns.texts(grid, "suite", lambda suite: _SUITES.get(suite.lower(), suite)),
        task=None if kind == "headline" else columns.texts(grid, "task"),
        m=columns.integers(grid, "m") if kind == "mcurves" else None,
        seed=columns.texts(grid, "seed", checkpoints.seed_name),
        value=_numbers(grid, "value"),
    )
    return f"icl-{kind}"


def _read_losses(file: SourceFile, load: Load, grid: Grid) -> str:
    is_self_play = "val_bpb" not in grid.columns
    parse_tokens = columns.token_parser(grid, in_billions=True)
    load.columns(
        "icl_losses",
        checkpoint_id=columns.add_checkpoints(grid, load, "figures", _SELF_PLAY) if is_self_play else None,
        is_logged=False,
        line=grid.numbers,
        arm=None if is_self_play else columns.texts(grid, "arm"),
        size=columns.texts(grid, "size"),
        seed=None if is_self_play else columns.texts(grid, "seed"),
        tokens=columns.values(grid, "tokens", lambda text: parse_tokens(text)["tokens"], pa.int64()),
        val_bpb=_numbers(grid, "dclm_bpb" if is_self_play else "val_bpb"),
    )
    return "icl-sp-bpb" if is_self_play else "icl-valbpb"


def _skip_means(file: SourceFile, load: Load, grid: Grid) -> str:
    raise NotAResultError("looked for a row per seed, found means over seeds")


_TABLES: tuple[tuple[set[str], Callable[[SourceFile, Load, Grid], str]], ...] = (
    (probabilities.COLUMNS, probabilities.read_grid),
    ({"section", "cell", "trial", "target"}, probabilities.read_targets),
    ({"arm", "size", "tokens", "suite", "seed", "value"}, _read_figures),
    ({"arm", "size", "tokens", "seed", "val_bpb"}, _read_losses),
    ({"size", "round", "tokens", "dclm_bpb"}, _read_losses),
    ({"arm", "size", "tokens", "suite", "n_seeds"}, _skip_means),
)


def read_grid(file: SourceFile, load: Load, grid: Grid) -> str | None:
    """Land a plain table if it has one of these shapes, and name the shape."""
    for needed, read in _TABLES:
        if needed <= grid.columns.keys():
            checkpoints.skip_trial_runs(file)
            return read(file, load, grid)
    return None
