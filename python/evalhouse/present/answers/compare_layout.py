"""Lays comparisons out as sentences and tables."""

from collections.abc import Iterator

from evalhouse.present.answers.numbers import Row, amount, interval, metric_name, p_text
from evalhouse.present.display import Block, Section
from evalhouse.present.summary import count
from evalhouse.present.text_table import Cell, TextTable


def comparison_blocks(rows: list[Row]) -> Iterator[Block]:
    """The rows of compare: the scores and a verdict for each benchmark, protocol and grader."""
    return map(_comparison, rows)


def _comparison(row: Row) -> Section:
    metric = metric_name(row["metric"], row["k"] if row["metric"].endswith(("@k", "^k")) else None)
    protocol = row["protocol"] or row["protocol_b"]
    title = ", ".join(filter(None, [row["benchmark"], row["slice"], protocol, row["grader"], metric]))
    lines = _scores_and_verdict(row)
    if row["n_questions"] and row["n_gained"] is not None:
        lines.append(f"Of {count(row['n_questions'], 'question')}, {row['n_gained']:,} gained, {row['n_lost']:,} lost.")
    if row["best_buy"]:
        lines.append(_advice(row))
    return Section(title, lines, is_prose=True)


def _advice(row: Row) -> str:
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


def overall_blocks(rows: list[Row]) -> Iterator[Block]:
    """The row of compare_overall: the average and its verdict, the tally, and a line for each benchmark."""
    for row in rows:
        title = f"Overall: the plain average of {count(row['n_benchmarks'], 'benchmark')}"
        yield Section(title, [*_scores_and_verdict(row), _tally(row)], is_prose=True)
        if row["by_benchmark"]:
            yield _by_benchmark(row)


def _tally(row: Row) -> str:
    tally = f"{count(row['n_wins'], 'win')}, {row['n_losses']:,} loss{'es' * (row['n_losses'] != 1)}"
    tally += f", {count(row['n_ties'], 'tie')}" + f", {row['n_untested']:,} not tested" * bool(row["n_untested"])
    return f"For {row['a']}: {tally}."


def _by_benchmark(row: Row) -> TextTable:
    benchmarks = row["by_benchmark"]
    notes = "Rates are percentages. A win or a loss holds after Holm's correction"
    notes += ", with seed variance pooled over the sweep." if row["p_pooled"] is not None else "."
    if any(benchmark["weight"] is None for benchmark in benchmarks):
        notes += " * is left out of the average and the tally: it lacks this score, lower is better, it is no rate,"
        notes += " or it sums up others."
    header = ["", "", "A", "B", "A - B [95% interval]", "Holm p", ""]
    return TextTable("", [header, *map(_benchmark_cells, benchmarks)], [notes])


def _benchmark_cells(line: Row) -> list[Cell | str]:
    is_rate = line["is_rate"]
    span = interval(line["ci_low"], line["ci_high"], is_rate, "+")
    return [
        line["benchmark"] + " *" * (line["weight"] is None),
        " ".join(filter(None, [line["protocol"], line["grader"]])),
        *("" if line[side] is None else amount(line[side], is_rate) for side in ("value_a", "value_b")),
        "" if line["diff"] is None else Cell(amount(line["diff"], is_rate, "+"), span),
        p_text(line["p_holm"]),
        line["outcome"] or "not tested",
    ]


def _scores_and_verdict(row: Row) -> list[str]:
    width = max(len(row["a"]), len(row["b"]))
    lines = [
        f"{row[side]:{width}}  {row[f'value_{side}']:.4f}  {count(row[f'n_seeds_{side}'], 'seed')}"
        + ("" if row[f"step_{side}"] is None else f", step {row[f'step_{side}']}")
        for side in "ab"
        if row[f"value_{side}"] is not None
    ]
    return [*lines, row["verdict"]]


def detail_blocks(rows: list[Row]) -> Iterator[Block]:
    """The rows of compare_questions or crossover, less the columns that are empty."""
    columns = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    yield TextTable("", [columns, *([_plain(row[name]) for name in columns] for row in rows)])


def _plain(value: object) -> str:
    return "" if value is None else f"{value:z.4f}" if isinstance(value, float) else str(value)
