"""The names of reported figures, brought to the warehouse's spelling."""

import re
from functools import lru_cache
from typing import NamedTuple

_AT_K = re.compile(r"(pass|maj|majority|avg|mean)_?(@|at|\^|hat)_?(\d{1,7}|k)")
_PERCENT_MARK = re.compile(r"[\s_]*(\(%\)|\[%\]|%)$")
_MEANS = frozenset({"acc", "accuracy", "exact_match", "em", "pass_rate"})
_RATE = re.compile(r"(^|_)(rate|acc|accuracy|coverage)(_|$)")
_LOWER_IS_BETTER = re.compile(
    r"(\w+_)?(perplexity|ppl|bits_per_byte|bpb|loss|nll|[wct]er|mse|rmse|mae|brier_score|ece|error_rate|edit_distance)"
    r"|incorrect|not_attempted|likelihood_diff(erence)?|pct_stereotype"
)


class Metric(NamedTuple):
    metric: str
    k: int | None
    is_rate: bool


@lru_cache(4096)
def parse_metric(name: str) -> Metric:
    """`Pass@8` and `pass_at_8` are (pass@k, 8), `accuracy` is the mean, and any other keeps its name."""
    plain = "_".join(name.lower().split())
    if found := _AT_K.fullmatch(plain):
        family, mark, k = found.groups()
        if family in ("avg", "mean"):
            return Metric("mean", None, True)
        metric = "maj@k" if family != "pass" else "pass^k" if mark in ("^", "hat") else "pass@k"
        return Metric(metric, None if k == "k" else int(k), True)
    if plain in _MEANS or plain == "mean":
        return Metric("mean", None, plain in _MEANS)
    return Metric(name, None, bool(_RATE.search(plain)) and "learning" not in plain)


@lru_cache(4096)
def names_an_error(name: str) -> bool:
    """Whether lower values of this metric are usually better, as with perplexity."""
    return bool(_LOWER_IS_BETTER.fullmatch(name.lower()))


def without_percent(name: str) -> str:
    """`accuracy (%)` as `accuracy`."""
    return _PERCENT_MARK.sub("", name)


def figure_slot(slice_name: str | None, metric: str, k: int | None) -> str:
    """The slot of a figure that stands alone, and so adds to whatever else its evaluation has."""
    return f"figure:{slice_name or ''}:{metric}:{k or ''}"
