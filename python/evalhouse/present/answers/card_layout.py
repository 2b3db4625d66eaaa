"""Lays a card's numbers out as titled tables of text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from duckdb import DuckDBPyRelation

from evalhouse.present.answers.numbers import Row, amount, interval, metric_name, p_text
from evalhouse.present.display import Shown
from evalhouse.present.text_table import AHEAD, BEHIND, Cell, TextTable
from evalhouse.store.query import as_dicts


@dataclass(frozen=True, repr=False)
class Card(Shown):
    # The rows of model_card: one per run and measure.
    scores: DuckDBPyRelation
    # The rows of marts.judge_win_rates and marts.trait_scores that concern the card's runs.
    judges: DuckDBPyRelation
    traits: DuckDBPyRelation
    # The run label `credit`, for the runs that have it.
    credits: dict[str, str]
    is_demo: bool
    # The runs that no model's answers are behind.
    simulated: set[str]

    def blocks(self) -> list[TextTable]:
        return card_tables(self)


def card_tables(card: Card, *, wide: bool = False) -> list[TextTable]:
    """The scores, then each named run's differences, the judges and the traits. `wide` gives each run a row."""
    rows = as_dicts(card.scores)
    measures = _measure_names(rows)
    scores = _scores(card, rows, measures)
    if wide:
        scores = replace(scores, rows=[list(column) for column in zip(*scores.rows, strict=True)])
    tables = [scores, *_differences(rows, measures), _judges(as_dicts(card.judges)), _traits(as_dicts(card.traits))]
    return [table for table in tables if len(table.rows) > 1]


def _measure_names(rows: list[Row]) -> dict[int, str]:
    names = {}
    for place in dict.fromkeys(row["measure_place"] for row in rows):
        first, *_ = cells = [row for row in rows if row["measure_place"] == place]
        metric, sizes = first["metric"], {cell["n_samples"] for cell in cells}
        if first["k"] is not None:
            metric = metric_name(metric, first["k"])
        elif metric == "mean" and first["protocol"] == "greedy":
            metric = None
        elif metric == "mean" and len(sizes) == 1 and (first["n_samples"] or 0) > 1:
            metric = f"avg@{first['n_samples']}"
        grader = first["grader"] if len({row["grader"] for row in rows}) > 1 else None
        names[place] = " ".join(filter(None, [first["benchmark"], first["slice"], first["protocol"], grader, metric]))
    return names


def _mark(row: Row, rival: str) -> str:
    p = row[f"{rival}_p_holm"]
    if p is None or p >= 0.05:
        return ""
    return AHEAD if (row[f"{rival}_diff"] > 0) == row.get("higher_is_better", True) else BEHIND


def _cell(value: float, row: Row, is_rate: bool, after: str = "") -> Cell:
    return Cell(amount(value, is_rate), interval(row["ci_low"], row["ci_high"], is_rate), after)


def _scores(card: Card, rows: list[Row], measures: dict[int, str]) -> TextTable:
    runs = {row["run"]: row for row in sorted(rows, key=lambda row: row["run_place"])}
    cells = {
        (row["measure_place"], row["run"]): _cell(
            row["value"], row, row["is_rate"], _mark(row, "parent" if row["parent"] else "base")
        )
        for row in rows
    }
    body: list[list[Cell | str]] = [
        [name, *(cells.get((place, run), "") for run in runs)] for place, name in measures.items()
    ]
    return TextTable("Scores", [["", *runs], *body], list(_score_notes(card, rows, list(runs))))


def _score_notes(card: Card, rows: list[Row], runs: list[str]) -> Iterator[str]:
    has_intervals = any(row["ci_low"] is not None for row in rows)
    yield "Rates are percentages." + " Brackets hold 95% intervals." * has_intervals
    if any(row["parent_p_holm"] is not None or row["base_p_holm"] is not None for row in rows):
        orphans = [row["base"] for row in rows if row["base"] and not row["parent"]]
        rivals = ["the run's parent"] * any(row["parent"] for row in rows) + orphans[:1]
        yield (
            f"{AHEAD} and {BEHIND}: ahead of or behind {', or without one '.join(rivals)} "
            "(at the 5% level after Holm's correction)."
        )
    if any(row["basis"] == "reported" for row in rows):
        yield "Reported figures are tested unpaired, and only if they give a standard error or a number of questions."
    for suite in dict.fromkeys(row["benchmark"] for row in rows if row.get("is_suite")):
        is_plain = any(row["n_questions"] is None for row in rows if row["benchmark"] == suite)
        exception = " Where their sizes are not reported, it is their plain average." * is_plain
        yield f"{suite} pools the questions of its benchmarks.{exception}"
    for run in runs:
        own = [row for row in rows if row["run"] == run]
        if len(steps := {row["step"] for row in own}) > 1:
            at = {f"{row['benchmark']} at {'the end' if row['step'] is None else row['step']}" for row in own}
            yield f"{run} mixes steps: {', '.join(sorted(at))}."
        elif steps != {None}:
            yield f"{run} is at step {steps.pop()}."
        if (n_seeds := max(row["n_seeds"] for row in own)) > 1:
            yield f"{run} is the mean of {n_seeds} training seeds."
    if lower := dict.fromkeys(row["benchmark"] for row in rows if row.get("higher_is_better") is False):
        yield f"Lower is better on {', '.join(lower)}."
    noted: dict[str, dict[str, None]] = {}
    for row in rows:
        if row.get("note"):
            noted.setdefault(row["note"], {})[row["benchmark"]] = None
    yield from (f"{note} ({', '.join(benchmarks)})." for note, benchmarks in noted.items())
    yield from (f"{credit.removesuffix('.')}." for credit in dict.fromkeys(card.credits.values()))
    if simulated := [run for run in runs if run in card.simulated]:
        yield f"SIMULATED {'by the demo' if card.is_demo else 'data'}: {', '.join(simulated)}."


def _differences(rows: list[Row], measures: dict[int, str]) -> Iterator[TextTable]:
    for run in dict.fromkeys(row["run"] for row in rows if row["is_named"]):
        own = [row for row in rows if row["run"] == run]
        # A parent that is also the base is shown once.
        for name, rival in {own[0][rival]: rival for rival in ("parent", "base") if own[0][rival]}.items():
            shared = [row for row in own if row[f"{rival}_diff"] is not None]
            tested = [row for row in shared if row[f"{rival}_p_holm"] is not None]
            table: list[list[Cell | str]] = [["", "difference", "p", "Holm p"]]
            for row in shared:
                diff, low, high, p, holm = (
                    row[f"{rival}_{c}"] for c in ("diff", "ci_low", "ci_high", "p_value", "p_holm")
                )
                is_rate = row["is_rate"]
                shown = Cell(amount(diff, is_rate, "+"), interval(low, high, is_rate, "+"), _mark(row, rival))
                table.append([measures[row["measure_place"]], shown, p_text(p), p_text(holm)])
            is_kin = rival == "parent" or own[0].get("is_base_an_ancestor")
            title = f"{run} against {name}" + f", its {rival}" * bool(is_kin)
            yield TextTable(title, [line[: 4 if tested else 2] for line in table], _difference_notes(tested, rival))


def _difference_notes(tested: list[Row], rival: str) -> list[str]:
    if not tested:
        return ["None of these could be tested, so none is known to be more than noise."]
    notes = [
        f"Differences that hold after Holm's correction: {sum(bool(_mark(r, rival)) for r in tested)} of {len(tested)}."
    ]
    if any(row.get(f"{rival}_is_pooled") for row in tested):
        notes.append(
            "Holm's p takes seeds to vary as in the other configurations. The interval and the plain p do not."
        )
    if any(row["n_seeds"] == 1 and not row.get(f"{rival}_is_pooled") for row in tested):
        notes.append("With one training seed, this is about these checkpoints and not their recipes.")
    if any(row.get(f"{rival}_is_paired") is False for row in tested):
        notes.append("Without question rows a test is unpaired, so it is usually too cautious.")
    if any(row[f"{rival}_n_unmatched"] for row in tested):
        notes.append("Questions that only one side has are left out of the differences.")
    return notes


def _judges(rows: list[Row]) -> TextTable:
    body: list[list[Cell | str]] = [
        [
            f"{row['run_a']} against {row['run_b']}",
            row["judge"] or "",
            str(row["n_prompts"]),
            _cell(row["win_rate"], row, True),
            *(
                "" if row[name] is None else amount(row[name], True)
                for name in ("order_agreement", "first_position_rate")
            ),
        ]
        for row in rows
    ]
    header = ["", "judge", "prompts", "win rate", "order agreement", "first position"]
    note = "An interval that holds 50 does not show that two runs are alike: it shows how far apart they could be."
    return TextTable("Pairwise judge", [header, *body], [note])


def _traits(rows: list[Row]) -> TextTable:
    cells = {
        (f"{row['benchmark']} {row['trait']}", row["run"] + ("" if row["step"] is None else f" step {row['step']}")): (
            Cell(
                amount(row["value"], row["is_rate"]) + "%" * row["is_rate"],
                interval(row["ci_low"], row["ci_high"], row["is_rate"]),
            )
        )
        for row in rows
    }
    traits, runs = (list(dict.fromkeys(key[side] for key in cells)) for side in (0, 1))
    body: list[list[Cell | str]] = [[trait, *(cells.get((trait, run), "") for run in runs)] for trait in traits]
    return TextTable("Traits", [["", *runs], *body])
