"""pass@k with intervals at the seven k of an nltower table, for each of its rows."""

import sys

import numpy as np
import pyarrow.parquet as pq
from scorio.eval import pass_at_k_ci

total = 0.0
for batch in pq.ParquetFile(sys.argv[1]).iter_batches(512, columns=["per_q.list.element.correct"]):
    for correct in batch["per_q"].values.field("correct").to_numpy().reshape(len(batch), -1):
        verdicts = (np.arange(64) < correct[:, None]).astype(int)
        total += sum(pass_at_k_ci(verdicts, k)[0] for k in (1, 2, 4, 8, 16, 32, 64))
print(total)
