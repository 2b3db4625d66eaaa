"""Runs the real Inspect on its mock model. Usage: python run_inspect.py FOLDER"""

import random
import sys

from inspect_ai import Epochs, Task, eval, eval_set
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, accuracy, grouped, includes, match, mean, scorer, stderr, value_to_float
from inspect_ai.solver import generate, solver

FOLDER = sys.argv[1]
rng = random.Random(0)
QUESTIONS = [Sample(f"Is {i} even?", target="yes", id=f"q{i}", metadata={"level": i % 2}) for i in range(6)]


def answer(*_):
    output = ModelOutput.from_content("m", rng.choice(["yes", "no", "yes or no"]), rng.choice(["stop", "max_tokens"]))
    output.usage = ModelUsage(input_tokens=3, output_tokens=7, total_tokens=10)
    return output


def drawing(name, metrics, draw):
    @scorer(metrics=metrics, name=name)
    def made():
        async def score(state, target):
            return Score(value=draw())

        return score

    return made()


@solver
def failing(question, n_times=100):
    failures = []

    async def solve(state, generate):
        if state.sample_id == question and len(failures) < n_times:
            failures.append(question)
            raise RuntimeError("the sandbox broke")
        return await generate(state)

    return solve


def run(name, scorers, epochs=None, solver=None, **options):
    task = Task(QUESTIONS, solver=solver or generate(), scorer=scorers, epochs=epochs, name=name)
    model = get_model("mockllm/model", custom_outputs=answer, memoize=False)
    eval(task, model=model, log_dir=FOLDER, display="none", max_samples=1, **options)


plain = [accuracy(), stderr()]
grades = drawing("grades", plain, lambda: rng.choice("CPI"))
several = Epochs(4, ["mean", "pass_at_2", "pass_k_2", "max", "mode", "at_least_2"])
run("reducers", [match(), includes(), grades], several, temperature=0.7)
run("as_json", match(), 3, log_format="json")
run("lone_reducer", match(), Epochs(3, "max"))
run("unreduced", match(), Epochs(3, []))
run("limited", match(), limit=4)
run("no_samples", match(), 2, log_samples=False)
run("failed", match(), 2, failing("q4"))
run("with_errors", match(), 2, failing("q4"), fail_on_error=False)
run(
    "other_scores",
    [
        drawing("tenths", [mean(), stderr()], lambda: rng.randrange(11)),
        drawing("parts", {"*": plain}, lambda: {"a": rng.choice("CI"), "b": rng.random()}),
        drawing("clustered", [accuracy(), stderr(cluster="level")], lambda: rng.choice("CI")),
        drawing("by_level", [grouped(accuracy(), "level")], lambda: rng.choice("CI")),
        drawing("gaps", plain, lambda: rng.choice([1, 0, 0, float("nan")])),
    ],
    2,
)
run(
    "own_words",
    drawing("words", [accuracy(value_to_float(correct="good", incorrect="bad"))], lambda: rng.choice(["good", "bad"])),
    Epochs(1, []),
)
eval_set(
    Task(QUESTIONS, solver=failing("q4", 1), scorer=match(), epochs=2, name="retried"),
    f"{FOLDER}/set",
    model=get_model("mockllm/model", custom_outputs=answer, memoize=False),
    retry_wait=0.01,
    retry_cleanup=False,
    display="none",
)
