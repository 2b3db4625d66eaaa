"""Per-seed probabilities: a table with a list in each row, or a .probs.npz and its table of targets."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import limits
from evalhouse.ingest.readers.icl import checkpoints, columns
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.grid import Column, Grid, as_text
from evalhouse.settings.roles import plain_name

COLUMNS = {"cell", "seed", "trial", "probs"}
MAX_ARRAY_BYTES = 2**30
_KEYS = {"arm", "size", "tokens", "round", "section", "cell", "seed", "trial", "position", "target"}
_VALUES_PER_BATCH = 2**22
_VALUES_SAMPLED = 2**16
_MOST_ROUNDING = 0.02


def _rounding(lists: Any) -> float | None:
    """How far from 1 a sum can be for the way these numbers were rounded, whatever type now holds them."""
    sample = pc.list_flatten(lists)[:_VALUES_SAMPLED].to_numpy(zero_copy_only=False).astype(np.float64)
    sample = sample[(sample >= 0) & (sample <= 1)]
    width = pc.max(pc.list_value_length(lists)).as_py() or 0
    errors = [
        width * 0.5 * 10.0**-digits
        for digits in range(2, 8)
        if np.allclose(sample, sample.round(digits), rtol=1e-7, atol=0)
    ]
    if (sample.astype(np.float16) == sample).all():
        errors.append(2**-11 + width * 2**-25)
    if (np.frexp(sample)[0] * 2**8 % 1 == 0).all():  # bfloat16
        errors.append(2**-8)
    return min(max(errors), _MOST_ROUNDING) if errors else None


def _add_vectors(load: Load, lists: Any, **keys: Any) -> None:
    is_narrow = lists.type.value_type in (pa.float16(), pa.float32())
    load.columns("ensemble_probs", **keys, **{"narrow" if is_narrow else "wide": lists})


def _lists(flat: NDArray[Any], lengths: NDArray[Any]) -> Any:
    return pa.ListArray.from_arrays(pa.array(np.concatenate([[0], np.cumsum(lengths)]), pa.int32()), flat)


def is_npz(file: SourceFile) -> bool:
    return file.kind == "npz" and file.stem.endswith(".probs")


def read_npz(file: SourceFile, load: Load) -> None:
    checkpoints.skip_trial_runs(file)
    checkpoint_id = block_id = checkpoints.first_id(load)
    base_path = checkpoints.base_path(file, ".probs")
    said = checkpoints.merged(load, {}, {"the path": checkpoints.from_path(base_path)})
    load.row("icl_checkpoints", checkpoint_id=checkpoint_id, kind="npz", base_path=base_path, **said)
    for section, cell, array in _arrays(file):
        # The second half of a control cell repeats its trials with an unrelated query, and is no part of `acc`.
        scored = array[:, : array.shape[1] // 2] if section == "control" else array
        # An answer shorter than the cell's longest is padded with zeros.
        seeds, trials, positions = np.nonzero(np.broadcast_to(scored.any(axis=(0, 3)), scored.shape[:3]))
        vectors = scored[seeds, trials, positions].astype(np.promote_types(array.dtype, np.float32))
        lists = _lists(vectors.ravel(), np.full(len(vectors), array.shape[3]))
        load.columns(
            "ensemble_blocks",
            checkpoint_id=checkpoint_id,
            block_id=block_id + np.arange(len(array)),
            section=section,
            cell=cell,
            seed_index=np.arange(len(array)),
            rounding=_rounding(lists),
        )
        _add_vectors(load, lists, block_id=block_id + seeds, trial=trials, position=positions)
        block_id += len(array)


def _arrays(file: SourceFile) -> Iterator[tuple[str, str, NDArray[Any]]]:
    with file.open_bytes() as stream, np.lib.npyio.NpzFile(stream, allow_pickle=False) as archive:
        for member in archive.zip.infolist() if archive.zip else ():
            key = member.filename.removesuffix(".npy")
            if member.file_size > MAX_ARRAY_BYTES:
                raise limits.past_limit("bytes in one array", MAX_ARRAY_BYTES, f"{member.file_size:,}", key)
            section, _, cell = key.partition("__")
            array = np.asarray(archive[key])
            if not cell or array.ndim != 4 or array.dtype.kind != "f" or not array.size:
                expected = "floats of shape [seeds, trials, positions, vocabulary], named <section>__<cell>"
                raise BadFileError(expected, f"{array.dtype} of shape {list(array.shape)}", location=key)
            yield section, cell, array


def _add_table(file: SourceFile, load: Load, grid: Grid, batches: Iterable[Any]) -> None:
    in_path = checkpoints.from_path(checkpoints.base_path(file, ".probs"))
    checkpoint_ids = columns.add_checkpoints(grid, load, "probabilities", {"the path": in_path})
    blocks, firsts = columns.group(grid, "arm", "size", "tokens", "round", "section", "cell", "seed")
    keys = {"block_id": blocks.astype(np.int64) + checkpoints.first_id(load), **_answers(grid)}
    start, rounding = 0, np.full(len(firsts), np.nan)
    for lists in batches:
        if lists.null_count or pc.list_flatten(lists).null_count:
            row = next(row for row, vector in enumerate(lists.to_pylist(), start) if vector is None or None in vector)
            raise BadFileError("a list of numbers in column 'probs'", "a blank", location=grid.location(row))
        rows = slice(start, start + len(lists))
        rounding[blocks[rows]] = np.fmax(rounding[blocks[rows]], _rounding(lists) or np.nan)
        _add_vectors(load, lists, **{name: values[rows] for name, values in keys.items()})
        start = rows.stop
    load.columns(
        "ensemble_blocks",
        checkpoint_id=checkpoint_ids[firsts],
        block_id=keys["block_id"][firsts],
        section=columns.texts(grid, "section").take(firsts),
        cell=columns.texts(grid, "cell").take(firsts),
        seed=columns.texts(grid, "seed", checkpoints.seed_name).take(firsts),
        rounding=pa.array(rounding, from_pandas=True),
    )


def _answers(grid: Grid) -> dict[str, Any]:
    positions = columns.integers(grid, "position") if "position" in grid.columns else np.zeros(len(grid), np.int32)
    return {"trial": columns.integers(grid, "trial"), "position": positions, "target": columns.integers(grid, "target")}


def read_grid(file: SourceFile, load: Load, grid: Grid) -> str:
    probs = grid.columns["probs"]
    if probs.lengths is None:
        raise BadFileError("lists such as [0.25, 0.75] in column 'probs'", "other values")
    flat = np.array(grid.parse(probs, float), np.float64)[probs.codes]
    _add_table(file, load, grid, [_lists(flat, probs.lengths)])
    return "icl-probs"


def is_parquet(file: SourceFile) -> bool:
    return file.kind == "parquet" and set(map(plain_name, file.keys)) >= COLUMNS


def read_parquet(file: SourceFile, load: Load) -> None:
    """Reads the probabilities in batches, past the grid: it keeps distinct values, and nearly all of these are."""
    checkpoints.skip_trial_runs(file)
    parquet = file.parquet()
    if not parquet.metadata.num_rows:
        raise BadFileError("rows", "none", remedy="Let its writer finish, or delete it.")
    headers = {plain_name(header): header for header in parquet.schema_arrow.names}
    kind = parquet.schema_arrow.field(headers["probs"]).type
    if not pa.types.is_nested(kind) or not pa.types.is_floating(kind.field(0).type):
        raise BadFileError("lists of floats in column 'probs'", str(kind))
    keys = {}
    for name in headers.keys() & _KEYS:
        values = parquet.read([headers[name]]).column(0).combine_chunks()
        plain = values.dictionary_decode() if pa.types.is_dictionary(values.type) else values
        encoded = plain.dictionary_encode(null_encoding="encode")
        distinct = [as_text(value) for value in encoded.dictionary.to_pylist()]
        keys[name] = Column.of(headers[name], distinct, encoded.indices.to_numpy())

    def batches() -> Iterator[Any]:
        width = len(next(parquet.iter_batches(1, columns=[headers["probs"]]))[0][0].values or ())
        for batch in parquet.iter_batches(_VALUES_PER_BATCH // (width + 1) + 1, columns=[headers["probs"]]):
            yield batch.column(0)

    _add_table(file, load, Grid(keys, np.arange(1, parquet.metadata.num_rows + 1)), batches())


def read_targets(file: SourceFile, load: Load, grid: Grid) -> str:
    groups, firsts = columns.group(grid, "arm", "size", "tokens", "section", "cell")
    set_ids = groups.astype(np.int64) + checkpoints.first_id(load)
    said = columns.said_in(grid, firsts, in_billions=False)
    load.columns(
        "ensemble_target_sets",
        target_set_id=set_ids[firsts],
        base_path=checkpoints.base_path(file, ".targets") if file.stem.endswith(".targets") else None,
        **{name: [fields.get(name) for fields in said] for name in ("arm", "size", "tokens")},
        section=columns.texts(grid, "section").take(firsts),
        cell=columns.texts(grid, "cell").take(firsts),
    )
    load.columns("ensemble_targets", target_set_id=set_ids, **_answers(grid))
    return "icl-targets"
