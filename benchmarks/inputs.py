"""Simulated inputs, larger than the demo's or of other shapes."""

import shutil
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

TABLE = "data/evals.parquet"


def repeat_card(card: Path, folder: Path, times: int) -> None:
    """The card's table, repeated under new settings' names."""
    shutil.copytree(card, folder)
    table = pq.ParquetFile(card / TABLE)
    with pq.ParquetWriter(folder / TABLE, table.schema_arrow) as writer:
        for copy in range(times):
            for group in range(table.num_row_groups):
                rows = table.read_row_group(group)
                for name in ("run", "setting") if copy else ():
                    renamed = pc.binary_join_element_wise(f"copy{copy}", rows[name], "-")
                    rows = rows.set_column(rows.schema.get_field_index(name), name, renamed)
                writer.write_table(rows)


def next_checkpoint(card: Path, folder: Path, number: int) -> Path:
    """One of the card's runs at a later step, on all its tests, with the results of its first rows."""
    rows = pq.ParquetFile(card / TABLE).read_row_group(number)
    rows = rows.filter(pc.equal(rows["run"], rows["run"][0]))
    rows = rows.take([rows["test"].index(test).as_py() for test in pc.unique(rows["test"])])
    rows = rows.set_column(rows.schema.get_field_index("step"), "step", pa.repeat(99_000, len(rows)))
    folder.mkdir()
    pq.write_table(rows, folder / "evals.parquet")
    return folder


def counts_table(path: Path, *, configs: int, seeds: int, questions: int, n: tuple[int, int], steps: int = 1) -> Path:
    """One flat table of counts, with each question's n drawn from a range."""
    rng = np.random.default_rng(0)
    config, seed, step, question = np.indices((configs, seeds, steps, questions)).reshape(4, -1)
    samples = rng.integers(n[0], n[1] + 1, len(question))
    chance = 1 / (1 + np.exp(rng.normal(0, 2, questions)[question] - rng.normal(0, 0.5, configs)[config]))
    columns = {
        "config": pa.array([f"simulated-{i}" for i in range(configs)]).take(config),
        "seed": seed,
        **({"step": step} if steps > 1 else {}),
        "question": pa.array([f"q{i}" for i in range(questions)]).take(question),
        "n": samples,
        "correct": rng.binomial(samples, chance),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path)
    return path
