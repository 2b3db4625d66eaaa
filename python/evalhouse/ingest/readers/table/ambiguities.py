"""Refuses tables of questions that could be read, but would probably be read wrongly."""

import re

import numpy as np

from evalhouse.errors import BadFileError, NotAResultError, ambiguous
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.table.column_roles import numbers_in
from evalhouse.ingest.readers.table.grid import Column, Grid
from evalhouse.ingest.readers.table.table import Table
from evalhouse.settings.roles import COUNTS, IDENTITY, plain_name

_TOTAL = re.compile(r"((grand )?totals?|sum|average|avg|mean|overall|all):?", re.IGNORECASE)
_TRAINING_SET = re.compile(r"(^|[-_.])train(ing)?([-_.](data|set|\d+(-of-\d+)?))?$", re.IGNORECASE)


def refuse_totals(grid: Grid, ids: Column | None) -> None:
    """A last row that sums up the others. It has a word for that as its id, or beside a blank id."""
    last = len(grid) - 1
    if ids is None or not last:
        return
    for column in [ids] if ids.at(last) else grid.columns.values():
        if column.lengths is None and _TOTAL.fullmatch(word := column.at(last) or ""):
            raise BadFileError(
                "a question",
                f"a row of totals, {word!r}",
                location=grid.location(last),
                remedy="Delete the row. Totals are worked out from the questions.",
            )


def skip_training_data(table: Table) -> None:
    """Skips training data, which has scored prompts too, but has no ids and names no run."""
    is_anonymous = table.roles.keys().isdisjoint({*IDENTITY, "question", "sample", "n"}) and not table.said
    has_options = table.load.identifier.given or table.file.options.column
    if is_anonymous and not has_options and _TRAINING_SET.search(table.file.stem):
        raise NotAResultError(
            "looked for results, found what its name and columns show to be training data. "
            "If it does hold results, pass --set benchmark=NAME"
        )


def refuse_stray_blanks(table: Table) -> None:
    """Refuses rows with a blank identity column, unless they make up a whole evaluation of their own."""
    evaluations, firsts = table.evaluations
    sizes = np.bincount(evaluations)
    for role in table.identity_roles if len(firsts) > 1 else ():
        column = table.roles[role]
        is_blank = np.array([text is None or cells.is_blank(text) or text == "NaN" for text in column.values])
        if role in ("run", "benchmark"):
            is_stray = np.array([text is None for text in column.values])[column.codes[firsts]]
        elif is_blank.any():
            siblings = table.group(other for other in table.identity_roles if other != role)[0][firsts]
            # A blank is a mistake if it leaves one row on its own, or comes from a spreadsheet's merged cell.
            is_unnamed = is_blank[column.codes[firsts]]
            is_mixed = np.isin(siblings, siblings[~is_unnamed])
            is_lone = np.isin(siblings, siblings[sizes == 1]) & np.isin(siblings, siblings[sizes > 1])
            is_stray = is_unnamed & is_mixed & is_lone
        else:
            continue
        if is_stray.any():
            raise BadFileError(
                f"a value in column {column.header!r}",
                "a blank",
                location=table.grid.location(int(firsts[is_stray.argmax()])),
                rule="no_missing_key",
                remedy="Fill it in on every row. Merged cells hold a value only in their first row.",
            )


def refuse_counts_without_n(table: Table) -> None:
    column = table.roles["correct"]
    name = plain_name(column.header)
    is_score = "max_score" in table.load.identifier.given or name not in ("correct", "c", "passed", "solved")
    if name in COUNTS or (not is_score and any(number > 1 for number in numbers_in(column) or ())):
        raise ambiguous(
            f"a column n beside the counts in {column.header!r}",
            "none",
            "Name it with --column n=NAME, or give it with --set n_samples=N. For marks, pass --set max_score=N.",
        )


def refuse_ids_of_samples(table: Table) -> None:
    """Refuses ids that number samples and not questions, as shown by texts that each repeat equally often."""
    ids, text = table.roles.get("question"), table.roles.get("text")
    if not ids or not text or "question" in table.file.options.column or not 3 <= len(text.values) < len(ids.values):
        return
    _, firsts = table.grid.group(ids.codes)
    n_ids = np.bincount(text.codes[firsts])
    if (n_ids == n_ids[0]).all() and text.is_constant_within(ids.codes) and all(" " in t for t in text.filled()):
        raise ambiguous(
            "one id for each question",
            f"{n_ids[0]} values of {ids.header!r} for each {text.header!r}",
            f"Pass --column ignore={ids.header} if it numbers the rows, or else --column question={ids.header}.",
        )
