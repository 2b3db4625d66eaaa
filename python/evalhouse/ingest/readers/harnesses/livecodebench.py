"""LiveCodeBench: `_eval_all.json` grades each question, and `_eval.json` beside it has the figures."""

import math
import re
from typing import Any, TypedDict

from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.harnesses.reported import report_pass_at_k
from evalhouse.ingest.readers.harnesses.samples import Samples, labels_of_question, land_labels, verdict
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.partial_json import only
from evalhouse.ingest.readers.source_file import SourceFile

_NAME = re.compile(r"(?:Scenario\.)?([a-z]+)_\d+_(\d+(?:\.\d+)?)(_cot)?")


class _Question(TypedDict, total=False):
    id: Any
    question_id: Any
    test_id: Any
    question_content: Any
    graded_list: Any
    difficulty: Any
    platform: Any
    contest_date: Any


_QUESTIONS = only(list[_Question])


def is_graded(file: SourceFile) -> bool:
    return file.kind == "json" and file.keys >= {"question_id", "graded_list"}


def is_metrics(file: SourceFile) -> bool:
    if file.kind != "json" or "pass@1" not in file.keys or not all(re.match("pass@|detail$", k) for k in file.keys):
        return False
    document = file.document
    return isinstance(document, list) and len(document) > 1 and "pass@1" not in document[1]


def _part(file: SourceFile, load: Load) -> dict[str, Any]:
    stem = re.sub(r"_eval(_all)?$", "", file.stem)
    said: dict[str, Any] = {"benchmark": "livecodebench"}
    if named := _NAME.fullmatch(stem):
        said["benchmark"] += "" if named[1] == "codegeneration" else f"-{named[1]}"
        said |= {"temperature": float(named[2]), "variant": "cot" if named[3] else None}
    load.identifier.go_by(file.path.parent, "" if named else stem.removesuffix("_codegeneration_output"))
    return load.identifier.identify(said) | {"link": f"livecodebench:{file.path.parent / stem}"}


def read_graded(file: SourceFile, load: Load) -> None:
    samples, labels = Samples(), {}
    for row in file.parsed(_QUESTIONS):
        # The scenarios that predict outputs ask several things about one problem.
        question = str(row.get("id", row["question_id"])) + (f"/{row['test_id']}" if "test_id" in row else "")
        question_hash = cells.text_hash(text) if (text := row.get("question_content")) else None
        labels[question] = labels_of_question(row)
        for index, passed in enumerate(row["graded_list"]):
            samples.add(question, verdict(passed), index, question_hash)
    land_labels(load, samples.land(load, **_part(file, load)), labels)


def read_metrics(file: SourceFile, load: Load) -> None:
    figures, tests = file.document[:2]
    part = _part(file, load)
    shares = (figures.get("detail") or {}).get("pass@1") or {}
    # A resumed run merges its details by position, and so loses some. Its figures still cover all.
    is_whole = bool(shares) and math.isclose(sum(shares.values()), figures["pass@1"] * len(shares), abs_tol=1e-6)
    part_id = load.part(**part, declared_questions=len(shares) if is_whole else None)
    # The code execution scenario is the only one without `detail`, and the only one in percent.
    report_pass_at_k(load, part_id, figures, scale=1 if "detail" in figures else 100)
    if is_whole and isinstance(tests, dict) and tests.keys() == shares.keys():
        samples = Samples()
        for position, generations in tests.items():
            for index, results in enumerate(generations):
                # A failure is False or a negative code.
                samples.add(position, float(all(result > 0 for result in results)), index)
        samples.land(load, **part, has_ids=False)
