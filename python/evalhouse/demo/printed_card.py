"""The one part of the demo that is not simulated: the figures that a public model card prints."""

from pathlib import Path

from evalhouse.demo.writing import write_csv

CREDIT = "Printed on the model card of tbooy/Qwen2.5-3B-Instruct-Sheldon-RLVR-math-v2-fullft"

# Benchmark, protocol, slice, metric and questions.
_MEASURES = (
    ("math500", "greedy", "", "acc", 500),
    ("math500", "t=0.6", "", "avg@4", 500),
    ("math500", "t=0.6", "L3-5", "avg@4", 367),
    ("math500", "t=0.6", "level=4", "avg@4", 128),
    ("math500", "t=0.6", "level=5", "avg@4", 134),
    ("gsm8k", "greedy", "", "acc", 1319),
    ("aime24", "t=0.6", "", "avg@16", 30),
    ("aime25", "t=0.6", "", "avg@16", 30),
    ("aime26", "t=0.6", "", "avg@16", 30),
    ("aime24-26", "t=0.6", "", "pass@16", 90),
    ("math500", "t=0.6", "", "mean_tokens", 500),
)
# Each was trained from the one above it.
_ROWS = {
    "printed-base": "68.0% 66.6% 59.0% 60.5% 40.1% 86.1% 8.1% 2.3% 4.4% 21.1% 633",
    "printed-grpo-v2": "34.0% 29.6% 21.0% 21.7% 10.6% 63.6% 0.4% 0.4% 0.0% 3.3% 357",
    "printed-rlvr-v1": "65.0% 63.5% 55.2% 56.4% 37.3% 82.0% 5.0% 2.7% 2.3% 17.8% 541",
    "printed-rlvr-v2": "65.4% 65.1% 56.9% 60.9% 35.3% 83.0% 5.2% 1.9% 3.8% 16.7% 633",
}


def write_printed_card(folder: Path) -> None:
    """The grader `printed` keeps these figures off the simulated runs' leaderboards."""
    rows = (
        [run, "printed", *measure, figure, parent, CREDIT]
        for parent, (run, figures) in zip(["", *_ROWS], _ROWS.items(), strict=False)
        for measure, figure in zip(_MEASURES, figures.split(), strict=True)
    )
    header = "run,grader,benchmark,protocol,slice,metric,n_questions,value,parent,credit"
    write_csv(folder / "model-card.csv", header, rows)
