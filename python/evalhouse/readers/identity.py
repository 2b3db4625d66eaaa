"""Which evaluation a result belongs to: from the options, then the file, then its path."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from evalhouse.config import PATTERN_FIELD
from evalhouse.errors import BadFileError
from evalhouse.readers import cells
from evalhouse.readers.roles import IDENTITY, SETTABLE
from evalhouse.readers.source_file import SourceFile

_STEP = re.compile(r"(?:checkpoint|ckpt|global[-_]?step|step|iter)[-_=]?(\d{1,15})", re.IGNORECASE)
_SEED = re.compile(r"(?:^|[-_/. ])seed[-_=]?(\d+)(?=$|[-_/. ])", re.IGNORECASE)
_PROTOCOL = re.compile(r"greedy|(?:temperature|temp|t(?=[-_=]?\d\.))[-_=]?(\d(?:\.\d+)?)", re.IGNORECASE)
_PLAIN_STEM = re.compile(r"(evals?|results?|samples|scores|counts|outputs?|metrics|data|[-_.])+", re.IGNORECASE)
_FIELD_SHAPES = {"step": r"\d+", "shots": r"\d+", "temperature": r"\d+(?:\.\d+)?"}


def step_in(name: str) -> int | None:
    """The step of a name that is nothing else, such as `checkpoint-100`."""
    return int(found[1]) if (found := _STEP.fullmatch(name)) else None


def parse_step(text: str) -> int | None:
    return cells.integer(text) if (step := step_in(text)) is None else step


def protocol_of(
    temperature: float | None, shots: int | None = None, limit: object = None, settings: str | None = None
) -> str | None:
    """`greedy`, `t=0.6`, `t=0.6,shots=5,limit=20`; None when nothing is known."""
    sampling = None if temperature is None else "greedy" if temperature == 0 else f"t={round(float(temperature), 6)}"
    parts = [sampling, None if shots is None else f"shots={shots}", limit and f"limit={limit}", settings]
    return ",".join(str(part) for part in parts if part) or None


def name_run(run: str | None, config: str | None, seed: str | None) -> dict[str, str | None]:
    """The run, seeded_run, config and seed of a trained model, from whichever of them are known."""
    if run is None:
        run = config if config is None or seed is None else f"{config}_seed{seed}"
    if run is None:
        return {"run": None, "seeded_run": None, "config": None, "seed": seed}
    found = _SEED.search(run)
    if found and seed is not None and found[1].lstrip("0") != seed.lstrip("0") and seed.isdigit():
        raise BadFileError(
            f"the training seed of {run!r} to be {found[1]}",
            f"seed {seed}",
            rule="unambiguous_column",
            remedy="If that is the seed of the sampler, pass --column sample_seed=seed.",
        )
    if found and seed is None:
        seed = found[1]
    if not found and seed is not None:
        found = re.search(rf"(?:^|[-_/. ])(?:s|seed[-_=]?)?{re.escape(seed)}$", run)
        if found and found[0][1:] == seed and not seed.lower().startswith("s"):
            found = None  # `llama-3` with seed 3 is a coincidence.
    unseeded = (run[: found.start()] + run[found.end() :]).strip("-_/. ") if found else run
    return {
        "run": run,
        "seeded_run": run if found or seed is None else f"{run}_seed{seed}",
        "config": config or unseeded or run,
        "seed": seed,
    }


class Identifier:
    """Completes what one file says about its evaluations, and remembers where each field came from."""

    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self.origins: dict[str, str] = {}
        matched = _match_pattern(file)
        self._is_unmatched = matched is None
        self.given: dict[str, str] = {**(matched or {}), **file.options.set}
        self._folder, self._stem = file.path.parent, file.stem
        self._overridden: dict[str, object] = {}
        self.labels = {name.lower(): value for name, value in self.given.items() if name not in SETTABLE}

    def go_by(self, folder: Path, stem: str = "") -> None:
        """Take names from this folder and stem, where the rest of the file's path is its format's own."""
        self._folder, self._stem = folder, stem

    def identify(self, said: Mapping[str, Any], origins: Mapping[str, str] | None = None) -> dict[str, Any]:
        """The identity columns of raw.parts.

        `said` holds fields of `roles.IDENTITY`, `limit`, and `settings` that the protocol
        should also name. A field that is absent comes from the path;
        one that is None was left blank, and stays unknown.
        """
        fields = dict(said)
        self.origins |= {name: (origins or {}).get(name, "the file") for name in said}
        for name in self.given.keys() & IDENTITY:
            self._refuse_to_merge(name, said.get(name))
            fields[name] = self.given[name]
            self.origins[name] = "--set" if name in self._file.options.set else "--pattern"
        for name, value in self._from_path(fields).items():
            if name not in fields and value is not None:
                fields[name] = value
                self.origins[name] = "the path"
        temperature = self._typed(fields, "temperature", cells.number)
        shots = self._typed(fields, "shots", cells.integer)
        sample_seed = fields.get("sample_seed")
        return {
            **name_run(fields.get("run"), fields.get("config"), fields.get("seed")),
            "step": self._typed(fields, "step", parse_step),
            "benchmark": fields.get("benchmark"),
            "protocol": fields.get("protocol")
            or protocol_of(temperature, shots, *map(fields.get, ("limit", "settings"))),
            "grader": fields.get("grader"),
            "slot": None if sample_seed is None else f"sample_seed={sample_seed}",
            "temperature": temperature,
            "max_tokens": self._typed(fields, "max_tokens", cells.integer),
            "recorded_at": cells.moment_in_name(self._file.path.name),
        }

    def _refuse_to_merge(self, name: str, value: object) -> None:
        if value is not None and self._overridden.setdefault(name, value) != value:
            raise BadFileError(
                f"one {name}, as the options give it as {self.given[name]!r}",
                f"{self._overridden[name]!r} and {value!r}",
                rule="unambiguous_column",
                remedy=f"Leave {name} out of --set and --pattern for this file.",
            )

    def _typed(self, fields: Mapping[str, Any], name: str, parse: Callable[[str], Any]) -> Any:
        value = fields.get(name)
        try:
            return parse(value) if isinstance(value, str) else value
        except ValueError as error:
            raise BadFileError(
                f"{error} as the {name}",
                repr(value),
                location=self.origins.get(name),
                remedy="Mend the value, or say what the column is with --column ROLE=NAME.",
            ) from None

    def _from_path(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        needs_run = "run" not in fields and "config" not in fields
        if self._is_unmatched and (needs_run or "benchmark" not in fields):
            raise BadFileError(
                f"a path that ends like {self._file.options.pattern}",
                str(self._file.path.relative_to(self._file.root)),
                rule="matches_pattern",
                remedy="Change --pattern, or give this file a source of its own.",
            )
        found: dict[str, Any] = {}
        root = min(self._file.root, self._folder, key=lambda folder: len(folder.parts))
        # The part nearest the file has the last word on the step and the temperature.
        stem = _take_plain_parts([self._stem] if self._stem else [], found)
        folders = _take_plain_parts(self._folder.parts[len(root.parts) :][::-1], found)[::-1]
        above = list(root.parts[1:])
        benchmark = (fields.get("benchmark") or "").lower()
        if not stem and folders and "benchmark" not in fields:
            stem = [folders.pop()]
        if "benchmark" not in fields:
            found["benchmark"] = stem[0] if stem else root.name
        elif stem and not _PLAIN_STEM.fullmatch(name := stem[0].removesuffix(".jsonl_results")):
            folders.append(name)
        folders = [folder for folder in folders if folder.lower() != benchmark]
        # With nothing below the source to go by, the nearest folder that has a name of its own is the run.
        while above and all(_SEED.fullmatch(folder) for folder in folders):
            folders[:0] = [part for part in _take_plain_parts([above.pop()], found) if part.lower() != benchmark]
        if needs_run:
            found["run"] = "/".join(folders) or self._file.stem
        elif not _SEED.search(fields.get("run") or "") and "sample_seed" not in fields:
            found["seed"] = next((seed[1] for part in folders if (seed := _SEED.search(part))), None)
        return found


def _take_plain_parts(parts: Any, found: dict[str, Any]) -> list[str]:
    """The parts of a path that are neither a step nor a protocol. Those two go into `found`."""
    others = []
    for part in parts:
        if step := _STEP.fullmatch(part):
            found.setdefault("step", int(step[1]))
        elif protocol := _PROTOCOL.fullmatch(part):
            found.setdefault("temperature", float(protocol[1] or 0))
        else:
            others.append(part)
    return others


def _match_pattern(file: SourceFile) -> dict[str, str] | None:
    """The fields that the pattern finds at the end of the file's path; None if it does not fit."""
    if file.options.pattern is None:
        return {}
    pieces = PATTERN_FIELD.split(file.options.pattern.removeprefix("./").lstrip("/"))
    names = pieces[1::2]
    pieces[0::2] = [re.escape(text).replace(r"\*", "[^/]*") for text in pieces[0::2]]
    pieces[1::2] = [f"({_FIELD_SHAPES.get(name, '[^/]+')})" for name in names]
    found = re.search(f"/{''.join(pieces)}(?:\\.gz)?$", file.path.as_posix())
    return dict(zip(names, found.groups(), strict=True)) if found else None
