"""Writes logs with the real Inspect and its mock model. Usage: python inspect_logs.py FOLDER N_LOGS N_WORDS"""

import json
import random
import shutil
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import match

folder, n_logs, n_words = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
rng = random.Random(0)
words = [f"w{i}" for i in range(2_000)]


def answer(*_):
    output = ModelOutput.from_content("m", " ".join(rng.choices(words, k=n_words)) + f" ANSWER: {rng.randrange(2)}")
    output.usage = ModelUsage(input_tokens=50, output_tokens=n_words, total_tokens=50 + n_words)
    return output


questions = [
    Sample(" ".join(rng.choices(words, k=50)), target="1", id=i + 1, metadata={"level": i % 5}) for i in range(125)
]
with tempfile.TemporaryDirectory() as scratch:
    model = get_model("mockllm/model", custom_outputs=answer)
    [log] = eval(Task(questions, scorer=match(), epochs=4, name="math"), model=model, log_dir=scratch, display="none")
    folder.mkdir(parents=True)
    # The other logs are copies under other ids. Of two members with one name, the last holds.
    warnings.simplefilter("ignore")
    for number in range(n_logs):
        with zipfile.ZipFile(
            shutil.copy(log.location, folder / f"{number}_math.eval"), "a", zipfile.ZIP_DEFLATED
        ) as archive:
            header, summaries = (json.loads(archive.read(name)) for name in ("header.json", "summaries.json"))
            header["eval"] |= {
                key: f"{header['eval'][key]}{number}" for key in ("model", "eval_id", "run_id", "task_id")
            }
            archive.writestr("header.json", json.dumps(header))
            archive.writestr("summaries.json", json.dumps([s | {"uuid": f"{s['uuid']}{number}"} for s in summaries]))
