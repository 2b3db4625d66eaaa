"""Training logs: `<arm>/<size>/seed-*/log.jsonl` with its run.json, and the chosen rates in lr.json."""

import re

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers.icl import checkpoints
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile

_FOLDER = re.compile(r"/(?P<arm>[^/]+)/(?P<size>[^/]+)/(?P<seed>seed-[^/]+)$")


def is_log(file: SourceFile) -> bool:
    return (
        file.kind == "jsonl"
        and {"step", "tokens"} <= file.keys
        and "arm" not in file.keys
        and not file.keys.isdisjoint({"bpb", "val_bpb"})
    )


def read_log(file: SourceFile, load: Load) -> None:
    checkpoints.skip_trial_runs(file)
    found = _FOLDER.search(file.path.parent.as_posix())
    known = {**load.identifier.given, **(found.groupdict() if found else {})}
    if not {"arm", "size"} <= known.keys():
        raise BadFileError(
            "a training log in <arm>/<size>/seed-<seed>/",
            str(file.path.parent),
            rule="icl_checkpoint_is_known",
            remedy="Move it there, or pass --set arm=NAME --set size=SIZE --set seed=SEED.",
        )
    for line, record in file.records():
        if "val_bpb" in record:
            load.row(
                "icl_losses",
                is_logged=True,
                line=line,
                **{name: known.get(name) for name in ("arm", "size", "seed")},
                step=record["step"],
                tokens=int(record["tokens"]),
                unix_time=record.get("time"),
                val_bpb=record["val_bpb"],
            )


def is_run(file: SourceFile) -> bool:
    return {"arm", "size", "lr", "total_steps"} <= file.keys and isinstance(file.document, dict)


def read_run(file: SourceFile, load: Load) -> None:
    checkpoints.skip_trial_runs(file)
    load.row("icl_trainings", lr=float(file.document["lr"]))


def is_rates(file: SourceFile) -> bool:
    return (
        file.stem == "lr"
        and isinstance(file.document, dict)
        and any(re.fullmatch(checkpoints.SIZE, size) for size in file.keys)
    )


def read_rates(file: SourceFile, load: Load) -> None:
    checkpoints.skip_trial_runs(file)
    for size, rate in file.document.items():
        load.row("icl_chosen_rates", size=size, lr=float(rate))
