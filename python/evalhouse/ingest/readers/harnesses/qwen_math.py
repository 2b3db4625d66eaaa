"""Qwen2.5-Math and limit-of-RLVR: a table of parallel lists for each sampling seed, and its metrics beside it."""

import re
from typing import Any

from evalhouse.ingest.readers.harnesses.flat import Flat
from evalhouse.ingest.readers.harnesses.naming import known
from evalhouse.ingest.readers.harnesses.reported import report
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile
from evalhouse.ingest.readers.table.table import Table

_NAME = re.compile(r"([a-z]+)_(.+)_(-1|\d+)_seed(\d+)_t([\d.]+)_s(\d+)_e(-1|\d+)")


def _named(file: SourceFile, load: Load) -> tuple[dict[str, Any], dict[str, Any]]:
    """What the file's name says of its identity, and the link between the samples and their metrics."""
    if not (found := _NAME.match(file.stem)):
        return {}, {}
    split, prompt, first_n, seed, temperature, start, end = found.groups()
    folder = file.path.parent
    load.identifier.go_by(folder.parent)
    # Ranges are never added up: a later one's file repeats the rows of the earlier ones.
    span = None if (start, end) == ("0", "-1") else f"{start}-{'end' if end == '-1' else end}"
    limits = [None if first_n == "-1" else first_n, span]
    said = known(
        benchmark=folder.name,
        sample_seed=seed,
        temperature=temperature,
        limit=":".join(filter(None, limits)),
        variant=prompt if split == "test" else f"{prompt},split={split}",
    )
    return said, {"link": f"qwen-math:{folder / found[0]}"}


def _prepare(table: Table) -> None:
    table.said, table.part_fields = _named(table.file, table.load)
    # A field copied from the data set, which names where each question came from.
    if table.said and (source := table.roles.pop("benchmark", None)):
        table.others["dataset"] = source


SAMPLES = Flat(
    "qwen-math",
    {"idx", "gt", "pred", "score"},
    {"question": "idx", "text": "question", "correct": "score", "answer": "pred"},
    prepare=_prepare,
)


def is_metrics(file: SourceFile) -> bool:
    return file.kind == "json" and file.keys >= {"num_samples", "num_scores", "acc"} and bool(_NAME.match(file.stem))


def read_metrics(file: SourceFile, load: Load) -> None:
    said, link = _named(file, load)
    part_id = load.part(**load.identifier.identify(said), **link, declared_questions=file.document["num_samples"])
    # `acc` covers only each question's first sample under one seed, so it is the mean only if there are no more.
    name = f"first_sample_acc_seed{said['sample_seed']}"
    value = file.document["acc"] / 100
    report(load, part_id, name, value, metric="mean", is_rate=True, is_tentative=True, rounding=0.0005)
