import argparse
import re
import textwrap
from typing import Any

from evalhouse.cli.shared import add_format
from evalhouse.present.answers.compare import compare
from evalhouse.present.rows import print_rows
from evalhouse.present.summary import count
from evalhouse.store.query import as_dicts
from evalhouse.terminal import printable

HELP = "Say whether A is really better than B: paired by question, and allowing for training seeds."
EXAMPLE = "evalhouse compare grpo base -k 8 --benchmark math500"

_CHOICES = ("k", "metric", "benchmark", "slice", "cluster", "detail")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a configuration (all its seeds) or a run")
    parser.add_argument("b", metavar="B", help="the one to compare it with")
    parser.add_argument("-k", "--k", type=int, default=1, help="compare pass@k; default: the mean score")
    parser.add_argument("--metric", help="mean, pass@k or pass^k; default: the mean at k = 1, else pass@k")
    parser.add_argument("--benchmark", metavar="NAME", help="one benchmark or suite; default: all shared benchmarks")
    parser.add_argument("--slice", metavar="NAME", help="some of the questions, such as level=5")
    parser.add_argument("--cluster", metavar="LABEL", help="questions that share this label are not independent")
    for name, kind, default in (("step", int, "the last complete one"), ("protocol", str, "each shared one")):
        parser.add_argument(f"--{name}", type=kind, help=f"of both; default: {default}")
        for side in "ab":
            parser.add_argument(f"--{name}-{side}", type=kind, metavar=name.upper(), help=f"of {side.upper()}")
    detail = parser.add_mutually_exclusive_group()
    for name, text in (("questions", "list the questions, as gained or lost"), ("crossover", "pass@k at every k")):
        detail.add_argument(f"--{name}", dest="detail", action="store_const", const=name, help=text)
    parser.set_defaults(detail="summary")
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    given = vars(arguments)
    sides = {
        f"{name}_{side}": given[name] if given[f"{name}_{side}"] is None else given[f"{name}_{side}"]
        for name in ("step", "protocol")
        for side in "ab"
    }
    rows = compare(arguments.a, arguments.b, arguments.warehouse, **sides, **{name: given[name] for name in _CHOICES})
    if arguments.format == "table" and arguments.detail == "summary":
        print("\n\n".join(map(_describe, as_dicts(rows))))
    else:
        print_rows(rows, arguments.format)
    return 0


def _describe(row: dict[str, Any]) -> str:
    metric = re.sub("k$", str(row["k"]), row["metric"])
    title = ", ".join(filter(None, [row["benchmark"], row["slice"], row["protocol"], row["grader"], metric]))
    width = max(len(row["a"]), len(row["b"]))
    lines = [
        f"{row[side]:{width}}  {row[f'value_{side}']:.4f}  {count(row[f'n_seeds_{side}'], 'seed')}"
        + ("" if row[f"step_{side}"] is None else f", step {row[f'step_{side}']}")
        for side in "ab"
        if row[f"value_{side}"] is not None
    ]
    lines += textwrap.wrap(row["verdict"], 100, break_long_words=False, break_on_hyphens=False)
    if row["n_questions"]:
        lines.append(f"Of {count(row['n_questions'], 'question')}, {row['n_gained']:,} gained, {row['n_lost']:,} lost.")
    if row["best_buy"]:
        lines += textwrap.wrap(_advice(row), 100)
    return "\n  ".join(map(printable, [title, *lines]))


def _advice(row: dict[str, Any]) -> str:
    shares = {part: row[f"share_{part}"] for part in ("questions", "samples", "seeds")}
    if shares["samples"] is None and {row["protocol"], row["protocol_b"]} != {"greedy"}:
        shares = {"questions and samples together": shares["questions"], "seeds": shares["seeds"]}
    noise = ", ".join(f"{part} {share:.0%}" for part, share in shares.items() if share is not None)
    advice = {
        "questions": "More questions would help most.",
        "samples": "More samples would help most, short of more questions, which shrink both parts.",
        "seeds": "More seeds would help most.",
    }
    unknown = " One seed can't show what more seeds would add." * (min(row["n_seeds_a"], row["n_seeds_b"]) == 1)
    return f"Variance: {noise}. {advice[row['best_buy']]}{unknown}"
