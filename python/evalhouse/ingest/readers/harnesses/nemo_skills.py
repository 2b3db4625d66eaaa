"""NeMo-Skills: in a folder for each benchmark, an output file for each sampling seed, and `metrics.json`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from evalhouse.errors import NotAResultError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.harnesses.reported import finite, report
from evalhouse.ingest.readers.harnesses.samples import (
    Samples,
    hash_of_question,
    labels_of_question,
    land_labels,
    verdict,
)
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.partial_json import without_lists
from evalhouse.ingest.readers.source_file import SourceFile

_OUTPUT_NAME = re.compile(r"output(?:-rs(\d+))?")
_OWN_KEYS = frozenset({"symbolic_correct", "proof_status", "is_correct-plus"})
_USUAL_KEYS = frozenset({"generation", "num_generated_tokens", "predicted_answer", "judgement"})
# `tmp-eval-results` holds the outputs as they were before a judge saw them.
_RESULT_FOLDERS = ("eval-results", "tmp-eval-results")
# SimpleQA's judge answers with a letter, AA-LCR's with a word, and any other with "Judgement: yes".
_LETTER = re.compile(r"([ABC])(?!\w)")
_WORDS = {"yes": True, "correct": True, "no": False, "incorrect": False}
_PASS_AT = re.compile(r"pass@(\d+)")
# Entries that are counts or diagnostics, and no grader.
_NOT_SCORES = re.compile(r"num_.*|avg_tokens|gen_seconds|no_answer|timeout_error|invalid_.*|.*_statistics")
_RECORD = without_lists(but={"graded_list", "predicted_answer"})


def is_output(file: SourceFile) -> bool:
    if file.kind != "jsonl" or file.options.column:
        return False
    if not file.keys.isdisjoint(_OWN_KEYS):
        return True
    # Any program may call a file output.jsonl, but few number it by seed.
    telling = _USUAL_KEYS if file.stem.startswith("output-rs") else {"num_generated_tokens"}
    return bool(_OUTPUT_NAME.match(file.stem)) and not file.keys.isdisjoint(telling)


def is_metrics(file: SourceFile) -> bool:
    if file.kind != "json" or b'"num_entries"' not in file.content[:4096] or not isinstance(file.document, dict):
        return False
    return all(isinstance(modes, dict) and any("@" in mode for mode in modes) for modes in file.document.values())


def _go_above(load: Load, folder: Path) -> None:
    """A group of benchmarks has a folder of its own below `eval-results`."""
    results = next((above for above in (folder, folder.parent) if above.name in _RESULT_FOLDERS), None)
    load.identifier.go_by(results.parent if results else folder)


def _key(folder: Path, grader: str) -> str:
    return f"nemo-skills:{folder}:{grader}"


def read_output(file: SourceFile, load: Load) -> None:
    if "_chunk_" in file.stem:
        raise NotAResultError("looked for a whole output file of NeMo-Skills, found a chunk that is yet to be merged")
    graders: dict[str, Samples] = defaultdict(Samples)
    labels, has_text, unjudged = {}, True, []
    for position, (_, row) in enumerate(file.records(_RECORD)):
        # Line i of every seed's file is the same question.
        question, question_hash = str(position), hash_of_question(row)
        has_text &= question_hash is not None
        labels[question] = labels_of_question(row) | {"subset": row.get("subset_for_metrics")}
        stop = row.get("finish_reason")
        details = row.get("predicted_answer"), row.get("num_generated_tokens"), cells.is_capped(stop)
        for grader, score in _scores(row).items():
            graders[grader].add(question, score, None, question_hash, *details)
        if isinstance(judgement := row.get("judgement"), str) and _judged(row) is None:
            unjudged.append((question, question_hash, judgement))
    for grader in graders.keys() & {"correct", "judge_correct", "both_correct", "any_correct"}:
        for question, question_hash, judgement in unjudged:
            graders[grader].add(question, None, None, question_hash)
            graders[grader].unknown_verdicts.append(judgement.strip()[-30:])
    folder = file.path.parent
    named = _OUTPUT_NAME.fullmatch(file.stem)
    said: dict[str, Any] = {}
    if named:
        _go_above(load, folder.parent)
        said = {"benchmark": folder.name} | ({"sample_seed": named[1]} if named[1] else {"temperature": 0})
    part_ids = [
        samples.land(
            load,
            **load.identifier.identify(said | {"grader": grader}),
            has_ids=has_text,
            is_aligned=True,
            seeks=_key(folder, grader) if file.stem == "output" else None,
        )
        for grader, samples in graders.items()
        if samples.is_usable
    ]
    if not part_ids:
        raise NotAResultError("looked for a verdict in the output of NeMo-Skills; its metrics.json stands alone")
    land_labels(load, part_ids[0], labels)


def _scores(row: dict[str, Any]) -> dict[str, float | None]:
    """A row's verdicts, under the names that metrics.json gives them."""
    scores: dict[str, Any] = {}
    if "is_correct-plus" in row:
        scores = {"passing_base_tests": row["is_correct"], "passing_plus_tests": row["is_correct-plus"]}
    elif "proof_status" in row:
        scores = {"lean4_correct": row["proof_status"] == "completed"}
    elif "graded_list" in row:
        scores = {"accuracy": row["graded_list"][0]}
    elif "symbolic_correct" in row:
        scores = {"symbolic_correct": row["symbolic_correct"]}
    elif "is_correct" in row:
        # Earlier releases wrote the symbolic verdict under this name. RULER's score is a float.
        is_symbolic = "predicted_answer" in row and isinstance(row["is_correct"], bool)
        scores = {"symbolic_correct" if is_symbolic else "accuracy": row["is_correct"]}
    elif "swe-bench-metrics" in row:
        scores = {"issues_resolved": bool(row["swe-bench-metrics"]["resolved"])}
    elif "strict_eval" in row:
        scores = {
            f"prompt_{how}_accuracy": row[f"{how}_eval"]["follow_all_instructions"] for how in ("strict", "loose")
        }
    elif "passed" in row or row.get("status") in ("pass", "fail", "timeout"):
        scores = {"accuracy": row.get("passed", row.get("status") == "pass")}
    if judged := _judged(row):
        grader, is_correct = judged
        scores[grader] = is_correct
        if "symbolic_correct" in scores and grader == "judge_correct":
            symbolic = scores["symbolic_correct"]
            scores |= {"both_correct": symbolic and is_correct, "any_correct": symbolic or is_correct}
    return {grader: verdict(score) for grader, score in scores.items()}


def _judged(row: dict[str, Any]) -> tuple[str, bool] | None:
    """The grader and verdict of a row's judgement. None if it has none that can be understood."""
    if not isinstance(row.get("judgement"), str) or "expected_judgement" in row:
        return None
    _, marker, said = row["judgement"].replace("*", "").strip().rpartition("Judgement:")
    if not marker and (letter := _LETTER.match(said)) and (len(said) < 3 or not said[1].isspace()):
        return "correct", letter[1] == "A"
    word = re.match(r"\s*([a-z]*)", said.lower())
    if not word or (is_correct := _WORDS.get(word[1])) is None:
        return None
    is_empty = not marker and row.get("generation") is not None and not str(row["generation"]).strip()
    return "judge_correct", is_correct and not is_empty


def read_metrics(file: SourceFile, load: Load) -> None:
    folder = file.path.parent
    benchmarks = dict(_with_subsets(file.document))
    is_beside_outputs = len(benchmarks) == 1 and not benchmarks.keys().isdisjoint({folder.name, "_all_"})
    above = folder.parent if is_beside_outputs else folder
    _go_above(load, above)
    # A second summary, such as `metrics-ms8192.json` under a cap on length, is of another protocol.
    variant = found[1] if (found := re.fullmatch(r"metrics[-_](.+)", file.stem)) else None
    for key, slices in benchmarks.items():
        benchmark = folder.name if is_beside_outputs else key
        modes = slices[None]
        n = max((int(found[1]) for mode in modes if (found := _PASS_AT.fullmatch(mode))), default=1)
        first = next(iter(modes.values()))
        for grader in (name for name in first if not _NOT_SCORES.fullmatch(name) and finite(first[name]) is not None):
            part_id = load.part(
                **load.identifier.identify({"benchmark": benchmark, "grader": grader, "variant": variant}),
                location=key,
                declared_questions=first.get("num_entries"),
                declared_samples=n,
                offers=[_key(above / benchmark, grader)] if n == 1 and not variant else None,
            )
            for slice_name, figures in slices.items():
                _report(load, part_id, grader, figures, n, slice_name)


def _report(load: Load, part_id: int, grader: str, modes: dict[str, Any], n: int, slice_name: str | None) -> None:
    # On other scores than verdicts, its pass@k is the best of the first k.
    is_verdict = grader.endswith(("correct", "_tests"))
    for mode, figures in modes.items():
        if (percent := finite(figures.get(grader))) is None:
            continue
        found = _PASS_AT.fullmatch(mode)
        ours: dict[str, Any] = {}
        if mode == ("pass@1" if n == 1 else f"pass@1[avg-of-{n}]"):
            ours = {"metric": "mean"}
        elif found:
            ours = {"metric": "pass@k", "k": int(found[1]), "is_tentative": not is_verdict}
        name = f"nemo_{mode}" if ours.get("is_tentative") else mode
        report(load, part_id, name, percent / 100, slice_name=slice_name, is_rate=0 <= percent <= 100, **ours)
        spread = figures.get(f"{grader}_statistics") or {}
        if ours.get("metric") == "mean" and (se := finite(spread.get("std_err_across_runs"))) is not None:
            report(load, part_id, "std_err_across_runs", se, slice_name=slice_name)


def _with_subsets(document: dict[str, Any]) -> Iterator[tuple[str, dict[str | None, Any]]]:
    """Each benchmark with its slices. `mmlu-law` is a subset, unlike `mmlu-pro`, if the subsets add up to `mmlu`."""
    sizes = {key: next(iter(modes.values())).get("num_entries", 0) for key, modes in document.items()}
    keys = list(document)
    while keys:
        key, subsets, total = keys.pop(0), [], 0
        for other in keys:
            if total >= sizes[key] or not (other.startswith(f"{key}-") or key == "_all_"):
                break
            subsets.append(other)
            total += sizes[other]
        subsets = subsets if total == sizes[key] else []
        del keys[: len(subsets)]
        yield key, {None: document[key]} | {f"subset={s.removeprefix(f'{key}-')}": document[s] for s in subsets}
