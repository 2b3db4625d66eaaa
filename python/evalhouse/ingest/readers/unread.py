"""Formats that are recognised and not read. As plain tables they would give wrong numbers, or none."""

from evalhouse.errors import NotAResultError
from evalhouse.ingest.readers.source_file import SourceFile

# Each format's telltale top-level keys. The misleading ones give wrong numbers even with --column.
_MISLEADING = (
    ("a score file of BFCL, which lists only the failures", {"accuracy", "correct_count", "total_count"}),
    ("HELM's statistics of each instance", {"instance_id", "train_trial_index", "stats"}),
    ("Terminal-Bench's results", {"results", "n_resolved"}),
)
_OTHERS = (
    ("AlpacaEval's annotations", {"generator_1", "generator_2", "preference"}),
    ("evalchemy's results", {"results", "config", "model_source"}),
    ("EvalScope's reviews", {"index", "sample_score"}),
    ("a file of Every Eval Ever", {"schema_version", "evaluation_id"}),
    ("HELM's statistics", {"name", "count", "sum", "sum_squared"}),
    ("the metrics of OLMES", {"task_name", "task_hash", "model_hash", "metrics"}),
    ("the metrics of OLMES", {"all_primary_scores", "tasks"}),
    ("promptfoo's results", {"evalId", "results"}),
    ("a summary of simple-evals", {"score", "score:std"}),
    ("a report of SWE-bench", {"resolved_ids", "total_instances"}),
    ("a leaderboard entry of SWE-bench", {"resolved", "no_generation"}),
    ("the simulations of tau2-bench", {"info", "tasks", "simulations"}),
    ("a trial of Terminal-Bench", {"task_id", "is_resolved", "trial_name"}),
    ("the training log of a Hugging Face Trainer", {"log_history", "global_step"}),
)


def skip_unread_format(file: SourceFile) -> None:
    if file.kind not in ("json", "jsonl"):
        return
    for name, keys in _MISLEADING if file.options.column else (*_MISLEADING, *_OTHERS):
        if file.keys >= keys:
            raise NotAResultError(f"looked for a format that evalhouse reads, found {name}")
