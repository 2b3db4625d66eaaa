"""Contamination: a pool of 65,000 problems against 2,000 of benchmarks, from the files to the published matches."""

import json
import re
import time
from difflib import SequenceMatcher

import numpy as np

from benchmarks.harness import Bench, timed
from evalhouse import build, connect, preview
from evalhouse.demo.word_problems import near_copy, word_problems

N_POOL, N_TEST, N_PLANTED = 65_000, 2_000, 200
# The peer's time grows in step with the pool, so it is given every so-manyth problem and scaled up.
STRIDE = 20


def parts_of(text: str) -> tuple[str, set[str], set[str]]:
    words = re.sub(r"\\[a-z]+|[^a-z0-9]", " ", text.lower()).split()
    return " ".join(words), set(words), {" ".join(words[at : at + 10]) for at in range(len(words) - 9)}


def with_difflib(pool: list[str], tests: list[str]) -> set[int]:
    """Runs of ten words are looked up. Every pair passes a filter on its word sets, and difflib measures the rest."""
    known = list(map(parts_of, tests))
    all_runs = set().union(*(runs for _, _, runs in known))
    found = set()
    for at, (text, words, runs) in enumerate(map(parts_of, pool)):
        if not all_runs.isdisjoint(runs):
            found.add(at)
        for other, other_words, _ in known:
            n_shared = len(words & other_words)
            is_candidate = 2 * n_shared >= len(words) + len(other_words) - n_shared
            if is_candidate and SequenceMatcher(None, text, other, autojunk=False).ratio() >= 0.9:
                found.add(at)
    return found


def run(bench: Bench) -> None:
    rng = np.random.default_rng(0)
    pool, tests = word_problems(rng, N_POOL), word_problems(rng, N_TEST)
    planted = range(0, N_PLANTED * STRIDE, STRIDE)
    for at, original in zip(planted, tests, strict=False):
        pool[at] = near_copy(rng, original)
    folder, warehouse = bench.folder / "problems", bench.folder / "problems-warehouse"
    folder.mkdir()
    for name, texts in (("pool", pool), ("made_up_test", tests)):
        lines = (json.dumps({"id": at, "problem": text, "answer": "0"}) + "\n" for at, text in enumerate(texts))
        (folder / f"{name}.jsonl").write_text("".join(lines))

    cold = bench.cold_build(folder, warehouse)
    reading = timed(lambda: preview(folder, warehouse), repeats=3)
    nodes = build(folder, bench.folder / "problems-again").node_seconds
    models = sum(seconds for name, seconds in nodes.items() if re.search(r"[._]pool(_|$)", name))
    with connect(warehouse) as db:
        ours = {
            at for (at,) in db.sql("select problem::int from pool_contamination where similarity >= 0.9").fetchall()
        }
    start = time.perf_counter()
    theirs = {at * STRIDE for at in with_difflib(pool[::STRIDE], tests)}
    seconds = (time.perf_counter() - start) * STRIDE
    assert ours >= set(planted), f"missed {len(set(planted) - ours)} planted copies"
    assert len(theirs & set(planted)) > 0.9 * N_PLANTED

    work, peer = "Contamination, 65,000 against 2,000", f"word-set filter and difflib (1/{STRIDE} of it, scaled up)"
    bench.sooner(f"{work}: reading the files, and all the pool's models", reading + models, peer, seconds, "20x")
    bench.sooner(f"{work}: the whole first build", cold.seconds, peer, seconds)
    bench.memory(work, cold, "under 2 GB")
