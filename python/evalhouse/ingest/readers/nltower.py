"""nl_tower: the published table of evaluations, and the per-checkpoint files that it was made from."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.identity import protocol_of
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.metrics import parse_metric
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.spark import nested
from evalhouse.ingest.readers.table.grid import as_text

RUN_ID = re.compile(r"(?P<setting>[^_]+)_(?P<recipe>[^_]+)_(?P<init>.+)_m(?P<m>\d+)_s(?P<seed>\d+)")
_CHECKPOINT = re.compile(r"(?P<run>.+_s\d+)_s(?P<step>\d+)")
_FIGURE = re.compile(r"(?P<kind>sample_|greedy_)?(?P<metric>.+?)(?:_(?P<slice>head\d+))?")
_IS_FIGURE = re.compile(r"pass_at_\d+(_head\d+)?|coverage|(sample|greedy)_(acc|\w+_rate|mean_tokens)")
_NOT_LABELS = {"run", "seed", "step", "test", "test_name", "n_samples", "temperature", "n_test", "per_q"}
_ROWS_PER_BATCH = 512


def is_table(file: SourceFile) -> bool:
    return {"run", "test", "n_test"} <= file.keys and bool(file.keys & {"per_q", "pass_at_1"})


def is_checkpoint(file: SourceFile) -> bool:
    return file.kind == "json" and {"n_test", "sample"} <= file.keys and isinstance(file.document, dict)


def read_table(file: SourceFile, load: Load) -> None:
    load.identifier.origins = dict.fromkeys(("run", "seed", "step", "benchmark", "temperature"), "the file")
    if nested.can_read_lists(file, load):
        batches = _parquet_batches(file, with_lists=False)
        part_ids = [i for locations, rows, _ in batches for i in _land_rows(load, locations, rows, has_counts=True)]
        nested.read_lists(file, load, part_ids)
        return
    is_parquet = file.kind == "parquet"
    for batch in _parquet_batches(file, with_lists="per_q" in file.keys) if is_parquet else _json_batches(file):
        _land(load, *batch)


def read_checkpoint(file: SourceFile, load: Load) -> None:
    document, given = file.document, load.identifier.given
    named = _CHECKPOINT.fullmatch(file.stem)
    if not named and not file.stem.startswith("init_") and not {"run", "step"} <= given.keys():
        raise BadFileError(
            "the name <run>_s<step>.json or init_<init>.json",
            file.path.name,
            remedy="Rename the file, or pass --set run=... --set step=...",
        )
    row = {
        "run": named["run"] if named else file.stem,
        "step": named["step"] if named else 0,
        "test": file.path.parent.name,
        "n_samples": document["n"],
        "temperature": document["temp"],
        "n_test": document["n_test"],
    }
    for kind in ("sample", "greedy"):
        for key, value in (document.get(kind) or {}).items():
            name = key.replace("@", "_at_") if key.startswith(("pass@", "coverage")) else f"{kind}_{key}"
            if _IS_FIGURE.fullmatch(name):
                row[name] = value
    if "simulated" in document:
        row["simulated"] = document["simulated"]
    load.identifier.origins = dict.fromkeys(("run", "seed", "step", "benchmark"), "the path")
    _land(load, [None], [row], _per_q_array(document["sample"]["per_q"]))


Batch = tuple[list[str | None], list[dict[str, Any]], pa.Array | None]


def _parquet_batches(file: SourceFile, *, with_lists: bool) -> Iterator[Batch]:
    n_read, parquet = 0, file.parquet()
    names = [name for name in parquet.schema_arrow.names if with_lists or name != "per_q"]
    for batch in parquet.iter_batches(_ROWS_PER_BATCH, columns=names):
        per_q = batch["per_q"] if with_lists else None
        rows = batch.drop_columns([] if per_q is None else ["per_q"]).to_pylist()
        yield [f"row {n_read + i + 1}" for i in range(len(rows))], rows, per_q
        n_read += len(rows)


def _json_batches(file: SourceFile) -> Iterator[Batch]:
    # Parse one row at a time, as each holds about a thousand small objects, which can then be freed.
    unit = "line" if file.kind == "jsonl" else "row"
    for number, row in file.records() if unit == "line" else enumerate(file.document, 1):
        try:
            per_q = _per_q_array(row.pop("per_q", None) or []) if "per_q" in file.keys else None
        except (ValueError, TypeError, KeyError) as error:
            expected = "per_q to list {qid, n, correct}"
            raise BadFileError(expected, str(error), location=f"{unit} {number}") from None
        yield [f"{unit} {number}"], [row], per_q


def _per_q_array(questions: Iterable[Any]) -> pa.Array:
    """One list: of triples, as the checkpoint files have, or of objects, as the table has."""
    items = list(questions)
    if items and isinstance(items[0], dict):
        columns = [[item.get(key) for item in items] for key in ("qid", "n", "correct")]
    else:
        columns = [list(column) for column in zip(*items, strict=True)] or [[], [], []]
    values = pa.StructArray.from_arrays([pa.array(column) for column in columns], ["qid", "n", "correct"])
    return pa.ListArray.from_arrays(np.array([0, len(items)], np.int32), values)


def _land_rows(load: Load, locations: list[str | None], rows: list[dict[str, Any]], *, has_counts: bool) -> list[int]:
    part_ids = []
    for location, row in zip(locations, rows, strict=True):
        try:
            part_ids.append(_land_row(load, location, row, has_counts=has_counts))
        except (ValueError, TypeError) as error:
            raise BadFileError("numbers for the step and figures", str(error), location=location) from None
    return part_ids


def _land(load: Load, locations: list[str | None], rows: list[dict[str, Any]], per_q: pa.Array | None) -> None:
    part_ids = _land_rows(load, locations, rows, has_counts=per_q is not None)
    if per_q is None:
        return
    lengths = pc.list_value_length(per_q).fill_null(0).to_numpy()
    questions = pc.list_flatten(per_q)
    starts = np.repeat((np.cumsum(lengths) - lengths).astype(np.int32), lengths)
    load.columns(
        "question_counts",
        part_id=np.repeat(np.array(part_ids, np.int32), lengths),
        position=np.arange(len(questions), dtype=np.int32) - starts,
        question=pc.struct_field(questions, "qid"),
        n=pc.struct_field(questions, "n"),
        correct=pc.struct_field(questions, "correct"),
    )


def _land_row(load: Load, location: str | None, row: Mapping[str, Any], *, has_counts: bool) -> int:
    """One row is two evaluations, the sampled one and the greedy one. Returns the first one's part_id."""
    given = load.identifier.given
    run = given.get("run") or as_text(row.get("run"))
    is_start = bool(run and run.startswith("init_"))
    from_id = found.groupdict() if (found := RUN_ID.fullmatch(run or "")) else {}
    said = {"init": str(run).removeprefix("init_")} if is_start else from_id
    said = {**said, **{name: as_text(row[name]) for name in _labels_among(tuple(row))}}
    step = given.get("step", row.get("step"))
    identity: dict[str, Any] = {
        "location": location,
        "run": run,
        "seeded_run": run,
        "config": run and re.sub(r"_s\d+$", "", run),
        "seed": None if is_start else said.get("seed"),
        "step": None if step is None else _whole(step),
        "benchmark": given.get("benchmark") or said.get("test"),
        "benchmark_name": said.get("test_name"),
        "declared_questions": _whole(row.get("n_test")),
    }
    composed = "{}_{}_{}_m{}_s{}".format(*(said.get(name) for name in RUN_ID.groupindex))
    start_run = None if is_start else f"init_{said.get('init')}"
    temperature = None if row.get("temperature") is None else float(row["temperature"])
    n_samples = _whole(row.get("n_samples"))
    sampled = load.part(
        **identity,
        start_run=start_run,
        protocol=protocol_of(temperature),
        temperature=temperature,
        declared_samples=n_samples,
        has_counts=has_counts,
        contract="nltower",
        run_from_columns=run if is_start else composed,
    )
    parts = {"sample_": sampled, None: sampled}
    if any(kind == "greedy_" and row[name] is not None for name, kind, _ in _figures_among(tuple(row), n_samples)):
        parts["greedy_"] = load.part(
            **identity,
            start_run=start_run,
            record_id=sampled,
            protocol=protocol_of(0),
            temperature=0.0,
            declared_samples=1,
        )
    load.rows(
        "figures",
        ("part_id", "value", "name", "slice", "metric", "k", "is_rate"),
        [
            (parts[kind], None if row[name] is None else float(row[name]), name, *meaning)
            for name, kind, meaning in _figures_among(tuple(row), n_samples)
            if kind in parts
        ],
    )
    labels = [(sampled, name.lower(), text) for name, text in said.items() if text and name not in _NOT_LABELS]
    load.rows("run_labels", ("part_id", "label", "value"), labels)
    return sampled


@lru_cache(maxsize=64)
def _labels_among(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if not _IS_FIGURE.fullmatch(name)]


@lru_cache(maxsize=64)
def _figures_among(names: tuple[str, ...], n_samples: int | None) -> list[tuple[str, str | None, tuple[Any, ...]]]:
    """Each figure's name, whether it is of the sampled or the greedy replies, and its slice, metric, k and is_rate."""
    figures = []
    for name in filter(_IS_FIGURE.fullmatch, names):
        if found := _FIGURE.fullmatch(name):
            metric, k, is_rate = parse_metric("pass@k" if name == "coverage" else found["metric"])
            k = n_samples if name == "coverage" else k
            figures.append((name, found["kind"], (found["slice"], metric, k, is_rate)))
    return figures


def _whole(value: Any) -> int | None:
    if type(value) is int:
        return value
    text = as_text(value)
    try:
        return None if text is None else cells.integer(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a whole number") from None
