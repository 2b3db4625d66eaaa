"""A folder of made-up results with a made-up key on every route that one could take. Each key has LEAK in it."""

from harness_files import inspect_log, lm_eval, write_json
from support import write, write_counts, write_csv, write_jsonl

KEY = "sk-proj-LEAK" + "a1B2" * 8
TOKEN = "hf_LEAK" + "aBcDe" * 6


def write_leaky_files(folder):
    for run in "ab":
        rows = [
            {"question": f"q{i}", "correct": i < 3, "config_used": {"api_key": "LEAK1", "top_p": 0.9}}
            | {"keyword": "law", "server": "https://user:LEAK2@example.org/v1", "note": f"made with {KEY}"}
            | {"headers": '{"X-Api-Key": "LEAK3", "Accept": "text"}', "password": f"LEAK4{i}"}
            for i in range(4)
        ]
        write_jsonl(folder / run / "aime.jsonl", rows)
    write_json(folder / "models.json", [{"model": run, "hfToken": f"LEAK5{run}", "family": "f"} for run in "ab"])
    write(folder / "keys.csv", "openai,LEAK6\nother,LEAK7\n")
    write(folder / "more-keys.csv", "model,LEAK8\n")
    write(folder / "ragged.csv", "question,correct,api_key\nq1,1,x\nq2,1,LEAK9,x\n")
    write_csv(folder / "bad-cell.csv", "question,n,correct", [("q1", 4, KEY)])
    write_counts(folder / f"named-{TOKEN}" / "math.csv", [(4, 1)])
    log = inspect_log("inspected")
    log["eval"]["task_args"] = {"judge": {"api_key": "LEAK10", "n": 2}, "auth": "Bearer LEAK11", "cot": True}
    for sample in log["samples"]:
        sample["metadata"] |= {"accessToken": "LEAK12"}
    write_json(folder / "inspect" / "log.json", log)
    # Up to 0.4.2, lm-eval began the name of a samples file with the model's arguments.
    results, samples = lm_eval(folder / "lm-eval", "harnessed")
    write(results.with_name("results.json"), results.read_text().replace("hf_SECRET", TOKEN))
    results.unlink()
    samples.rename(samples.with_name(f"token={TOKEN},pretrained=harnessed_gsm_8k.jsonl"))
    return folder
