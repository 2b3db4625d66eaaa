"""Runs, steps and temperatures, as harnesses write them into model and file names."""

import re
from collections.abc import Mapping
from typing import Any

from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.paths import step_in

TIMESTAMP = r"\d{4}-\d\d-\d\dT\d\d[-:_]\d\d[-:_]\d\d(?:\.\d+)?"
_TEMPERATURE = re.compile(r"[-_]temp(?:erature)?[-_=]?(\d(?:\.\d+)?)(?=$|[-_])")
_STEP_IN_REVISION = re.compile(r"(?:^|[-_])((?:global_?)?step[-_]?\d+)(?:[-_]tokens\w+)?(?=$|[-_])")
_ADAPTERS = ("peft", "delta", "lora_local_path", "lora_path", "lora_paths", "lora", "adapter", "adapter_path")
_FILES = ("subfolder", "gguf_file")
# The arguments that say which weights a model has. They are part of the run's name, and no settings.
WEIGHTS = (*_ADAPTERS, *_FILES, "revision", "model_path")


def name_model(load: Load, model: object, arguments: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The run and step of a model such as `runs/a/checkpoint-100`, given the arguments with which it was loaded."""
    given = {name: str(value) for name, value in (arguments or {}).items() if name in WEIGHTS and value}
    adapter = next((given[name] for name in _ADAPTERS if name in given), None)
    if not isinstance(model, str) or not model:
        return {}
    said: dict[str, Any] = {}
    parts = []
    path = "/".join([(adapter or model).rstrip("/"), *(given[name] for name in _FILES if name in given)])
    for part in path.split("/"):
        if (step := step_in(part)) is None:
            parts.append(part)
        else:
            said["step"] = step
    run = "/".join(parts).rstrip("/")
    if adapter and not run.strip("./"):
        run = f"{model}@adapter"
    if (revision := given.get("revision", "main")) != "main":
        # OLMo's are like `stage1-step1000-tokens5B`, and each stage counts its steps anew.
        if found := _STEP_IN_REVISION.search(revision):
            said["step"] = step_in(found[1])
            revision = (revision[: found.start()] + revision[found.end() :]).strip("-_")
        elif (step := step_in(revision)) is not None:
            said["step"], revision = step, ""
        run += f"@{revision}" if revision else ""
    # A configuration given in the options names the run better than a model name that several may share.
    return said | ({"run": run} if run.strip("./") and "config" not in load.identifier.given else {})


def split_temperature(stem: str) -> tuple[str, dict[str, Any]]:
    """`llama_temp_0.8` as `llama`, and the temperature as a field of the identity."""
    found = _TEMPERATURE.search(stem)
    return (stem[: found.start()] + stem[found.end() :], {"temperature": float(found[1])}) if found else (stem, {})


def without_word(stem: str, word: str) -> str:
    """A stem less the benchmark's name, so that one model's files on two benchmarks name one run."""
    return re.sub(rf"(^|[-_.]){re.escape(word)}(?=$|[-_.])", "", stem, flags=re.IGNORECASE).strip("-_.")


def base_model(model: object, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """As a setting: the model that an adapter was put on."""
    return {"base_model": model} if any(map(arguments.get, _ADAPTERS)) else {}


def known(**fields: Any) -> dict[str, Any]:
    """The fields that are not None. `Identifier.identify` takes those that are absent from the path."""
    return {name: value for name, value in fields.items() if value is not None}
