"""The formulas of docs/methods.md in NumPy and SciPy, to hold the SQL against. `x` is a table of seeds by questions."""

import numpy as np
from scipy import stats

Z = stats.norm.ppf(0.975)


def wilson(mean, size, variance):
    half = Z * np.sqrt(size * variance + Z**2 / 4)
    return (size * mean + Z**2 / 2 + np.array([-half, half])) / (size + Z**2)


def question_interval(scores):
    m, q, variance = scores.mean(), len(scores), scores.var()
    size = q if variance < 1e-15 else q * m * (1 - m) / variance
    ends = np.array([wilson(m, q, variance), wilson(m, size, m * (1 - m))])
    return max(ends[:, 0].min(), 0), min(ends[:, 1].max(), 1)


def seed_noise(x):
    s, q = x.shape
    residuals = x - x.mean(0) - x.mean(1, keepdims=True) + x.mean()
    return (residuals**2).sum() / ((s - 1) * (q - 1)) / q if s > 1 else 0


def moments(tables):
    """S, m, v and e of the plain average of one table for each benchmark."""
    values = np.mean([x.mean(1) for x in tables], 0)
    v = values.var(ddof=1) if len(values) > 1 else 0
    return len(values), values.mean(), v, sum(map(seed_noise, tables)) / len(tables) ** 2


def seed_interval(tables, seeds_half_width):
    m = moments(tables)[1]
    reach = np.array([np.subtract(question_interval(x.mean(0)), x.mean()) for x in tables]) / len(tables)
    return np.clip(m + np.array([-1, 1]) * np.sqrt((reach**2).sum(0) + seeds_half_width**2), 0, 1)


def pooled_terms(tables, sweep):
    """One configuration's pooled share, variance and degrees of freedom, and those of the pool."""

    def unit(m):
        return np.clip(m, 0.02, 0.98) * (1 - np.clip(m, 0.02, 0.98))

    members = [moments(other) for other in sweep]
    df = sum(s - 1 for s, *_ in members)
    pool = sum((s - 1) * np.array([v, e]) / unit(m) for s, m, v, e in members) / df
    s, m, v, e = moments(tables)
    v, e = (3 * unit(m) * pool + (s - 1) * np.array([v, e])) / (2 + s)
    return max(v - e, 0) / s, v / s, min(df, 2 + s), df


def pooled_p(a, b, sweep):
    differences = [one.mean(0) - other.mean(0) for one, other in zip(a, b, strict=True)]
    parts = [(d.var(ddof=1) / len(d) / len(a) ** 2, len(d) - 1) for d in differences]
    (share_a, u_a, df_a, df), (share_b, u_b, df_b, _) = pooled_terms(a, sweep), pooled_terms(b, sweep)
    variance = sum(part for part, _ in parts) + share_a + share_b
    spread = sum(part**2 / size for part, size in parts) + u_a**2 / df_a + u_b**2 / df_b + 2 * u_a * u_b / df
    t = np.mean([d.mean() for d in differences]) / np.sqrt(variance)
    return 2 * stats.t.sf(abs(t), max(1, variance**2 / spread))


def holm(ps, size=None):
    """`size` counts tests that were not made, too."""
    factors = (size or len(ps)) - np.arange(len(ps))
    return np.minimum(1, np.maximum.accumulate(np.sort(ps) * factors))[np.argsort(np.argsort(ps))]
