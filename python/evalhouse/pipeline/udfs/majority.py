"""The exact chance that a majority vote among k of n samples is correct."""

from collections import Counter
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

type Polynomial = NDArray[np.float64]


@lru_cache(maxsize=1024)
def _ways(n: int) -> Polynomial:
    """In how many ways 0, 1, ... n samples can be drawn from n."""
    return np.array([comb(n, drawn) for drawn in range(n + 1)], float)


def _ways_not_to_beat(votes: int, rivals: list[int], n_others: int) -> Polynomial:
    """The draws of each size from the other samples in which no rival gets more than `votes`.

    A draw in which t rivals get just as many counts 1 / (t + 1).
    """
    threats = [size for size in rivals if size >= votes]
    # One polynomial in the draws for each number of ties, laid end to end so that one convolution does all.
    width = n_others + 1
    ways = np.zeros(width)
    harmless = _ways(n_others - sum(threats))
    ways[: len(harmless)] = harmless
    for size in threats:
        fewer = np.convolve(ways, _ways(size)[:votes])[: len(ways)]
        tied = ways[:-votes] * _ways(size)[votes]
        ways = np.concatenate([fewer, np.zeros(width)])
        ways[width + votes :] += tied
    shares: Polynomial = 1 / np.arange(1, len(threats) + 2) @ ways.reshape(-1, width)
    return shares


def majority_at(sizes: list[int], corrects: list[int], n: int, ks: list[int]) -> list[float]:
    """maj@k at each k. Answer i was given by sizes[i] of the n samples, of which corrects[i] were correct.

    Samples with no answer are drawn but cast no vote. Tied answers share the credit.
    """
    if sizes == corrects == [n]:
        return [1.0] * len(ks)
    correct_by_size: Counter[int] = Counter()
    for size, correct in zip(sizes, corrects, strict=True):
        correct_by_size[size] += correct
    wins = np.zeros(n + 1)
    for size, correct in (+correct_by_size).items():
        rivals = list(sizes)
        rivals.remove(size)
        for votes in range(1, size + 1):
            others = _ways_not_to_beat(votes, rivals, n - size)
            wins[votes : votes + len(others)] += correct / size * _ways(size)[votes] * others
    return [min(float(wins[k] / _ways(n)[k]), 1.0) for k in ks]
