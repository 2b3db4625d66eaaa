"""Which evaluation an Inspect log is of: its model, its task and all that they were given."""

from typing import Any

from evalhouse.ingest.readers.harnesses.naming import WEIGHTS, known, name_model
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.settings import Setting, settings_of, without

# Options that change no answer: they choose samples, aggregate them, or control how the run proceeds.
_NOT_SETTINGS = (
    *("limit", "sample_id", "sample_shuffle", "epochs", "epochs_reducer", "max_samples", "notification", "acp_server"),
    *("fail_on_error", "continue_on_fail", "sandbox_cleanup", "sandbox_prebuilt", "score_display"),
)


def identity_of(load: Load, log: dict[str, Any]) -> dict[str, Any]:
    """What the log says of all its scorers, for `Identifier.identify`."""
    spec, plan = log["eval"], log.get("plan") or {}
    config, arguments = spec.get("config") or {}, spec.get("model_args") or {}
    generation = (spec.get("model_generate_config") or {}) | known(**(plan.get("config") or {}))
    limit, size = config.get("limit"), (spec.get("dataset") or {}).get("samples")
    steps = [step for step in plan.get("steps") or () if isinstance(step, dict)]
    sandbox = spec.get("sandbox")
    recorded = {
        **without(arguments, *WEIGHTS),
        **without(generation, "temperature", "max_tokens", "seed"),
        **{name: value for name, value in without(config, *_NOT_SETTINGS).items() if value is not False},
        "solver": spec.get("solver") or "+".join(str(step.get("solver")) for step in steps),
        "solver_args": {f"{step.get('solver')}": step.get("params") for step in steps},
        "model_roles": spec.get("model_roles"),
        "task": {
            "version": spec.get("task_version") or None,
            "dataset": (spec.get("dataset") or {}).get("name"),
            "sandbox": sandbox.get("type") if isinstance(sandbox, dict) else sandbox,
            # `task_args` includes the defaults, so passing a default explicitly makes no new evaluation.
            **(spec.get("task_args") or spec.get("task_args_passed") or {}),
        },
    }
    metadata = spec.get("metadata") if isinstance(spec.get("metadata"), dict) else None
    return {
        **name_model(load, arguments.get("model_path") or spec.get("model"), arguments),
        **known(temperature=generation.get("temperature"), max_tokens=generation.get("max_tokens")),
        # Only a number is a limit. A range of samples, like a list of ids, is treated as a shard of the task.
        **known(limit=limit if isinstance(limit, int) and not (size and limit >= size) else None),
        "harness_seed": generation.get("seed"),
        "benchmark": spec["task"],
        "settings": settings_of(recorded) + settings_of({"metadata": metadata}, is_optional=True),
    }


def size_if_chosen(log: dict[str, Any]) -> int | None:
    """The size of the task's data set, if the log is of chosen samples."""
    config = log["eval"].get("config") or {}
    is_chosen = config.get("sample_id") is not None or isinstance(config.get("limit"), list)
    return (log["eval"].get("dataset") or {}).get("samples") if is_chosen else None


def scorer_settings(log: dict[str, Any], grader: str, scores: list[dict[str, Any]]) -> tuple[Setting, ...]:
    """The options of one scorer, such as the model that grades."""
    scorers = (scorer for scorer in log["eval"].get("scorers") or () if scorer.get("name") == grader.partition("/")[0])
    options = next((score["params"] for score in scores if score.get("params")), None)
    return settings_of({"scorer": options or next((scorer.get("options") for scorer in scorers), None)})
