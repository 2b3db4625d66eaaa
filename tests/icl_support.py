"""Small in-context-learning inputs, and NumPy's answers for them."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from support import write

BILLION = 10**9
TOKENS_PER_ROUND = 1536 * 4096
HEADLINE = "arm,size,tokens,suite,seed,value"
TARGETS = "section,cell,trial,position,target"


def cell(*accs, n_trials=8, **changes):
    """A cell with a seed for each accuracy, and an ensemble if there are several."""
    per_seed = {f"seed-{i}/learner_1.pth": {"acc": acc, "p_correct": 0.25} for i, acc in enumerate(accs)}
    ensemble = {"ensemble": {"acc": 0.5, "p_correct": 0.25}} if len(accs) > 1 else {}
    return {"n_trials": n_trials, "chance": 0.125, "per_seed": per_seed} | ensemble | changes


def write_results(path, results, **meta):
    return write(path, json.dumps({"meta": meta, "results": results}, indent=1))


def random_probabilities(rng, shape, dtype=np.float64):
    """Probabilities of shape [seeds, trials, positions, vocabulary], and targets that they lean towards."""
    targets = rng.integers(shape[3], size=shape[1:3])
    odds = np.exp(rng.normal(size=shape) + rng.uniform(0, 3) * (targets[..., None] == np.arange(shape[3])))
    return (odds / odds.sum(-1, keepdims=True)).astype(dtype), targets


def probability_rows(arm, name, probs, targets):
    keys = {"arm": arm, "size": "1M", "tokens": BILLION, "section": "s", "cell": name}
    return [
        keys
        | {"seed": str(seed), "trial": trial, "position": position, "target": int(targets[trial, position])}
        | {"probs": probs[seed, trial, position].tolist()}
        for seed, trial, position in np.ndindex(probs.shape[:3])
    ]


def write_parquet(path, rows, kind="float64"):
    path.parent.mkdir(parents=True, exist_ok=True)
    table = pa.Table.from_pylist(rows)
    pq.write_table(
        table.drop_columns("probs").append_column("probs", table["probs"].cast(pa.list_(pa.type_for_alias(kind)))), path
    )
    return path


def write_npz(path, **arrays):
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, **arrays)
    return path


def target_rows(name, targets, section="s"):
    return [(section, name, *at, target) for at, target in np.ndenumerate(targets)]


def numpy_scores(probs, targets):
    """acc, acc_mean and p_correct of the ensemble of these seeds."""
    mean = probs.astype(np.float64).mean(0)
    right = mean.argmax(-1) == targets
    return right.all(-1).mean(), right.mean(), np.take_along_axis(mean, targets[..., None], -1).mean()


def scored_cell(probs, targets):
    """The cell that the harness would write for these probabilities."""

    def scores(seeds):
        return dict(zip(("acc", "acc_mean", "p_correct"), numpy_scores(seeds, targets), strict=True))

    per_seed = {f"seed-{i}/learner_1.pth": scores(probs[i : i + 1]) for i in range(len(probs))}
    return {"n_trials": len(targets), "chance": 1 / probs.shape[3], "per_seed": per_seed, "ensemble": scores(probs)}
