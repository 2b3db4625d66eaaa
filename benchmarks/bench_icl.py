"""In-context learning: a results tree of the card's size, and ensembles from probabilities."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from benchmarks.harness import Bench, python, timed
from evalhouse import connect
from evalhouse.demo.layouts import icl

# Seeds, trials, positions and bytes, in each of the cells.
SHAPE, N_CELLS = (4, 128, 4, 256), 100

# It knows the shape and the order of the rows, and checks nothing.
NUMPY_SCRIPT = f"""
import sys
import numpy as np, pyarrow.parquet as pq
table = pq.read_table(sys.argv[1], columns=["target", "probs"])
probs = table["probs"].combine_chunks().values.to_numpy().reshape(-1, *{SHAPE})
targets = table["target"].to_numpy().reshape(probs.shape[:-1])
for p, t in ((probs, targets), (probs.mean(1), targets[:, 0])):
    right = p.argmax(-1) == t
    scores = right.all(-1).mean(-1), right.mean((-1, -2)), np.take_along_axis(p, t[..., None], -1).mean((-1, -2, -3))
np.save(sys.argv[2], scores[1])
"""

SUBSET_SCRIPT = """
import sys, evalhouse
evalhouse.connect(sys.argv[1]).sql("from icl_ensemble(['0', '1', '2', '3'])").fetchall()
"""


def write_probabilities(path: Path) -> None:
    """Cells that range from chance to solved, with seeds that often disagree."""
    rng = np.random.default_rng(0)
    seed, trial, position = np.indices(SHAPE[:3]).reshape(3, -1)
    writer = None
    for cell in range(N_CELLS):
        targets = rng.integers(SHAPE[3], size=SHAPE[1:3])
        logits = rng.standard_normal(SHAPE, np.float32) + rng.standard_normal(SHAPE[1:], np.float32)
        odds = np.exp(logits + np.float32(8 * cell / N_CELLS) * (targets[..., None] == np.arange(SHAPE[3])))
        probs = pa.FixedSizeListArray.from_arrays((odds / odds.sum(-1, keepdims=True)).ravel(), SHAPE[3])
        names = {"arm": "sp", "size": "6M", "tokens": 17_723_031_552, "section": "sweep", "cell": f"max|{cell}|2"}
        keys = {"seed": seed, "trial": trial, "position": position, "target": targets[trial, position]}
        table = pa.table({name: pa.repeat(value, len(seed)) for name, value in names.items()} | keys | {"probs": probs})
        writer = writer or pq.ParquetWriter(path, table.schema)
        writer.write_table(table)
    assert writer
    writer.close()


def run(bench: Bench) -> None:
    empty = bench.empty_build.seconds
    tree = bench.folder / "icl"
    icl.write(tree, full=True)
    # The card's tree has no probabilities, which are timed below.
    for path in (*tree.rglob("*.probs.npz"), *tree.rglob("*.targets.csv")):
        path.unlink()
    sizes = [path.stat().st_size for path in tree.glob("results/*/*/*/*.json")]
    work = f"Build an ICL tree ({len(sizes)} result files, {sum(sizes) / 1e6:.0f} MB, with logs and tables)"
    built = bench.cold_build(tree, bench.folder / "icl-warehouse")
    bench.costs(work, built.seconds, "An empty build", empty, "at most 1.5x")

    table, warehouse, answers = (bench.folder / name for name in ("probs.parquet", "probs-warehouse", "answers.npy"))
    write_probabilities(table)
    numpy = timed(lambda: python("-c", NUMPY_SCRIPT, table, answers), 3)
    built = bench.cold_build(table, warehouse)
    with connect(warehouse) as db:
        ours = db.sql("select acc_mean from marts.icl_ensembles order by split_part(cell, '|', 2)::integer")
        np.testing.assert_allclose(ours.fetchnumpy()["acc_mean"], np.load(answers))
    work, peer = "Ensemble 52 million probabilities", "A NumPy script"
    stored = timed(lambda: python("-c", SUBSET_SCRIPT, warehouse), 3)
    bench.costs(f"{work}: icl_ensemble() in a new process", stored, peer, numpy, "at most 3x")
    bench.costs(f"{work}: a first build, less an empty build", built.seconds - empty, peer, numpy, "at most 3x")
    bench.costs(f"{work}: a whole first build", built.seconds, peer, numpy)
    bench.memory(f"{work}: a whole first build", built, "under 2 GB")
