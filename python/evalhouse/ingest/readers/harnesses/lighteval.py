"""lighteval: a results file, and a Parquet file of details for each of its tasks. Each metric is a grader."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from evalhouse.errors import NotAResultError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.harnesses.naming import TIMESTAMP, WEIGHTS, known, name_model
from evalhouse.ingest.readers.harnesses.reported import finite, names_a_share, report_aggregate, report_group
from evalhouse.ingest.readers.harnesses.samples import Samples, as_score, labels_of_question, land_labels
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.settings import settings_of, without, without_addresses
from evalhouse.ingest.readers.source_file import SourceFile

_DETAILS_NAME = re.compile(rf"details_(.+?)(?:_({TIMESTAMP}))?")
# A share of n samples: `math_pass@1:4_samples`, `codegen_pass@1:16`, `pass@k:k=1&n=4`, `avg@n:n=4`.
_SHARE_OF_N = re.compile(r"(?:pass@1:|pass@k:k=1&n=|avg@[nk]:[nk]=)(\d+)(?:_samples)?$")
_EARLY = ("example", "metrics", "specifics", "cont_tokens")
_CURRENT = ("doc.id", "doc.query", "doc.specific", "doc.num_samples", "metric", "model_response.output_tokens")
# Not settings: these are already in the identity, or only say how results are counted and aggregated.
_NOT_OF_THE_RUN = (
    "model_name",
    "model_config",
    "generation_parameters",
    "max_samples",
    "total_evaluation_time_secondes",
)
_SOMETIMES_RECORDED = ("model_sha", "model_dtype", "model_size")
_NOT_OF_THE_TASK = (
    *("name", "full_name", "suite", "metric", "metrics", "num_fewshots", "original_num_docs", "effective_num_docs"),
    *("solver", "scorer", "sample_fields", "sample_to_fewshot", "filter", "hf_avail_splits", "trust_dataset"),
)


def is_results(file: SourceFile) -> bool:
    return file.keys >= {"config_general", "results"} and file.kind == "json"


def is_details(file: SourceFile) -> bool:
    is_early = file.keys >= {"example", "metrics", "predictions"}
    return file.kind == "parquet" and (is_early or file.keys >= {"doc", "model_response", "metric"})


def _task(key: str) -> dict[str, Any]:
    """The benchmark and shots of `suite|task|shots`, or of `task|shots`."""
    parts = key.split("|")
    numbers = [part for part in parts[1:] if part.isdigit()]
    return known(benchmark=parts[-1 - len(numbers)], shots=int(numbers[0]) if numbers else None)


def _key(folder: Path, stamp: str | None, task: str, metric: str) -> str:
    """A task's name for matching results to details: some releases replace its punctuation in file names."""
    name = re.sub(r"[\W_]+", "_", f"{task}_{stamp}")
    return f"lighteval:{cells.text_hash(f'{folder}/{name}')}:{metric}"


@lru_cache(256)
def _grader(metric: str) -> str:
    """A metric's name spells out its parameters, functions among them."""
    return re.sub(r"<function ([^>]+)>", r"\1", without_addresses(metric))


def _said(load: Load, general: dict[str, Any], config: dict[str, Any]) -> dict[str, Any]:
    """What the results say of one task's evaluations."""
    model = found if isinstance(found := general.get("model_config"), dict) else {}
    generation = general.get("generation_parameters") or model.get("generation_parameters") or {}
    seed = model.get("seed") if generation.get("seed") is None else generation["seed"]
    recorded = {
        **without(general, *_NOT_OF_THE_RUN, *_SOMETIMES_RECORDED),
        **without(model, *_NOT_OF_THE_RUN, *WEIGHTS, "seed"),
        **without(generation, "temperature", "max_new_tokens", "seed"),
        "task": {name: value for name, value in without(config, *_NOT_OF_THE_TASK).items() if value is not False},
    }
    optional = {name: general.get(name) for name in _SOMETIMES_RECORDED}
    return {
        **name_model(load, general.get("model_name") or model.get("model_name"), model),
        **known(temperature=generation.get("temperature"), max_tokens=generation.get("max_new_tokens")),
        "harness_seed": seed if generation.get("temperature") else None,
        "settings": settings_of(recorded) + settings_of(optional, is_optional=True),
    }


def read_results(file: SourceFile, load: Load) -> None:
    document = file.document
    general = document["config_general"]
    stamp = found[0] if (found := re.search(TIMESTAMP, file.stem)) else None
    load.identifier.go_by(file.path.parent)
    configs = document.get("config_tasks") or {}
    is_empty = True
    for key, results in document["results"].items():
        config = configs.get(key) or configs.get(key.rpartition("|")[0]) or {}
        size = n if (n := config.get("effective_num_docs") or 0) > 0 else None
        limit = limit if (limit := general.get("max_samples")) and (size is None or limit < size) else None
        said = _said(load, general, config) | _task(key) | known(limit=limit)
        shares: dict[str, tuple[str, float]] = {}
        for metric, stored in results.items():
            if key == "all" or metric.endswith("_stderr") or (value := finite(stored)) is None:
                continue
            se, grader, is_empty = results.get(f"{metric}_stderr"), _grader(metric), False
            graded = said | known(grader=grader, higher_is_better=_property(config, metric, "higher_is_better"))
            if ":_average" in key:
                group = load.identifier.identify(graded | {"benchmark": said["benchmark"].removesuffix(":_average")})
                report_group(load, load.part(**group, location=key), grader, value, se)
                continue
            part_id = load.part(
                **load.identifier.identify(graded),
                location=key,
                declared_questions=size and (limit or size),
                unchecked_limit=None if size else limit,
                offers=[_key(folder, stamp, key, grader) for folder in file.path.parents],
            )
            how = _property(config, metric, "corpus_level_fn")
            report_aggregate(load, part_id, grader, value, se, is_mean=how == "mean" if how else names_a_share(metric))
            if share := _SHARE_OF_N.search(metric):
                other, other_value = shares.setdefault(share[1], (grader, value))
                if abs(value - other_value) > 1e-6:
                    message = f"It is {value:.4g} by {grader} and {other_value:.4g} by {other}, on as many samples."
                    remedy = (
                        "The two metrics match answers in different ways. Check a few samples before quoting either."
                    )
                    load.remark(part_id, "graders_disagree", message, remedy)
    if is_empty:
        raise NotAResultError("looked for figures in lighteval's results")


def _property(config: dict[str, Any], metric: str, name: str) -> Any:
    """What the task's definition says of a metric, which may be one of a group."""
    for entry in config.get("metrics") or config.get("metric") or ():
        names = entry.get("metric_name") if isinstance(entry, dict) else None
        if metric == names or (isinstance(names, list) and metric in names):
            return entry[name].get(metric) if isinstance(entry.get(name), dict) else entry.get(name)
    return None


def read_details(file: SourceFile, load: Load) -> None:
    graders: dict[str, Samples] = defaultdict(Samples)
    labels = {}
    seen: Counter[str] = Counter()
    n_drawn = set()
    for row, n_tokens in _rows(file):
        doc = row.get("doc") or {}
        n_drawn.add(doc.get("num_samples"))
        question_hash = cells.text_hash(doc.get("query") or row.get("example") or "")
        question = str(doc.get("id") or cells.id_from_hash(question_hash))
        # The harness counts a question that its data set repeats as two.
        seen[question] += 1
        question += f"#{seen[question]}" if seen[question] > 1 else ""
        specifics = found if isinstance(found := doc.get("specific") or row.get("specifics"), dict) else {}
        labels[question] = labels_of_question(specifics)
        answer = (specifics.get("extracted_predictions") or [None])[0]
        metrics = row.get("metric") or row.get("metrics") or {}
        for metric, value in (_literal(metrics) if isinstance(metrics, str) else metrics).items():
            graders[_grader(metric)].add(question, as_score(value), 0, question_hash, answer, n_tokens)
    named = _DETAILS_NAME.fullmatch(file.stem)
    task, stamp = named.groups() if named else (file.stem, None)
    folder = file.path.parent
    output = next((parent.parent for parent in file.path.parents if parent.name == "details"), folder)
    load.identifier.go_by(folder.parent if re.fullmatch(TIMESTAMP, folder.name) else folder)
    load.identifier.expect_companion()
    part_ids = []
    for metric, samples in graders.items():
        if samples.is_usable:
            part = load.identifier.identify(_task(task) | {"grader": metric})
            part |= {"seeks": _key(output, stamp, task, metric), "is_identity_guessed": True, "settings": None}
            # A name such as `codegen_pass@1:16` is fixed, however many samples were drawn.
            n = min([int(share[1]), *filter(None, n_drawn)]) if (share := _SHARE_OF_N.search(metric)) else None
            part_ids.append(samples.land_metric(load, metric, n, **part))
    if not part_ids:
        raise NotAResultError("looked for a score of each question in lighteval's details")
    land_labels(load, part_ids[0], labels)


def _literal(text: str) -> dict[str, Any]:
    """Releases of 2024 stored every cell as a Python repr. Only the plain numbers in it are scores."""
    pairs = re.findall(r"[{,] ?'([^']+)': (?:np\.\w+\()?(True|False|-?\d[\d.e+-]*)\)?(?=[,}])", text)
    return {name: ast.literal_eval(value) for name, value in pairs}


def _rows(file: SourceFile) -> Iterator[tuple[dict[str, Any], int | None]]:
    """Each row without its transcript, and its count of generated tokens if it has one response."""
    is_current = "doc" in file.keys
    tokens = "model_response" if is_current else "cont_tokens"
    for batch in file.parquet().iter_batches(64, columns=list(_CURRENT if is_current else _EARLY)):
        counts: list[int | None] = [None] * len(batch)
        if tokens in batch.schema.names:
            counts = _token_counts(batch[tokens].flatten()[0] if is_current else batch[tokens]) or counts
            batch = batch.drop_columns(tokens)
        yield from zip(batch.to_pylist(), counts, strict=True)


def _token_counts(lists: pa.Array) -> list[int | None] | None:
    while pa.types.is_list(lists.type):
        lengths = pc.list_value_length(lists).to_pylist()
        if not pa.types.is_list(lists.type.value_type):
            return [length or None for length in lengths]
        if set(lengths) != {1}:
            break
        lists = lists.flatten()
    return None
