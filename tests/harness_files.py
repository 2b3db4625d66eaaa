"""Small, made-up files in the layout of each harness, with figures worked out as that harness does."""

import json
import statistics
import struct
import zlib

import pyarrow as pa
import pyarrow.parquet as pq

from support import exact_pass_at, write, write_jsonl

STAMP = "2025-03-04T05-06-07.123456"
# The verdicts of four questions, three samples each.
VERDICTS = [[True, True, True], [False, True, False], [False, False, False], [True, False, True]]
FIRST = [float(row[0]) for row in VERDICTS]


def write_json(path, document):
    return write(path, json.dumps(document, indent=1))


def stderr(values):
    return statistics.stdev(values) / len(values) ** 0.5


def pass_at(k, verdicts=VERDICTS):
    return float(sum(exact_pass_at(len(row), sum(row), k) for row in verdicts) / len(verdicts))


def lm_eval(folder, model, *, n_rows=None, original=4, names_filters=True, stamp=STAMP, **changed):
    """One task under two filters, a task with a perplexity, and their group. `n_rows` cuts the samples."""
    filters = {"strict": FIRST, "loose": [1.0, 1.0, 0.0, 1.0]}
    figures = {"alias": "gsm_8k"}
    for name, scores in filters.items():
        figures |= {f"exact_match,{name}": statistics.mean(scores), f"exact_match_stderr,{name}": stderr(scores)}
    results = {
        "results": {
            "gsm_8k": figures | changed,
            "lambada": {"perplexity,none": 31.5, "perplexity_stderr,none": "N/A", "bleu,none": float("inf")},
            "suite": {"exact_match,strict": 0.5},
        },
        "group_subtasks": {"suite": ["gsm_8k", "lambada"]},
        "configs": {"gsm_8k": {"generation_kwargs": {"do_sample": False}}},
        "n-shot": {"gsm_8k": 5},
        "n-samples": {"gsm_8k": {"original": original, "effective": 4}},
        "config": {"model_args": f"token=hf_SECRET,pretrained={model}"},
    }
    rows = [
        {
            "doc_id": i,
            "doc": {"question": f"Q{i}?", "level": i % 2},
            "resps": [["TRANSCRIPT"]],
            "filtered_resps": ["7\ud83d"],
        }
        | ({"filter": name, "metrics": ["exact_match"]} if names_filters else {})
        | {"exact_match": score}
        for name, scores in filters.items()
        for i, score in enumerate(scores)
    ]
    return (
        write_json(folder / f"results_{stamp}.json", results),
        write_jsonl(folder / f"samples_gsm_8k_{stamp}.jsonl", rows[:n_rows]),
    )


def inspect_log(model, *, verdicts=VERDICTS, status="success", created="2025-03-04T05:06:07+00:00", **metrics):
    means = [statistics.mean(map(float, row)) for row in verdicts]
    figures = {"accuracy": {"value": statistics.mean(means)}, "stderr": {"value": stderr(means)}} | metrics
    samples = [
        {
            "id": i + 1,
            "epoch": epoch + 1,
            "input": [{"id": f"{model}{epoch}", "role": "user", "content": f"Q{i}?"}],
            "metadata": {"level": i % 2},
            "output": {"choices": [{"message": "TRANSCRIPT", "stop_reason": "stop"}], "usage": {"output_tokens": 9}},
            "scores": {"match": {"value": {1: "C", 0.5: "P", 0: "I"}[verdict], "answer": str(verdict)}},
        }
        for i, row in enumerate(verdicts)
        for epoch, verdict in enumerate(row)
    ]
    return {
        "status": status,
        "eval": {"task": "quiz", "model": model, "created": created, "config": {"epochs": len(verdicts[0])}}
        | {"packages": {"inspect_ai": "0.3.200"}, "scorers": [{"metrics": [{"name": "inspect_ai/accuracy"}]}]},
        "results": {"completed_samples": len(samples), "scores": [{"name": "match", "metrics": figures}]},
        "samples": samples,
    }


def inspect_archive(path, log, *, header="header.json", stale=()):
    """An `.eval` file whose members are each two zstd frames. `stale` samples are written before the others."""
    members = [(f"samples/{s['id']}_epoch_{s['epoch']}.json", s) for s in [*stale, *log["samples"]]]
    members.append((header, {key: value for key, value in log.items() if key != "samples"}))
    body = directory = b""
    for name, document in members:
        content = json.dumps(document).encode()
        packed = b"".join(pa.compress(half, "zstd", asbytes=True) for half in (content[:20], content[20:]))
        shared = struct.pack("<5H3I2H", 63, 0, 93, 0, 33, zlib.crc32(content), len(packed), len(content), len(name), 0)
        directory += b"PK\1\2\x3f\0" + shared + struct.pack("<3H2I", 0, 0, 0, 0, len(body)) + name.encode()
        body += b"PK\3\4" + shared + name.encode() + packed
    end = b"PK\5\6" + struct.pack("<4H2IH", 0, 0, len(members), len(members), len(directory), len(body), 0)
    return write(path, body + directory + end)


def lighteval(folder, model):
    """The current layout, which stores each question's pass@k and not its samples."""
    metrics = [{"pass@k:k=1&n=3": pass_at(1, [row]), "pass@k:k=2&n=3": pass_at(2, [row])} for row in VERDICTS]
    figures = {"pass@k:k=1&n=3": pass_at(1), "pass@k:k=2&n=3": pass_at(2)}
    results = {
        "config_general": {"model_name": model, "model_config": {"generation_parameters": {"temperature": 0.6}}},
        "results": {"aime24|0": figures, "all": figures},
        "config_tasks": {"aime24|0": {"effective_num_docs": -1}},
    }
    rows = [
        {"doc": {"id": str(i), "query": f"Q{i}?", "specific": None}, "metric": metric}
        | {"model_response": {"text": ["TRANSCRIPT"] * 3, "output_tokens": [[1, 2]] * 3}}
        for i, metric in enumerate(metrics)
    ]
    details = write(folder / "details" / model / STAMP / f"details_aime24|0_{STAMP}.parquet", "")
    pq.write_table(pa.Table.from_pylist(rows), details)
    return write_json(folder / "results" / model / f"results_{STAMP}.json", results), details


def evalplus(path, *, is_legacy=False):
    """Every sample passes the extra tests but the first of each task, so some pass those alone."""
    tasks = {}
    for i, row in enumerate(VERDICTS):
        plus = [False, True, True]
        if is_legacy:
            base, plus = ([["success" if ok else "timed out", []] for ok in oks] for oks in (row, plus))
            tasks[f"HumanEval/{i}"] = {"nfiles": 3, "base": base, "plus": plus}
        else:
            base, plus = (["pass" if ok else "fail" for ok in oks] for oks in (row, plus))
            tasks[f"HumanEval/{i}"] = [{"base_status": b, "plus_status": p} for b, p in zip(base, plus, strict=True)]
    figures = {} if is_legacy else {"pass_at_k": {"base": {"pass@1": pass_at(1)}, "plus": {"pass@1": 4 / 12}}}
    return write_json(path, {"date": "2025-03-04 05:06", "hash": "0", "eval": tasks} | figures)


def human_eval(path):
    rows = [
        {"task_id": f"HumanEval/{i}", "test": f"assert f({i})", "completion_id": j, "completion": "TRANSCRIPT"}
        | {"result": "passed" if ok else "failed: ", "passed": ok}
        for i, row in enumerate(VERDICTS)
        for j, ok in enumerate(row)
    ]
    return write_jsonl(path, rows)


def livecodebench(folder):
    stem = "Scenario.codegeneration_3_0.2"
    questions = [{"question_id": f"abc{i}", "question_content": f"Q{i}?", "difficulty": "easy"} for i in range(4)]
    figures = {"pass@1": pass_at(1), "detail": {"pass@1": {i: pass_at(1, [row]) for i, row in enumerate(VERDICTS)}}}
    tests = {i: [[True, True if ok else -2] for ok in row] for i, row in enumerate(VERDICTS)}
    graded = [q | {"graded_list": row, "code_list": ["TRANSCRIPT"]} for q, row in zip(questions, VERDICTS, strict=True)]
    return (
        write_json(folder / f"{stem}_eval.json", [figures, tests, []]),
        write_json(folder / f"{stem}_eval_all.json", graded),
    )


def nemo_skills(folder):
    """Its metrics, then one output file for each seed. Questions 0 and 1 are the subset `algebra`."""

    def modes(verdicts):
        percents = {f"pass@{k}": 100 * pass_at(k, verdicts) for k in (1, 2, 3)}
        percents |= {"pass@1[avg-of-3]": percents["pass@1"], "majority@2": 12.5}
        return {mode: {"num_entries": len(verdicts), "symbolic_correct": value} for mode, value in percents.items()}

    metrics = {"math": modes(VERDICTS), "math-algebra": modes(VERDICTS[:2]), "math-other": modes(VERDICTS[2:])}
    outputs = [
        write_jsonl(
            folder / "eval-results" / "math" / f"output-rs{seed}.jsonl",
            [
                {"problem": f"Q{i}?", "generation": "TRANSCRIPT", "symbolic_correct": row[seed]}
                | {"predicted_answer": str(row[seed]), "subset_for_metrics": "algebra" if i < 2 else "other"}
                for i, row in enumerate(VERDICTS)
            ],
        )
        for seed in range(3)
    ]
    return write_json(folder / "eval-results" / "metrics.json", metrics), *outputs


def verl(folder, step, n_rows=None):
    rows = [
        {"input": f"user\nQ{i}?", "output": "TRANSCRIPT", "gts": "7", "score": 2.0 * ok - 1, "step": step, "acc": ok}
        for i, row in enumerate(VERDICTS)
        for ok in row
    ]
    return write_jsonl(folder / f"{step}.jsonl", rows[:n_rows])


def tau_bench(path, n_rows=None):
    rows = [
        {"task_id": i, "trial": trial, "reward": 0.9999999 if row[trial] else 0.0, "info": {"error": "timeout"}}
        | {"traj": [{"role": "system", "content": "# Retail agent policy\nTRANSCRIPT"}]}
        for trial in range(3)
        for i, row in enumerate(VERDICTS)
    ]
    return write_json(path, rows[:n_rows])


def cruxeval(path):
    """With fewer than five samples, it reports a pass@5 of 100."""
    verdicts = {f"sample_{i}": row for i, row in enumerate(VERDICTS)}
    answers = {name: list(map(str, row)) for name, row in reversed(verdicts.items())}
    figures = {"pass_at_1": 100 * pass_at(1), "pass_at_5": 100.0}
    return write_json(path, {"raw_generations": answers, "raw_scored_generations": verdicts} | figures)


def qwen_math(folder, seed, *, end=-1, n_rows=None):
    stem = f"test_boxed_-1_seed{seed}_t0.6_s0_e{end}"
    rows = [
        {"idx": i, "question": f"Q{i}?", "gt": "7", "dataset": f"source{i % 2}", "code": ["TRANSCRIPT"] * 3}
        | {"pred": list(map(str, row)), "score": row, "finish_reason": ["stop"] * 3}
        for i, row in enumerate(VERDICTS)
    ]
    metrics = {"num_samples": 4, "num_scores": 12, "acc": 100 * statistics.mean(FIRST)}
    return (
        write_json(folder / "math500" / f"{stem}_boxed_metrics.json", metrics),
        write_jsonl(folder / "math500" / f"{stem}.jsonl", rows[:n_rows]),
    )
