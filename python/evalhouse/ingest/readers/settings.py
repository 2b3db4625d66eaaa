"""The settings that a file records. All of them tell experiments apart, except those known to change no answer."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from evalhouse.ingest.readers import cells, limits
from evalhouse.scrubbing import drop_secrets
from evalhouse.settings.roles import plain_name

# Each is matched against every level of a name.
_NO_EFFECT_BY_KIND = {
    "paths": r"(.*_)?(output|out|logs?|save|download|offload|work|te?mp|results?)_(path|dir|folder|file|prefix)"
    r"|(ca_cert|source)_(path|file)|cwd|path|file|file_?name|(.*_)?cach(e|ing)(_.*)?",
    "servers": r"((base|api|server|endpoint|proxy)_?)?url|api_base|host(name)?|port|(extra_)?headers?"
    r"|verify_certificate",
    "devices": r"device.*|(num_|n_)?gpus?|gpu_.*|.*_parallel(_size)?|parallelize|(tp|dp|pp)(_size|_plan)?|distributed.*"
    r"|.*memory.*|mem_fraction.*|low_cpu_mem_usage|use_accelerate|swap_space|enforce_eager|compile|load_format|(block|num)_(size|blocks)"
    r"|max_lora_rank|(local_|global_)?rank|world_size|(num_|n_)?(shard|chunk|node|worker)s?(_id|_index|_idx)?",
    "batches": r"(.*_)?batch(es|ed|ing)?(_.*)?|max_num_seqs",
    "times": r"date|time|timestamp|created|.*_at|(?!max_).*_(time|seconds|secs?|ms)|elapsed.*|duration|latency|runtime",
    "ids": r"(run|job|eval|slurm_job|session|request|trace)(_?id)?|uuid|pid|git.*|commit|notes?|comments?",
    "tools": r"(harness|tool|lm_eval|lighteval|inspect|transformers|vllm|torch|python|schema)_(version|sha)",
    "concurrency": r".*concurren.*|.*connections|(.*_)?retr(y|ies)(_.*)?|is_async"
    r"|(num|max)_(workers|procs?|processes|threads|tasks|subprocesses|sandboxes)",
    "logging": r"verbose|log_.*|(top_|prompt_)?logprobs|trust_remote_code|bootstrap_iters|disable_log.*"
    r"|(use_)?(wandb|tensorboard|mlflow).*",
}
_NO_EFFECT = re.compile("|".join(_NO_EFFECT_BY_KIND.values()))
_ADDRESS = re.compile(r" at 0x[\da-fA-F]+")
_ABSOLUTE_PATH = re.compile(r"(?:/[^/\s]+)+/([^/\s]+)/?")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d+)?|\d,\d{1,2}")
# An object with more members than this is data, such as a table of logit biases, and counts as one setting.
_MOST_MEMBERS = 60


class Setting(NamedTuple):
    name: str
    value: str
    # Whether a file that lacks it may still have had it, as with a column that happens to be constant.
    is_optional: bool


def settings_of(recorded: Mapping[str, Any], *, is_optional: bool = False) -> tuple[Setting, ...]:
    """Settings of any depth, named like `solver.tools`. What is null or empty was not set."""
    if not recorded:
        return ()
    return tuple(Setting(name, value, is_optional) for name, value in _flatten(drop_secrets(dict(recorded)), ""))


@lru_cache(4096)
def has_no_effect(name: str) -> bool:
    return any(_NO_EFFECT.fullmatch(plain_name(level)) for level in name.split("."))


def without(fields: Mapping[str, Any] | None, *names: str) -> dict[str, Any]:
    return {name: value for name, value in (fields or {}).items() if name not in names}


def without_addresses(text: str) -> str:
    """Python prints a function with its place in memory, which differs from run to run."""
    return _ADDRESS.sub("", text)


def _flatten(fields: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        # A top-level timeout only limits the wait for the model. A nested one, such as a task's, can change verdicts.
        if has_no_effect(name) or (not prefix and name.endswith("timeout")):
            continue
        if isinstance(value, dict) and len(value) <= _MOST_MEMBERS:
            yield from _flatten(value, f"{prefix}{name}.")
        elif text := _as_text(value):
            yield prefix + name, text


def _as_text(value: object) -> str | None:
    """One spelling for what a command line and a configuration file write differently."""
    if value is None or value in ([], {}):
        return None
    text = without_addresses(value if isinstance(value, str) else json.dumps(value, sort_keys=True, ensure_ascii=False))
    if text.lower() in ("true", "false"):
        return text.lower()
    if _NUMBER.fullmatch(text):
        return repr(float(text.replace(",", "."))).removesuffix(".0")
    if path := _ABSOLUTE_PATH.fullmatch(text):
        return path[1]
    text = cells.composed(text.encode(errors="replace").decode())
    if len(text) > limits.MAX_LABEL_CHARACTERS:
        return f"{text[:100]}... #{cells.id_from_hash(cells.text_hash(text))[:8]}"
    return None if text == "None" else text
