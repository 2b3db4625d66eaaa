"""Tells the tables of in-context learning by their columns, and reads the five that report figures."""

import re
from collections.abc import Callable
from typing import Any

import pyarrow as pa

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.readers import cells
from evalhouse.readers.icl import checkpoints, columns, probabilities
from evalhouse.readers.landing import Load
from evalhouse.readers.roles import plain_name
from evalhouse.readers.source_file import SourceFile
from evalhouse.readers.table.grid import Grid
from evalhouse.readers.table.loaders import load_grid

_HEAD_CHARACTERS, _HEAD_LINES = 8_192, 30
# The data set's card and its tables name two suites differently.
_SUITES = {"printable": "text", "words": "word"}


def _grid(file: SourceFile) -> Grid:
    grid = load_grid(file)
    if not len(grid):
        raise BadFileError("rows", "only a header", remedy="Let its writer finish, or delete it.")
    return grid


def _numbers(grid: Grid, name: str) -> Any:
    return columns.values(grid, name, cells.number, pa.float64(), may_be_blank=True)


def _read_figures(file: SourceFile, load: Load) -> str:
    grid = _grid(file)
    kind = "mcurves" if "m" in grid.columns else "tasks" if "task" in grid.columns else "headline"
    load.columns(
        "icl_figures",
        checkpoint_id=columns.add_checkpoints(grid, load, "figures"),
        location=[grid.location(row) for row in range(len(grid))],
        kind=kind,
        suite=columns.texts(grid, "suite", lambda suite: _SUITES.get(suite, suite)),
        task=None if kind == "headline" else columns.texts(grid, "task"),
        m=columns.integers(grid, "m") if kind == "mcurves" else None,
        seed=columns.texts(grid, "seed", checkpoints.seed_name),
        value=_numbers(grid, "value"),
    )
    return f"icl-{kind}"


def _read_losses(file: SourceFile, load: Load) -> str:
    grid = _grid(file)
    is_self_play = "val_bpb" not in grid.columns
    parse_tokens = columns.token_parser(grid, in_billions=True)
    load.columns(
        "icl_losses",
        checkpoint_id=columns.add_checkpoints(grid, load, "figures", {"arm": "sp"}) if is_self_play else None,
        is_logged=False,
        line=grid.numbers,
        arm=None if is_self_play else columns.texts(grid, "arm"),
        size=columns.texts(grid, "size"),
        seed=None if is_self_play else columns.texts(grid, "seed"),
        tokens=columns.values(grid, "tokens", lambda text: parse_tokens(text)["tokens"], pa.int64()),
        val_bpb=_numbers(grid, "dclm_bpb" if is_self_play else "val_bpb"),
    )
    return "icl-sp-bpb" if is_self_play else "icl-valbpb"


def _read_targets(file: SourceFile, load: Load) -> str:
    return probabilities.read_targets(file, load, _grid(file))


def _skip_means(file: SourceFile, load: Load) -> str:
    raise NotAResultError("looked for a row per seed, found means over seeds")


_TABLES: tuple[tuple[set[str], Callable[[SourceFile, Load], str]], ...] = (
    ({"cell", "seed", "trial", "probs"}, probabilities.read_table),
    ({"section", "cell", "trial", "target"}, _read_targets),
    ({"arm", "size", "tokens", "suite", "seed", "value"}, _read_figures),
    ({"arm", "size", "tokens", "seed", "val_bpb"}, _read_losses),
    ({"size", "round", "tokens", "dclm_bpb"}, _read_losses),
    ({"arm", "size", "tokens", "suite", "n_seeds"}, _skip_means),
)


def _reader(file: SourceFile) -> Callable[[SourceFile, Load], str] | None:
    if file.kind == "csv":
        with file.open_text() as text:
            lines = text.read(_HEAD_CHARACTERS).splitlines()[:_HEAD_LINES]
        headers = [re.split(r"[,;\t|]", line.replace('"', "")) for line in lines if re.search("(?i)cell|size", line)]
    else:
        headers = [list(file.keys)]
    names = [set(map(plain_name, header)) for header in headers]
    return next((read for needed, read in _TABLES if any(needed <= found for found in names)), None)


def is_table(file: SourceFile) -> bool:
    return _reader(file) is not None


def read_table(file: SourceFile, load: Load) -> str | None:
    checkpoints.skip_trial_runs(file)
    read = _reader(file)
    return read(file, load) if read else None
