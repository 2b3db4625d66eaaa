"""Rank intervals at one step of a table of counts, where all have as many seeds: all pairs, pooled, with Holm."""

import sys

import numpy as np
import pyarrow.parquet as pq
from scipy.special import stdtr

filters = [("step", "=", int(sys.argv[2]))] if int(sys.argv[2]) else None
rows = pq.read_table(sys.argv[1], read_dictionary=["config", "question"], filters=filters)
rows = rows.unify_dictionaries().combine_chunks()
config, question = (rows[name].chunk(0) for name in ("config", "question"))
seed = rows["seed"].to_numpy()
size, seeds, questions = len(config.dictionary), seed.max() + 1, len(question.dictionary)
x = np.empty((size, seeds, questions))
x[config.indices.to_numpy(), seed, question.indices.to_numpy()] = rows["correct"].to_numpy() / rows["n"].to_numpy()

averaged, m, v = x.mean(1), x.mean((1, 2)), x.mean(2).var(1, ddof=1)
e = (x.var(2).mean(1) - averaged.var(1)) * seeds / (seeds - 1) / (questions - 1)
unit, own_df = np.clip(m, 0.02, 0.98) * (1 - np.clip(m, 0.02, 0.98)), seeds - 1
v, e = ((3 * unit * (moment / unit).mean() + own_df * moment) / (3 + own_df) for moment in (v, e))
share, u, pool_df = np.maximum(v - e, 0) / seeds, v / seeds, size * own_df

a, b = np.triu_indices(size, 1)
covariance = np.cov(averaged)
on_questions = (covariance[a, a] + covariance[b, b] - 2 * covariance[a, b]) / questions
variance = on_questions + share[a] + share[b]
spread = (u[a] ** 2 + u[b] ** 2) / min(pool_df, 3 + own_df) + 2 * u[a] * u[b] / pool_df
df = np.maximum(1, variance**2 / (on_questions**2 / (questions - 1) + spread))
p = 2 * stdtr(df, -abs(m[a] - m[b]) / np.sqrt(variance))

order = np.argsort(p)
clear = order[np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)) < 0.05]
better, worse = np.where(m[a] > m[b], [a, b], [b, a])[:, clear]
for name, low, high in zip(
    config.dictionary, 1 + np.bincount(worse, minlength=size), size - np.bincount(better, minlength=size), strict=True
):
    print(name, low, high)
