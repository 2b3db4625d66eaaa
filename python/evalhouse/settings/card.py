"""The keys of evalhouse.yml for comparisons and model cards."""

from collections import Counter
from typing import Annotated, Self

from pydantic import Field, PositiveInt, model_validator

from evalhouse.settings.section import Section

Share = Annotated[float, Field(ge=0, le=1)]
RunLength = Annotated[int, Field(ge=1, le=100)]
Names = Annotated[list[str], Field(min_length=1)]


class Pool(Section):
    """How training prompts are chosen from their pass rates."""

    band_low: Share = 1 / 8
    band_high: Share = 7 / 8
    weight_floor: Share = 0
    never_solved_share: Share = 0.1
    source_caps: dict[str, Share] = {}
    group_size: PositiveInt = 16

    @model_validator(mode="after")
    def _band_is_not_empty(self) -> Self:
        if self.band_low > self.band_high:
            raise ValueError("band_low is above band_high")
        return self


class Contamination(Section):
    """When a problem of the pool counts as a copy of a benchmark's."""

    benchmarks: list[str] = ["math500", "aime2?", "gsm8k", "test", "*_test", "*-test"]
    ngram_words: RunLength = 10
    min_similarity: Share = 0.9
    # A run of ngram_words that more benchmark problems than this have is boilerplate.
    boilerplate_problems: PositiveInt = 20
    candidate_words: RunLength = 3
    max_candidates: PositiveInt = 200


class Benchmark(Section):
    """What the files do not say of a benchmark, or say wrongly."""

    protocol: str | None = None
    grader: str | None = None
    n_questions: Annotated[int, Field(gt=0, lt=2**31)] | None = None
    higher_is_better: bool | None = None
    label: str | None = None
    aliases: list[str] = []


class CardSettings(Section):
    benchmarks: dict[str, Benchmark] = {}
    # A slice takes the questions that have one of the listed values of every listed label.
    slices: dict[str, Annotated[dict[str, Names], Field(min_length=1)]] = {"L3-5": {"level": ["3", "4", "5"]}}
    max_slices_per_label: PositiveInt = 64
    suites: dict[str, Names] = {"AIME": ["aime24", "aime25", "aime26"]}
    # Each run or configuration, and the one that it was trained from.
    lineage: dict[str, str] = {}
    pool: Pool = Pool()
    contamination: Contamination = Contamination()

    @model_validator(mode="after")
    def _slices_have_names_of_their_own(self) -> Self:
        for name in self.slices:
            if "=" in name or (name.startswith("head") and name[4:].isdigit()):
                raise ValueError(f"slices: names like {name!r} are taken by label=value and headN")
        return self

    @model_validator(mode="after")
    def _a_name_means_one_benchmark(self) -> Self:
        for name, benchmark in self.benchmarks.items():
            benchmark.aliases = [alias for alias in dict.fromkeys(benchmark.aliases) if alias != name]
        names = Counter([*self.benchmarks, *(alias for one in self.benchmarks.values() for alias in one.aliases)])
        for name, uses in names.items():
            if uses > 1:
                raise ValueError(f"benchmarks: {name!r} is a name of more than one benchmark")
        return self
