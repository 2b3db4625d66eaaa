"""pass@k and its standard error for each row of an nltower table, reading only the columns that it needs."""

import sys
from math import comb

import numpy as np
import pyarrow.parquet as pq

path, k = sys.argv[1], int(sys.argv[2])
names, values, errors = [], [], []
columns = ["run", "step", "test", "per_q.list.element.n", "per_q.list.element.correct"]
for batch in pq.ParquetFile(path).iter_batches(512, columns=columns):
    questions, offsets = batch["per_q"].values, batch["per_q"].offsets.to_numpy()
    n, correct = questions.field("n").to_numpy(), questions.field("correct").to_numpy()
    top = int(n.max())
    chances = np.zeros((top + 1, top + 1))
    for size in range(int(n.min()), top + 1):
        chances[size, : size + 1] = [1 - comb(size - c, k) / comb(size, k) for c in range(size + 1)]
    scores, sizes = chances.ravel()[n * (top + 1) + correct], np.diff(offsets)
    means = np.add.reduceat(scores, offsets[:-1]) / sizes
    squares = np.add.reduceat(scores * scores, offsets[:-1]) / sizes
    names.append(batch.drop_columns(["per_q"]))
    values.append(means)
    errors.append(np.sqrt(np.maximum(squares - means**2, 0) / (sizes - 1)))
print(np.concatenate(values).sum(), np.concatenate(errors).sum())
