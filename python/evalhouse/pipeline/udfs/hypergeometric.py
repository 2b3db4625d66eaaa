"""Exact chances for k samples drawn without replacement from n, of which c are correct."""

from functools import lru_cache
from math import perm

# C(n-c, k) / C(n, k) <= exp(-kc/n), so past these exponents a double can't tell the result from its limit.
_ROUNDS_TO_ONE = 38
_ROUNDS_TO_ZERO = 746

_all_draws = lru_cache(maxsize=4096)(perm)


def _draws_that_miss(n: int, c: int, k: int) -> tuple[int, int]:
    """C(n-c, k) / C(n, k) as two integers. It is symmetric in c and k, so the shorter product is used."""
    short, long = sorted((c, k))
    return perm(n - long, short), _all_draws(n, short)


def pass_at_k(n: int, c: int, k: int) -> float:
    """The chance that at least one is correct, rounded once. Needs 0 <= c <= n and 1 <= k <= n."""
    if k * c > _ROUNDS_TO_ONE * n:
        return 1.0
    missed, draws = _draws_that_miss(n, c, k)
    return (draws - missed) / draws


def pass_all_k(n: int, c: int, k: int) -> float:
    """The chance that all are correct, rounded once. Needs 0 <= c <= n and 1 <= k <= n."""
    if k > c or k * (n - c) > _ROUNDS_TO_ZERO * n:
        return 0.0
    missed, draws = _draws_that_miss(n, n - c, k)
    return missed / draws
