"""The readers beside the usual routes. The Inspect rows need `make harnesses`."""

import json
import random
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from benchmarks.harness import Bench, Run, timed, watched

_STAMP = "2025-01-01T00-00-00.000000"
_FILTERS = ("strict-match", "flexible-extract")
_N_QUESTIONS = 1_319
_WORDS = [f"w{i}" for i in range(2_000)]

_PANDAS = """
import pathlib, sys
import pandas as pd
for path in pathlib.Path(sys.argv[1]).rglob("samples_*.jsonl"):
    print(pd.read_json(path, lines=True).groupby("filter")["exact_match"].agg(["mean", "sem"]))
"""
_SAMPLES_DF = """
import sys
from inspect_ai.analysis import samples_df
frame = samples_df(sys.argv[1], quiet=True)
print((frame["score_match"] == "C").groupby(frame["eval_id"]).mean())
"""


def _write_lm_eval(folder: Path, model: str, n_words: int) -> int:
    """Simulated 5-shot GSM8K results in lm-eval's layout. Returns the size of the samples."""
    rng = random.Random(model)
    shots, response = (" ".join(rng.choices(_WORDS, k=k)) for k in (550, n_words))
    scores = [float(rng.random() < 0.6) for _ in range(_N_QUESTIONS)]
    rows = (
        {
            "doc_id": i,
            "doc": {"question": f"Question {i}: {shots[:230]}", "answer": shots[:290]},
            "target": shots[:290],
            "arguments": {"gen_args_0": {"arg_0": f"{shots}\n{i}", "arg_1": {"until": ["Q:"], "do_sample": False}}},
            "resps": [[f"{response}\n#### {i}"]],
            "filtered_resps": [str(i)],
            "filter": name,
            "metrics": ["exact_match"],
            **dict.fromkeys(("doc_hash", "prompt_hash", "target_hash"), f"{i:064}"),
            "exact_match": score,
        }
        for name in _FILTERS
        for i, score in enumerate(scores)
    )
    results = {
        "results": {"gsm8k": {f"exact_match,{name}": statistics.mean(scores) for name in _FILTERS}},
        "n-shot": {"gsm8k": 5},
        "n-samples": {"gsm8k": {"original": _N_QUESTIONS, "effective": _N_QUESTIONS}},
        "config": {"model_args": f"pretrained={model}"},
    }
    (folder / model).mkdir(parents=True)
    (folder / model / f"results_{_STAMP}.json").write_text(json.dumps(results))
    return (folder / model / f"samples_gsm8k_{_STAMP}.jsonl").write_text("".join(json.dumps(r) + "\n" for r in rows))


def _lm_eval(bench: Bench) -> None:
    folder, size, n_models = bench.folder / "lm-eval", 0, 0
    while size < 1e9:
        size += _write_lm_eval(folder, f"model-{n_models}", 200)
        n_models += 1
    ours, theirs = bench.cold_build(folder, bench.folder / "w", 1), watched("-c", _PANDAS, folder)
    work = f"1 GB of lm-eval samples ({n_models} files)"
    bench.sooner(work, ours.seconds, "`pandas.read_json`", theirs.seconds, "2x")
    reading = watched("-m", "evalhouse", "build", folder, "--dry-run", "-w", bench.folder / "none")
    bench.sooner("The same, read but not built", reading.seconds, "`pandas.read_json`", theirs.seconds)
    bench.memory(work, ours)
    shutil.rmtree(folder)
    for n_words in (200, 70_000):
        size = _write_lm_eval(folder, "model", n_words)
        ours, work = bench.cold_build(folder, bench.folder / "w", 1), f"One samples file of {size / 1e6:,.0f} MB"
        bench.memory(work, ours, "the same for any length of transcript")
        if n_words > 200:
            bench.sooner(work, ours.seconds, "`pandas.read_json`", watched("-c", _PANDAS, folder).seconds, "2x")
        shutil.rmtree(folder)


def _inspect(bench: Bench, python: str) -> None:
    def logs(n_logs: int, n_words: int) -> Path:
        folder = bench.folder / f"inspect-{n_logs}-{n_words}"
        writer = Path(__file__).parent / "peers" / "inspect_logs.py"
        subprocess.run([python, writer, folder, str(n_logs), str(n_words)], check=True)
        return folder

    folder, work = logs(200, 300), "200 Inspect logs of 500 samples"
    ours = bench.cold_build(folder, bench.folder / "w", 1)
    theirs = timed(lambda: subprocess.run([python, "-c", _SAMPLES_DF, folder], check=True, capture_output=True), 1)
    bench.sooner(work, ours.seconds, "Inspect's `samples_df`", theirs, "2x")
    bench.memory(work, ours)
    longer = bench.cold_build(logs(2, 15_000), bench.folder / "w", 1)
    bench.memory("2 Inspect logs with transcripts 50 times as long", longer, "no more")


def _small_files(bench: Bench) -> None:
    extra = {}
    for n_files in (2_500, 10_000):
        folder = bench.folder / f"small-{n_files}"
        for number in range(n_files):
            rng = random.Random(number)
            path = folder / f"run-{number // 100}" / f"step_{number // 5 % 20}" / f"task-{number % 5}.csv"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("question,n,correct\n" + "".join(f"{i},8,{rng.randrange(9)}\n" for i in range(30)))
        extra[n_files] = bench.cold_build(folder, bench.folder / "w", 1).seconds - bench.empty_build.seconds
    bench.costs("10,000 small files, over an empty build", extra[10_000], "2,500", extra[2_500], "about 4x")


def _per_token_lists(bench: Bench) -> None:
    """The same bytes as a transcript, as lists that nothing reads, and in a file that holds no results."""
    rng = random.Random(0)
    lists = [
        json.dumps([[-rng.random() for _ in range(2_000)], [rng.randrange(150_000) for _ in range(2_000)]])
        for _ in range(100)
    ] * 80

    def read(name: str, pieces: Iterable[str]) -> Run:
        with (path := bench.folder / name).open("w") as stream:
            stream.writelines(pieces)
        ran = watched("-m", "evalhouse", "build", path, "--dry-run", "-w", bench.folder / "none")
        path.unlink()
        return ran

    def lines(cell: str) -> Iterable[str]:
        return (f'{{"question": {i // 8}, "correct": true, {cell % text}}}\n' for i, text in enumerate(lists))

    transcripts = read("text.jsonl", lines('"response": "%s"'))
    bench.memory("Reading 450 MB of JSONL with transcripts", transcripts)
    for work, ours in (
        ("Reading 450 MB of JSONL with per-token lists", read("lists.jsonl", lines('"logprobs": %s'))),
        ("Skipping 450 MB of JSON with only numbers", read("ids.json", ['{"input_ids": [', ",".join(lists), "]}"])),
    ):
        bench.costs(work, ours.seconds, "transcripts", transcripts.seconds, "2 s")
        bench.memory(work, ours, "0.2 GB")


def run(bench: Bench) -> None:
    _lm_eval(bench)
    if (python := Path(sys.prefix, "harnesses", "bin", "python")).exists():
        _inspect(bench, str(python))
    else:
        print("| Inspect logs | skipped: run `make harnesses` first | | | | |")
    _small_files(bench)
    _per_token_lists(bench)
