"""EvalPlus results, in the current layout and in that of 2023. The graders are `base` and `plus`."""

import re
from collections import defaultdict
from itertools import zip_longest
from typing import Any

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.harnesses.naming import name_model, split_temperature, without_word
from evalhouse.ingest.readers.harnesses.reported import report_pass_at_k
from evalhouse.ingest.readers.harnesses.samples import Samples
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.settings import settings_of
from evalhouse.ingest.readers.source_file import SourceFile

_PASSED = {"pass": True, "success": True, "fail": False, "failed": False, "timeout": False, "timed out": False}
# BigCodeBench's: the model, its revision, the subset and split, the back end, the temperature and n.
_BIGCODEBENCH = re.compile(
    r"(.+?)(--skip_prefill)?--([^-]+(?:-[^-]+)*)--(bigcodebench(?:-hard)?-(?:complete|instruct))--(\w+)-([\d.]+)-\d+(.*)"
)


def is_results(file: SourceFile) -> bool:
    # A `config` key marks EvalPlus's performance benchmark, which has no verdicts.
    return file.kind == "json" and file.keys & {"eval", "config"} == {"eval"} and bool(file.keys & {"hash", "date"})


def read_results(file: SourceFile, load: Load) -> None:
    document = file.document
    graders: dict[str, Samples] = defaultdict(Samples)
    for task, results in document["eval"].items():
        for index, (base, plus) in enumerate(_statuses(results)):
            if unknown := {base, plus or base} - _PASSED.keys():
                raise BadFileError("pass, fail or timeout", repr(unknown.pop()), location=task)
            graders["base"].add(task, float(_PASSED[base]), index)
            if plus is not None:
                # A sample can pass the extra tests and fail the base tests. `plus` requires both.
                graders["plus"].add(task, float(_PASSED[base] and _PASSED[plus]), index)
    if not graders:
        raise BadFileError("at least one sample", "none")
    said = _said(file, load, next(iter(document["eval"])))
    for grader, samples in graders.items():
        part = load.identifier.identify(said | {"grader": grader})
        part["recorded_at"] = cells.moment(str(document.get("date"))) or part["recorded_at"]
        report_pass_at_k(load, samples.land(load, **part), (document.get("pass_at_k") or {}).get(grader) or {})


def _said(file: SourceFile, load: Load, task: str) -> dict[str, Any]:
    folder, stem = file.path.parent, re.sub(r"[._-]?eval_results$", "", file.stem)
    if named := _BIGCODEBENCH.fullmatch(stem):
        model, skips_prefill, revision, benchmark, backend, temperature, treatment = named.groups()
        load.identifier.go_by(folder)
        recorded = {"backend": backend, "skip_prefill": bool(skips_prefill) or None, "samples": treatment.strip("-_")}
        said = {"benchmark": benchmark, "temperature": temperature, "settings": settings_of(recorded)}
        return said | name_model(load, model.replace("--", "/"), {"revision": revision})
    # Only BigCodeBench's first release has ids without the benchmark's name.
    benchmark = task.partition("/")[0] if "/" in task else "BigCodeBench"
    if not stem and split_temperature(folder.name)[1]:
        # If the samples were given as a folder, the results are inside it, and the folder has the model's name.
        folder, stem = folder.parent, folder.name
    stem, said = split_temperature(stem)
    load.identifier.go_by(folder, without_word(stem, benchmark))
    return said | {"benchmark": benchmark}


def _statuses(results: Any) -> list[tuple[str, str | None]]:
    if isinstance(results, list):
        # BigCodeBench, which grew out of EvalPlus, has one status.
        return [(sample.get("status") or sample["base_status"], sample.get("plus_status")) for sample in results]
    return [(base[0], plus and plus[0]) for base, plus in zip_longest(results["base"], results.get("plus") or ())]
