"""Contamination: a pool of 65,000 problems against 2,000 of benchmarks, from the files to the published matches."""

import json
import re
import time
from difflib import SequenceMatcher

import numpy as np

from benchmarks.harness import Bench
from evalhouse import connect
from evalhouse.demo.word_problems import near_copy, word_problems

N_POOL, N_TEST, N_PLANTED = 65_000, 2_000, 200
# The peer's time grows in step with the pool, so it is given every so-manyth problem and scaled up.
STRIDE = 20


def normalised(text: str) -> str:
    return " ".join(re.sub(r"\\[a-z]+|[^a-z0-9]", " ", text.lower()).split())


def with_difflib(pool: list[str], tests: list[str]) -> set[int]:
    """Every pair passes a filter on its sets of words, and difflib measures those that are left."""
    known = [(text, set(text.split())) for text in map(normalised, tests)]
    found = set()
    for at, text in enumerate(map(normalised, pool)):
        words = set(text.split())
        for other, other_words in known:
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

    build = bench.cold_build(folder, warehouse)
    with connect(warehouse) as db:
        ours = {
            at for (at,) in db.sql("select problem::int from pool_contamination where similarity >= 0.9").fetchall()
        }
    start = time.perf_counter()
    theirs = {at * STRIDE for at in with_difflib(pool[::STRIDE], tests)}
    seconds = (time.perf_counter() - start) * STRIDE
    assert ours >= set(planted), f"missed {len(set(planted) - ours)} planted copies"
    assert len(theirs & set(planted)) > 0.9 * N_PLANTED

    work = "Contamination, 65,000 against 2,000: the whole first build"
    peer = f"word-set filter and difflib (1/{STRIDE} of the pool, scaled up)"
    bench.sooner(work, build.seconds, peer, seconds, "20x")
    bench.costs(work, build.seconds, "an empty build", bench.empty_build.seconds)
    bench.memory(work, build, "under 2 GB")
