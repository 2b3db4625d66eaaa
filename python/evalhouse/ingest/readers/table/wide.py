"""Tables with one column for each model, checkpoint or attempt, turned into tables with one row for each."""

import re
from dataclasses import replace

import numpy as np

from evalhouse.errors import ambiguous
from evalhouse.ingest.readers.cells import is_blank
from evalhouse.ingest.readers.metrics import without_percent
from evalhouse.ingest.readers.paths import is_well_known_benchmark, step_in
from evalhouse.ingest.readers.table.column_roles import could_be_rates, could_be_verdicts, numbers_in
from evalhouse.ingest.readers.table.figures import metric_columns
from evalhouse.ingest.readers.table.grid import Column, Grid
from evalhouse.ingest.readers.table.labels import names_a_label
from evalhouse.ingest.readers.table.table import Table
from evalhouse.settings.roles import GOLD, QUESTION_KINDS, plain_name

_VERDICT = r"(?:is[ _])?(?:correct|passed|solved|success)|score"
_VERDICT_MARK = re.compile(rf"[ ._:-]+(?:{_VERDICT})$|^(?:{_VERDICT})[ ._:-]+", re.IGNORECASE)
_ATTEMPT = re.compile(r"(?:sample|attempt|trial|try|rollout|repeat|gen(?:eration)?)[ _#-]*(\d+)", re.IGNORECASE)
_SEED = re.compile(r"seed[ _=-]*(\d+)", re.IGNORECASE)
_GRADER = re.compile(
    r"(.*[_ -])?(strict|lenient|loose|flexible|relaxed|exact|fuzzy|regex|judge|symbolic|verifier|human)([_ -].*)?",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"avg\.?|average", re.IGNORECASE)
_OUT_OF_TEN = re.compile(r"mt[-_ ]?bench", re.IGNORECASE)
_ONE_REPLY = ("completion", "response", "output", "generation")


def lengthen(table: Table) -> Table:
    """The table with a row for each of its wide cells; the same table if it is not wide."""
    shape, roles = table.load.identifier.given.get("shape"), table.roles.keys()
    if shape == "labels" or roles & {"correct", "value"}:
        return table
    if table.ids:
        return _lengthen_verdicts(table, is_asked=shape == "wide")
    if bool(roles & {"run", "config"}) != bool(roles & {"benchmark"}) and not metric_columns(table):
        return _lengthen_figures(table, is_asked=shape == "wide")
    return table


def _lengthen_verdicts(table: Table, *, is_asked: bool) -> Table:
    if "n" in table.roles and not is_asked:
        return table
    others = {name: column for name, column in table.others.items() if name not in GOLD}
    wide = {name: column for name, column in others.items() if _VERDICT_MARK.search(column.header)}
    if not (is_marked := bool(wide)):
        wide = {
            name: column
            for name, column in others.items()
            if could_be_verdicts(column) or (is_asked and name not in QUESTION_KINDS and numbers_in(column))
        }
        # If one column holds pass rates, take the others that could too, even those with few 0s and 1s.
        if any(map(could_be_rates, wide.values())):
            wide = {name: column for name, column in others.items() if name in wide or could_be_rates(column)}
        # Columns that never vary show no sign of being verdicts.
        if not is_asked and len(table.grid) > 2 and all(len(column.values) == 1 for column in wide.values()):
            return table
    if len(wide) < (1 if is_asked else 2) or len({column.lengths is None for column in wide.values()}) > 1:
        return table
    names = [_VERDICT_MARK.sub("", column.header.strip(), 1) for column in wide.values()]
    role, keys = _role_of(names)
    # Several verdicts on one reply are not several models.
    has_one_reply = any(plain_name(header) in _ONE_REPLY for header in table.grid.transcripts)
    if role == "run" and not is_asked and (has_one_reply or all(map(_GRADER.fullmatch, names))):
        if not is_marked and not all(map(_GRADER.fullmatch, names)):
            return table
        role = "grader"
    if role in table.roles or (role == "run" and "config" in table.roles):
        return table
    if role == "run" and not is_asked and all(name.isdigit() for name in names):
        raise ambiguous(
            "columns named for models, or like attempt_1, seed_1 or step_100",
            ", ".join(repr(column.header) for column in list(wide.values())[:3]),
            "Rename them, or pass --set shape=wide if they are models.",
        )
    # A model's other columns, such as its answers, are no labels of the question.
    prefixes = tuple(f"{name}{mark}" for name in names for mark in "._ ")
    table.others = {n: c for n, c in table.others.items() if n in wide or not c.header.startswith(prefixes)}
    return _stack(table, wide, "correct", role, keys)


def _role_of(names: list[str]) -> tuple[str, list[str]]:
    """What the columns stand for, and each one's value of it."""
    for role, pattern in (("sample", _ATTEMPT), ("seed", _SEED)):
        if len(numbers := [found[1] for name in names if (found := pattern.fullmatch(name))]) == len(names):
            return role, numbers
    steps = [step_in(name.replace(" ", "_")) for name in names]
    return ("run", names) if None in steps else ("step", [str(step) for step in steps])


def _lengthen_figures(table: Table, *, is_asked: bool) -> Table:
    """A leaderboard: models across and benchmarks down, or the other way round."""
    wide = {name: column for name, column in table.others.items() if numbers_in(column) and column.lengths is None}
    in_percent = {
        name: column
        for name, column in wide.items()
        if without_percent(column.header) != column.header or any(text.endswith("%") for text in column.filled())
    }
    if not is_asked and "metric" not in table.roles:
        # Plain numbers beside a run are its labels, such as a learning rate.
        is_of_rates = "benchmark" in table.roles and all(map(could_be_rates, wide.values()))
        wide = in_percent or (wide if is_of_rates else _known_scores(table, wide))
    if not wide:
        return table
    # Include a column of figures that has a stray word, so that the error can name that cell.
    wide |= {
        n: c
        for n, c in table.others.items()
        if any(re.fullmatch(r"\d*[.,]\d+ ?%?|\d+ ?%", v) for v in c.filled()) and not numbers_in(c)
    }
    if table.grid.transcripts:
        raise ambiguous(
            "a column of figures, or of transcripts",
            f"{table.grid.transcripts[0]!r}, which could be either",
            "Rename the column or remove it.",
        )
    names = [without_percent(column.header.strip()) for column in wide.values()]
    role, keys = _role_of(names)
    if role == "sample" or role in table.roles:
        role, keys = "benchmark" if "benchmark" not in table.roles else "run", names
    for name, column in wide.items():
        if without_percent(column.header) != column.header:
            wide[name] = _in_percent(column)
    table.roles.setdefault("metric", Column("metric", ["score"], np.zeros(len(table.grid), np.int32)))
    return _stack(table, wide, "value", role, keys)


def _in_percent(column: Column) -> Column:
    return replace(
        column,
        values=[text if text is None or is_blank(text) else text.removesuffix("%") + "%" for text in column.values],
    )


def _known_scores(table: Table, numeric: dict[str, Column]) -> dict[str, Column]:
    """The columns of scores on well-known benchmarks, if neither they nor their scale could be anything else."""
    if "benchmark" in table.roles:
        scores, benchmarks = numeric, list(table.roles["benchmark"].filled())
    else:
        scores = {name: c for name, c in numeric.items() if is_well_known_benchmark(name) or not names_a_label(name)}
        benchmarks = list(scores)
    benchmarks = [name for name in benchmarks if not _AVERAGE.fullmatch(name)]
    if not scores or not benchmarks or not all(map(is_well_known_benchmark, benchmarks)):
        return {}
    cells = np.array([np.array(numbers_in(column))[column.codes] for column in scores.values()])
    tops, sums = np.nanmax(cells, axis=1), np.nansum(cells, axis=0)
    # Beside a run, a benchmark's name could also head its share of the training data, or a flag.
    is_mixture = len(scores) > 1 and any(np.allclose(sums, whole, rtol=0.002) for whole in (1, 100))
    is_count = not np.nansum(cells % 1) and (len(scores) == 1 or tops.max() <= 1)
    if is_mixture or is_count or np.nanmin(cells) < 0 or any(map(_OUT_OF_TEN.fullmatch, benchmarks)):
        return {}
    if tops.max() <= 1:
        return scores
    is_percent = 10 < tops.max() <= 100 and not ((tops > 0) & (tops <= 1)).any()
    return {name: _in_percent(column) for name, column in scores.items()} if is_percent else {}


def _stack(table: Table, wide: dict[str, Column], role: str, key_role: str, keys: list[str]) -> Table:
    """Put the wide columns end to end as `role`, with the key of each as `key_role`."""
    n_rows, parts = len(table.grid), list(wide.values())
    rows = np.tile(np.arange(n_rows), len(parts))

    def repeated(columns: dict[str, Column]) -> dict[str, Column]:
        return {
            name: replace(column, codes=column.codes[rows])
            for name, column in columns.items()
            if column.lengths is None
        }

    starts = np.cumsum([0, *(len(part.values) for part in parts)])
    stacked = Column.of(
        parts[0].header if len(parts) == 1 else f"{parts[0].header} to {parts[-1].header}",
        [value for part in parts for value in part.values],
        np.concatenate([part.codes + start for part, start in zip(parts, starts, strict=False)]),
        None if parts[0].lengths is None else np.concatenate([part.lengths for part in parts]),
    )
    key = Column.of(stacked.header, keys, np.repeat(np.arange(len(parts)), n_rows))
    # Drop the roles that describe one sample, as they can't apply to all the stacked columns.
    unshared = ("answer", "se") if key_role == "grader" else ("answer", "tokens", "truncated", "se")
    shared = {name: column for name, column in table.roles.items() if name not in unshared}
    return replace(
        table,
        grid=Grid({}, table.grid.numbers[rows], table.grid.unit),
        roles=repeated(shared) | {role: stacked, key_role: key},
        others=repeated({name: column for name, column in table.others.items() if name not in wide}),
    )
