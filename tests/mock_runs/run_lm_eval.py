"""Runs the real lm-evaluation-harness on its dummy model, with local tasks. Usage: python run_lm_eval.py FOLDER"""

import json
import os
import sys
import tempfile
from pathlib import Path

work = Path(tempfile.mkdtemp())
os.environ |= {"HF_HOME": str(work / "cache"), "HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1"}
# The processes of its bootstrap would each run this script again.
os.environ["DISABLE_MULTIPROC"] = "1"

rows = [
    {"question": f"What is {i}?", "answer": ["lol", "l", "no"][i % 3], "label": i % 2, "level": i % 2} for i in range(9)
]
(work / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
common = {
    "dataset_path": "json",
    "dataset_kwargs": {"data_files": {"test": str(work / "rows.jsonl")}},
    "test_split": "test",
    "doc_to_text": "{{question}}",
}
choice = common | {"output_type": "multiple_choice", "doc_to_choice": ["no", "yes indeed"], "doc_to_target": "label"}
first = {"function": "take_first"}
tasks = [
    common
    | {
        "task": "toy_gen",
        "output_type": "generate_until",
        "doc_to_target": "{{answer}}",
        "repeats": 3,
        "generation_kwargs": {"until": ["\n"], "do_sample": True, "temperature": 0.7},
        "metric_list": [{"metric": "exact_match", "aggregation": "mean", "higher_is_better": True}],
        "filter_list": [
            {"name": "whole", "filter": [first]},
            {"name": "letter", "filter": [{"function": "regex", "regex_pattern": "(l)"}, first]},
            {"name": "maj@3", "filter": [{"function": "majority_vote"}, first]},
        ],
    },
    choice | {"task": "toy_a", "metric_list": [{"metric": name} for name in ("acc", "acc_norm", "f1")]},
    choice | {"task": "toy_b", "metric_list": [{"metric": "acc"}]},
    common
    | {
        "task": "toy_ppl",
        "output_type": "loglikelihood",
        "doc_to_target": "{{answer}}",
        "metric_list": [{"metric": "perplexity"}, {"metric": "acc"}],
    },
    {"group": "toy_group", "task": ["toy_a", "toy_b"], "aggregate_metric_list": [{"metric": "acc"}]},
]
for place, task in enumerate(tasks):
    (work / f"{place}.yaml").write_text(json.dumps(task))

from lm_eval import simple_evaluate  # noqa: E402
from lm_eval.loggers import EvaluationTracker  # noqa: E402
from lm_eval.tasks import TaskManager  # noqa: E402

manager = TaskManager(include_path=str(work), include_defaults=False)
for names, limit in ((["toy_gen", "toy_group", "toy_ppl"], None), (["toy_gen"], 4)):
    tracker = EvaluationTracker(output_path=sys.argv[1])
    results = simple_evaluate(
        "dummy",
        "pretrained=toy/model,revision=step100",
        names,
        limit=limit,
        bootstrap_iters=100,
        task_manager=manager,
        evaluation_tracker=tracker,
    )
    samples = results.pop("samples")
    tracker.save_results_aggregated(results=results, samples=samples)
    for name, logged in samples.items():
        tracker.save_results_samples(task_name=name, samples=logged)
