"""Runs, steps and temperatures, as harnesses write them into model and file names."""

import re
from typing import Any

from evalhouse.readers.identity import step_in
from evalhouse.readers.landing import Load

TIMESTAMP = r"\d{4}-\d\d-\d\dT\d\d[-:_]\d\d[-:_]\d\d(?:\.\d+)?"
_TEMPERATURE = re.compile(r"[-_]temp(?:erature)?[-_=]?(\d(?:\.\d+)?)(?=$|[-_])")


def name_model(load: Load, model: object, revision: object = None) -> dict[str, Any]:
    """The run and step of a model such as `runs/a/checkpoint-100`, or `pythia-70m` at revision `step100`."""
    if not model or not isinstance(model, str):
        return {}
    said: dict[str, Any] = {}
    parts = []
    for part in model.rstrip("/").split("/"):
        if (step := step_in(part)) is None:
            parts.append(part)
        else:
            said["step"] = step
    run = "/".join(parts)
    if revision and revision != "main":
        # OLMo's revisions are like `step1000-tokens4B`.
        if (step := step_in(re.sub(r"-tokens\w+$", "", str(revision)))) is None:
            run += f"@{revision}"
        else:
            said["step"] = step
    # A configuration given in the options names the run better than a model name that several may share.
    return said | ({"run": run} if run.strip("./") and "config" not in load.identifier.given else {})


def split_temperature(stem: str) -> tuple[str, dict[str, Any]]:
    """`llama_temp_0.8` as `llama`, and the temperature as a field of the identity."""
    found = _TEMPERATURE.search(stem)
    return (stem[: found.start()] + stem[found.end() :], {"temperature": float(found[1])}) if found else (stem, {})


def without_word(stem: str, word: str) -> str:
    """A stem less the benchmark's name, so that one model's files on two benchmarks name one run."""
    return re.sub(rf"(^|[-_.]){re.escape(word)}(?=$|[-_.])", "", stem, flags=re.IGNORECASE).strip("-_.")


def range_of_questions(start: str, end: str) -> str | None:
    """A limit for the protocol, from a start and an end of which 0 and -1 mean all."""
    return None if (start, end) == ("0", "-1") else f"{start}-{'end' if end == '-1' else end}"


def known(**fields: Any) -> dict[str, Any]:
    """The fields that a file states. The others are left to its path."""
    return {name: value for name, value in fields.items() if value is not None}
