"""Tables of labels alone, keyed by run or by question, and lists of planned runs."""

import re

import numpy as np

from evalhouse.errors import NotAResultError, ambiguous
from evalhouse.ingest.readers import cells, paths
from evalhouse.ingest.readers.identity import name_run
from evalhouse.ingest.readers.table.column_roles import could_be_rates, could_be_verdicts, numbers_in
from evalhouse.ingest.readers.table.grid import Column, Indexes
from evalhouse.ingest.readers.table.table import Table
from evalhouse.settings.roles import ALIASES, QUESTION_KINDS, is_setting, plain_name

_WRITTEN_BY_A_MODEL = re.compile(r"(completion|response|output|generation)s?")
_NAMES_A_HYPERPARAMETER = re.compile(
    r"(^|_)(lr|rate|size|params?|parameters|tokens|flops|epochs?|steps|batch|layers|width|depth|rank|alpha|beta\d?"
    r"|gamma|lambda|eps(ilon)?|coeff?|weight|decay|dropout|warmup|clip|ratio|frac(tion)?|kl|temp|cost|price|hours"
    r"|version|scale|[a-z])(_|$)"
)


def read_run_labels(table: Table) -> str:
    runs, firsts = table.group(("run", "config", "seed"))
    planned = table.roles.get("planned_steps")
    labels = _labels(table, runs, "run", may_be_empty=planned is not None)
    if not planned and table.load.identifier.given.get("shape") != "labels":
        _refuse_scores(labels)
    steps = table.grid.parse(planned, cells.integer) if planned else []
    for row in firsts:
        run, config, seed = (table.roles[r].at(row) if r in table.roles else None for r in ("run", "config", "seed"))
        names = name_run(run, config, seed)
        if names["run"] is None:
            continue
        if planned:
            table.load.row("planned_runs", **names, planned_steps=steps[planned.codes[row]])
        for name, column in labels.items():
            table.load.row("run_labels", run=names["seeded_run"], label=name, value=column.at(row))
    return "planned-runs" if planned else "run-labels"


def names_a_label(name: str) -> bool:
    return bool(_NAMES_A_HYPERPARAMETER.search(name)) or is_setting(name)


def _refuse_scores(labels: dict[str, Column]) -> None:
    """Plain numbers beside a run are its labels, unless they look like a leaderboard's."""
    scores = {}
    for name, column in labels.items():
        numbers = [n for n in numbers_in(column) or () if n == n]
        is_named = paths.is_well_known_benchmark(name)
        has_decimals = any(n % 1 for n in numbers)
        is_in_range = bool(numbers) and min(numbers) >= 0 and max(numbers) <= 100
        is_unknown = has_decimals and not names_a_label(name)
        # A row of totals or a slip can take a benchmark's scores out of range.
        if (is_in_range and (is_named or is_unknown)) or (is_named and has_decimals):
            scores[column.header] = max(numbers)
    if len(scores) > 1 or any(map(paths.is_well_known_benchmark, scores)):
        scale = " --set scale=percent" * (max(scores.values()) > 1)
        raise ambiguous(
            "scores, or labels of the runs",
            f"{', '.join(map(repr, list(scores)[:3]))}, which could be either",
            f"Pass --set shape=wide{scale} for a column of each benchmark, or else --set shape=labels.",
        )


def skip_generations(table: Table) -> None:
    """Skips a table of unscored generations, which would otherwise be read as labels of questions."""
    is_written = any(_WRITTEN_BY_A_MODEL.fullmatch(plain_name(header)) for header in table.grid.transcripts)
    if is_written and "shape" not in table.file.options.set and not any(map(could_be_verdicts, table.others.values())):
        raise NotAResultError("looked for verdicts beside what a model wrote. Name them with --column correct=NAME")


def read_question_labels(table: Table) -> str:
    questions, firsts = table.group(("benchmark", "question"))
    labels = _labels(table, questions, "question")
    if table.load.identifier.given.get("shape") != "labels":
        has_rates = sum(map(could_be_rates, labels.values())) > 1
        for column in labels.values():
            if could_be_verdicts(column) or _could_be_counts(column, labels) or (has_rates and could_be_rates(column)):
                raise ambiguous(
                    "a column of verdicts or counts, or labels alone",
                    f"{column.header!r}, which could be either",
                    f"Pass --column correct={column.header}, --set shape=wide for a column of each model, "
                    "or --set shape=labels.",
                )

    firsts = firsts[[table.roles["question"].at(row) is not None for row in firsts]]

    given, in_file = table.load.identifier.given.get("benchmark"), table.roles.get("benchmark")
    for name, column in labels.items():
        table.load.columns(
            "question_labels",
            benchmark=in_file.texts(firsts) if in_file else given or table.file.stem,
            is_benchmark_guessed=not in_file and not given,
            question=table.roles["question"].texts(firsts),
            label=name,
            value=column.texts(firsts),
        )
    return "question-labels"


def _could_be_counts(column: Column, beside: dict[str, Column]) -> bool:
    """Whether it stays between 0 and a column with a name for n."""
    n = next((beside[name] for name in ALIASES["n"] if name in beside), None)
    if n is None or n is column or plain_name(column.header) in QUESTION_KINDS:
        return False
    counts, sizes = numbers_in(column), numbers_in(n)
    if counts is None or sizes is None or np.nanmin(counts) < 0:
        return False
    return not (np.take(counts, column.codes) > np.take(sizes, n.codes)).any()


def _labels(table: Table, groups: Indexes, key: str, *, may_be_empty: bool = False) -> dict[str, Column]:
    """The other columns. All must be constant for their key, or the table is not one of labels."""
    labels = {}
    for name, column in table.others.items():
        if column.lengths is None and column.is_constant_within(groups):
            labels[name] = column
        elif key == "question" and could_be_verdicts(column):
            remedy = f"If it holds the verdicts, pass --column correct={column.header}."
            raise ambiguous("a column of verdicts", f"none by a known name, but {column.header!r}", remedy)
        elif column.lengths is None:
            raise NotAResultError(f"looked for verdicts, figures or labels; a column varies within a {key}")
    if not labels and not may_be_empty:
        raise NotAResultError(f"looked for verdicts, figures or labels beside the {key}")
    table.others = {name: column for name, column in table.others.items() if name not in labels}
    return labels
