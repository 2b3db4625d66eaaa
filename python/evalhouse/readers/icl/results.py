"""A result file: one checkpoint's cells, each with a score for every seed and perhaps their ensemble's."""

from typing import Any

from evalhouse.errors import BadFileError
from evalhouse.readers import cells
from evalhouse.readers.icl import checkpoints
from evalhouse.readers.landing import Load
from evalhouse.readers.source_file import SourceFile

_METRICS = (
    *("acc", "acc_mean", "p_correct", "pred_in_input"),
    *("acc_decoupled", "pred_is_other_query_byte", "acc_within_4", "mae"),
)
_NUMBERS = {float, int, type(None)}
# Each thing that a path can say, and what in `meta` it can be held against.
_PATH_FIELDS = {"arm": {"arm"}, "size": {"size"}, "tokens": {"tokens"}, "round": {"tokens", "round"}}


def is_results(file: SourceFile) -> bool:
    document = file.document
    if not isinstance(document, dict) or not isinstance(document.get("results"), dict):
        return False
    sections = (section for section in document["results"].values() if isinstance(section, dict))
    return any(isinstance(cell, dict) and "per_seed" in cell for section in sections for cell in section.values())


def read_results(file: SourceFile, load: Load) -> None:
    checkpoints.skip_trial_runs(file)
    checkpoint_id = checkpoints.first_id(load)
    entries = [
        (section, tag, entry) for section, tags in file.document["results"].items() for tag, entry in tags.items()
    ]
    cell_ids: list[int] = []
    keys: list[str | None] = []
    scores: list[dict[str, Any]] = []
    n_trials = []
    for cell_id, (_, _, entry) in enumerate(entries, checkpoint_id):
        scored = entry.get("per_seed") or {}
        if entry.get("ensemble"):
            scored = {**scored, None: entry["ensemble"]}
        cell_ids += [cell_id] * len(scored)
        keys += scored
        scores += scored.values()
        # A control cell counts each trial twice: as it is, and with an unrelated query.
        is_control = scored and "acc_decoupled" in scores[-1] and entry.get("n_trials")
        n_trials.append(entry["n_trials"] / 2 if is_control else entry.get("n_trials"))
    present = set().union(*scores)
    metrics = {name: [score.get(name) for score in scores] for name in _METRICS if name in present}
    for name, values in metrics.items():
        if not _NUMBERS.issuperset(map(type, values)):
            row = next(row for row, value in enumerate(values) if type(value) not in _NUMBERS)
            section, tag, _ = entries[cell_ids[row] - checkpoint_id]
            raise BadFileError(f"a number as {name}", repr(values[row])[:60], location=f"{section}/{tag}")
    seeds = {key: checkpoints.seed_name(key) for key in dict.fromkeys(keys) if key is not None}
    load.columns("icl_scores", cell_id=cell_ids, seed=[key and seeds[key] for key in keys], **metrics)
    load.columns(
        "icl_cells",
        checkpoint_id=checkpoint_id,
        cell_id=list(range(checkpoint_id, checkpoint_id + len(entries))),
        section=[section for section, _, _ in entries],
        cell=[tag for _, tag, _ in entries],
        n_trials=n_trials,
        chance=[entry.get("chance") for _, _, entry in entries],
    )
    _add_checkpoint(file, load, list(seeds))


def _add_checkpoint(file: SourceFile, load: Load, seed_keys: list[str]) -> None:
    meta = file.document.get("meta") or {}
    in_meta, base_path = checkpoints.stated(meta), checkpoints.base_path(file)
    in_path = checkpoints.from_path(base_path)
    of_weights = checkpoints.from_path(str(next(iter(meta.get("checkpoints") or ()), "")))
    load.row(
        "icl_checkpoints",
        checkpoint_id=checkpoints.first_id(load),
        kind="json",
        **checkpoints.merged(in_meta, checkpoints.stated(load.identifier.given), in_path, of_weights),
        # The path is held against `meta` alone: the options are there to overrule it.
        **{
            f"path_{name}": in_path.get(name) if in_meta.keys() & names else None
            for name, names in _PATH_FIELDS.items()
        },
        base_path=base_path,
        seeds=[checkpoints.seed_name(str(key)) for key in meta.get("seeds") or seed_keys],
        created_at=cells.moment(str(meta.get("created"))),
    )
