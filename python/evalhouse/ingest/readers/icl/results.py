"""A result file: one checkpoint's cells, each with a score for every seed and perhaps their ensemble's."""

from typing import Any, TypedDict

import msgspec

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.icl import checkpoints
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.partial_json import only
from evalhouse.ingest.readers.source_file import SourceFile


class _Scores(msgspec.Struct, gc=False):
    acc: float | None = None
    acc_mean: float | None = None
    p_correct: float | None = None
    pred_in_input: float | None = None
    acc_decoupled: float | None = None
    pred_is_other_query_byte: float | None = None
    acc_within_4: float | None = None
    mae: float | None = None


class _Cell(msgspec.Struct, gc=False):
    n_trials: float | None = None
    chance: float | None = None
    per_seed: dict[str, _Scores] = {}
    ensemble: _Scores | None = None


class _Document(TypedDict, total=False):
    meta: dict[str, Any] | None
    results: dict[str, dict[str, _Cell]]


_LOADS = only(_Document)
# For each field that a path can give, the fields of `meta` against which it is checked.
_PATH_FIELDS = {"arm": {"arm"}, "size": {"size"}, "tokens": {"tokens"}, "round": {"tokens", "round"}}


def is_results(file: SourceFile) -> bool:
    if file.kind != "json" or "results" not in file.keys:
        return False
    return b'"per_seed"' in file.content and b'"n_trials"' in file.content


def _as_cell(entry: Any, location: str) -> _Cell:
    """A file with NaN or a wrong type in it arrives as plain JSON."""
    try:
        return msgspec.convert(entry, _Cell)
    except msgspec.ValidationError as error:
        raise BadFileError("a cell of numbers", f"another type ({error})", location=location) from None


def read_results(file: SourceFile, load: Load) -> None:
    checkpoints.skip_trial_runs(file)
    document, checkpoint_id = file.parsed(_LOADS), checkpoints.first_id(load)
    entries = [
        (section, tag, entry if isinstance(entry, _Cell) else _as_cell(entry, f"{section}/{tag}"))
        for section, tags in document["results"].items()
        for tag, entry in tags.items()
    ]
    cell_ids: list[int] = []
    keys: list[str | None] = []
    scores: list[_Scores] = []
    n_trials = []
    for cell_id, (_, _, entry) in enumerate(entries, checkpoint_id):
        keys += entry.per_seed
        scores += entry.per_seed.values()
        if entry.ensemble:
            keys.append(None)
            scores.append(entry.ensemble)
        n_scores = len(scores) - len(cell_ids)
        cell_ids += [cell_id] * n_scores
        # A control cell counts each trial twice: as it is, and with an unrelated query.
        is_control = n_scores and scores[-1].acc_decoupled is not None
        n_trials.append(entry.n_trials / 2 if is_control and entry.n_trials else entry.n_trials)
    columns = zip(*map(msgspec.structs.astuple, scores), strict=True)
    metrics = dict(zip(_Scores.__struct_fields__, columns, strict=False))
    seeds = {key: key and checkpoints.seed_name(key) for key in dict.fromkeys(keys)}
    load.columns("icl_scores", cell_id=cell_ids, seed=list(map(seeds.get, keys)), **metrics)
    load.columns(
        "icl_cells",
        checkpoint_id=checkpoint_id,
        cell_id=list(range(checkpoint_id, checkpoint_id + len(entries))),
        section=[section for section, _, _ in entries],
        cell=[tag for _, tag, _ in entries],
        n_trials=n_trials,
        chance=[entry.chance for _, _, entry in entries],
    )
    _add_checkpoint(file, load, document.get("meta") or {}, list(filter(None, seeds)))


def _add_checkpoint(file: SourceFile, load: Load, meta: dict[str, Any], seed_keys: list[str]) -> None:
    in_meta, base_path = checkpoints.stated(meta), checkpoints.base_path(file)
    in_path = checkpoints.from_path(base_path)
    of_weights = checkpoints.from_path(str(next(iter(meta.get("checkpoints") or ()), "")))
    load.row(
        "icl_checkpoints",
        checkpoint_id=checkpoints.first_id(load),
        kind="json",
        **checkpoints.merged(load, in_meta, {"the path": in_path, "meta.checkpoints": of_weights}),
        # Check the path against `meta` only. The options may differ from it, as they are meant to override it.
        **{
            f"path_{name}": in_path.get(name) if in_meta.keys() & names else None
            for name, names in _PATH_FIELDS.items()
        },
        base_path=base_path,
        seeds=[checkpoints.seed_name(str(key)) for key in meta.get("seeds") or seed_keys],
        created_at=cells.moment(str(meta.get("created"))),
    )
