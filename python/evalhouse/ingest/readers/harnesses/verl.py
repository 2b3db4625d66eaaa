"""verl's dumps of a validation: a row for each output, and no figures."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from evalhouse.errors import BadFileError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.harnesses.flat import Flat
from evalhouse.ingest.readers.table.grid import Column, Grid, Indexes
from evalhouse.ingest.readers.table.table import Table

# A prompt's random id, its session, and the output's place in the session.
_UID = re.compile(r"(.+)_(\d{1,4})_(\d{1,6})")


def _prepare(table: Table) -> None:
    table.are_scores_rewards = True
    # `score` is the reward, which may be shaped. Only some data sources' reward functions return `acc`.
    if (reward := table.others.pop("score", None)) and None in (acc := table.roles["correct"]).values:
        codes = np.where(acc.codes == acc.values.index(None), reward.codes + len(acc.values), acc.codes)
        table.roles["correct"] = Column.of(acc.header, [*acc.values, *reward.values], codes).take(np.arange(len(codes)))
    uids = table.others.pop("uid", None)
    keys = [_UID.fullmatch(uids.at(row) or "") for row in range(len(table.grid))] if uids else [None]
    if all(keys):
        _keep_last_outputs(table, [(key[1], int(key[2]), int(key[3])) for key in keys if key])
    else:
        _refuse_cut_dump(table)


def _keep_last_outputs(table: Table, keys: list[tuple[str, int, int]]) -> None:
    """A session is one sample, however many outputs it has. One that is absent failed, and verl counts it as 0."""
    first_rows: dict[str, int] = {}
    last_rows: dict[str, dict[int, int]] = defaultdict(dict)
    for row in sorted(range(len(keys)), key=keys.__getitem__):
        prompt, session, _ = keys[row]
        first_rows.setdefault(prompt, row)
        last_rows[prompt][session] = row
    n_sessions = 1 + max(session for _, session, _ in keys)
    if n_sessions * len(first_rows) > 2 * sum(map(len, last_rows.values())):
        raise BadFileError(f"{n_sessions} sessions of each prompt", "fewer than half of them")
    firsts = np.repeat(list(first_rows.values()), n_sessions)
    lasts = np.array([last_rows[prompt].get(session, -1) for prompt in first_rows for session in range(n_sessions)])
    ids = _question_ids(table, list(first_rows.values()))
    table.absent = lasts < 0
    for role, column in table.roles.items():
        if role in ("correct", "answer"):
            codes = np.where(table.absent, len(column.values), column.codes[lasts])
            column = Column.of(column.header, [*column.values, "0" if role == "correct" else None], codes)
        table.roles[role] = column.take(np.arange(len(lasts)) if role in ("correct", "answer") else firsts)
    table.roles["question"] = Column.of("uid", ids, np.repeat(np.arange(len(ids)), n_sessions))
    table.roles["sample"] = _numbers_within(table.roles["question"].codes)
    table.others = {}
    table.grid = replace(table.grid, columns={}, numbers=table.grid.numbers[firsts], errored=None)


def _question_ids(table: Table, rows: list[int]) -> list[str]:
    """An id for each prompt that is the same at every step: the hash of its text, and more where texts repeat.

    A data set in which every problem stands equally often repeats them to sample them. Otherwise, prompts that
    read alike differ in what the dump leaves out, such as an image.
    """
    text, gold = table.roles["text"], table.others.get("gts")
    problems = [(text.at(row) or "", (gold and gold.at(row)) or "") for row in rows]
    copies, seen = Counter(problems), Counter[tuple[str, str]]()
    n_answers = Counter(words for words, _ in copies)
    is_resampled = len(copies) > 1 and len(set(copies.values())) == 1
    ids = []
    for words, answer in problems:
        seen[words, answer] += 1
        name = cells.id_from_hash(cells.text_hash(words))
        name += f"#{cells.id_from_hash(cells.text_hash(answer))[:8]}" if n_answers[words] > 1 else ""
        ids.append(name if is_resampled or seen[words, answer] == 1 else f"{name}#{seen[words, answer]}")
    return ids


def _numbers_within(questions: Indexes) -> Column:
    numbers = Grid.positions(questions)
    return Column("session", [str(number) for number in range(numbers.max() + 1)], numbers)


def _refuse_cut_dump(table: Table) -> None:
    """verl writes equally many rows for each prompt in turn, so fewer for the last means a truncated file."""
    codes = table.roles["text"].codes
    sizes = np.bincount(codes)
    if len(sizes) > 2 and sizes[codes[-1]] < (least := np.delete(sizes, codes[-1]).min()):
        raise BadFileError(
            f"{least} samples of the last prompt, as of the others",
            str(sizes[codes[-1]]),
            location=table.grid.location(len(codes) - 1),
            rule="not_cut_short",
            remedy="Supply the whole file.",
        )


DUMP = Flat(
    "verl",
    {"input", "output", "score", "step"},
    {"text": "input", "correct": ("acc", "score"), "step": "step", "answer": "pred", "benchmark": "data_source"},
    defaults={"benchmark": "validation"},
    path=r"\d+",
    other_columns=("score", "gts", "uid"),
    prepare=_prepare,
)
