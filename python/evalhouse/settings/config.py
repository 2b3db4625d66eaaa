"""evalhouse.yml, and the options that a source can carry."""

import re
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import BaseModel, Field, PositiveInt, ValidationError, field_validator, model_validator

from evalhouse.errors import UsageError
from evalhouse.scrubbing import drop_secrets
from evalhouse.settings.card import CardSettings
from evalhouse.settings.declaration import Declaration, Figure
from evalhouse.settings.roles import CHOICES, ROLES, SETTABLE
from evalhouse.settings.section import Section

PATTERN_FIELD = re.compile(r"\{(\w+)\}")
# PostgreSQL cuts an identifier to 63 bytes.
MAX_PREFIX_BYTES = 63 - len("marts")


class SourceOptions(Section):
    """What a source's files do not say themselves."""

    set: dict[str, str] = {}
    pattern: str | None = None
    column: dict[str, str] = {}

    @classmethod
    def of(cls, fields: Mapping[str, object] | None, pattern: str | None, column: Mapping[str, str] | None) -> Self:
        """From the arguments of a Python call."""
        texts = {k: str(v).lower() if isinstance(v, bool) else str(v) for k, v in (fields or {}).items()}
        return checked(cls, {"set": texts, "pattern": pattern, "column": column or {}}, "Options")

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        for role in self.column:
            if role not in ROLES:
                raise ValueError(f"no column has the role {role!r}; the roles are {', '.join(ROLES)}")
        for name, choices in CHOICES.items():
            if self.set.get(name, choices[0]) not in choices:
                raise ValueError(f"{name} is {' or '.join(choices)}, not {self.set[name]!r}")
        self.set = drop_secrets(self.set)
        fields = PATTERN_FIELD.findall(self.pattern or "")
        if self.pattern is not None and not fields:
            raise ValueError("the pattern names no {field}")
        for name, uses in Counter([*self.set, *fields]).items():
            if uses > 1:
                raise ValueError(f"{name!r} is given more than once")
            # Any other name makes a run label, so only a near miss can be called a typo.
            if name not in SETTABLE and (near := get_close_matches(name.lower(), SETTABLE, 1, 0.8)):
                raise ValueError(f"{name!r} is not a field; did you mean {near[0]!r}?")
        return self


class Source(SourceOptions):
    path: str


class Selector(Section):
    """Picks evaluations. A name may hold the wildcards * and ?; what is left out matches all."""

    run: str | None = None
    config: str | None = None
    benchmark: str | None = None
    step: int | None = None


class Exclusion(Selector):
    reason: str


class Expectation(Selector):
    n_questions: PositiveInt | None = None
    n_samples: PositiveInt | None = None


class Settings(CardSettings):
    """What the models read, through the `setting` macro."""

    k: list[PositiveInt] = []
    expected_seeds: dict[str, list[str]] = {}
    expectations: list[Expectation] = []
    exclude: list[Exclusion] = []
    pool_reruns: list[Selector] = []
    max_cap_rate: float = Field(default=0.1, ge=0, le=1)


def is_page(target: str | Path) -> bool:
    return "://" not in str(target) and Path(target).suffix.lower() in (".html", ".htm")


class PageOptions(Section):
    """Those of `evalhouse report`."""

    title: str = ""
    cards: list[str] = []
    benchmarks: list[str] = []


class ExportTarget(PageOptions):
    to: str
    questions: bool = False
    format: Literal["parquet", "csv"] = "parquet"
    schema_prefix: str = ""
    replace: bool = False

    @field_validator("schema_prefix")
    @classmethod
    def _fits_an_identifier(cls, prefix: str) -> str:
        if len(prefix.encode()) > MAX_PREFIX_BYTES:
            raise ValueError(f"too long for a schema's name in PostgreSQL; use at most {MAX_PREFIX_BYTES} bytes")
        return prefix

    @model_validator(mode="after")
    def _options_suit_the_target(self) -> Self:
        for name in self.model_dump(exclude={"to"}, exclude_defaults=True):
            if is_page(self.to) and name not in PageOptions.model_fields:
                raise ValueError(f"{name} is for an export of tables, and {self.to} is a page")
            if not is_page(self.to) and name in PageOptions.model_fields:
                raise ValueError(f"{name} is only for a page, whose name ends in .html")
        return self


class Spark(Section):
    master: str = "local[*]"
    # A Parquet file with fewer question rows is read sooner without Spark.
    min_rows: PositiveInt = 1_000_000


class Config(Settings):
    engine: Literal["duckdb", "spark"] = "duckdb"
    spark: Spark = Spark()
    export: list[ExportTarget] = []
    sources: list[Source] = []
    formats: list[Declaration] = []
    project: str | None = None
    memory_limit: str = Field(default="600MB", pattern=r"^\d+(\.\d+)? ?[MGT]i?B$")

    @field_validator("formats")
    @classmethod
    def _have_their_own_names(cls, formats: list[Declaration]) -> list[Declaration]:
        for name, uses in Counter(entry.name for entry in formats).items():
            if uses > 1:
                raise ValueError(f"{uses} are called {name!r}")
        return formats

    def settings(self) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(Settings.model_fields))


def checked[Checked: BaseModel](model: type[Checked], values: object, where: str) -> Checked:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = [
            ": ".join(filter(None, [".".join(map(str, problem["loc"])), _explain(problem)]))
            for problem in error.errors()
        ]
        raise UsageError(f"{where}: {'; '.join(problems)}") from None


def _explain(problem: Any) -> str:
    if problem["type"] == "extra_forbidden":
        within: dict[str, list[type[BaseModel]]] = {"formats": [Declaration, Figure], "export": [ExportTarget]}
        models = within.get(problem["loc"][0], [Config, Source])
        near = get_close_matches(str(problem["loc"][-1]), [key for model in models for key in model.model_fields], 1)
        return "no such key" + (f" (did you mean {near[0]!r}?)" if near else "")
    return str(problem["msg"]).removeprefix("Value error, ")


def load_config(path: Path) -> Config:
    try:
        # BaseLoader keeps every scalar as written, so that the seed 007 stays 007.
        values = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        # Without the line itself, which could hold a password.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UsageError(f"{path}, line {line}: {error.problem}") from None
    except (OSError, yaml.YAMLError) as error:
        raise UsageError(f"{path}: {error}") from None
    if isinstance(values, dict):
        values = {key: value for key, value in values.items() if value != ""}
        for key, first_field in (("sources", "path"), ("export", "to")):
            if items := values.get(key):
                items = items if isinstance(items, list) else [items]
                values[key] = [{first_field: item} if isinstance(item, str) else item for item in items]
    return checked(Config, values, str(path))
