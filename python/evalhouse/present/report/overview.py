"""The report's opening: the table of results, who leads it, and the verdicts of the other sections."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from evalhouse.present.answers.numbers import Row, amount, metric_name
from evalhouse.present.answers.provenance import Provenance
from evalhouse.present.answers.selection import Selection
from evalhouse.present.answers.table import Table, table_of
from evalhouse.present.answers.table_layout import BRACKETS, Style
from evalhouse.present.report.views import Loaded
from evalhouse.present.summary import count, some_of
from evalhouse.present.text_table import TextTable
from evalhouse.store.schema import Connection

_MOST_TABLES = 3


@dataclass(frozen=True)
class Lead:
    headline: str
    detail: str


def tables(db: Connection, provenance: Provenance, benchmarks: Sequence[str]) -> list[tuple[Lead, TextTable]]:
    """One for each set of configurations that can be compared, or one of the benchmarks that were asked for."""
    found, style = [], Style(provenance, intervals=True)
    for names in [[]] if benchmarks else _comparable(db):
        judged = table = table_of(db, Selection(names, benchmarks), style, ranked=True)
        if sum(line.summary["is_ranked"] for line in table.lines) < 2 and (common := _commonest(table)):
            judged = table_of(db, Selection(names, common), style, ranked=True)
        # The page hides the intervals until its own switch is set.
        layout = replace(table.layout, notes=[note for note in table.notes if note != BRACKETS])
        found.append((_lead(judged, is_whole=judged is table), layout))
    return found


def _commonest(table: Table) -> list[str]:
    """The averaged benchmarks that most rows have, if that is several."""
    held = Counter(c["benchmark"] for line in table.lines for c in line.cells if c["is_averaged"] and c["is_ranked"])
    return [benchmark for benchmark, n_rows in held.items() if n_rows == max(held.values()) > 1]


def _comparable(db: Connection) -> list[list[str]]:
    """Configurations that are linked by the tests that they share, the largest set first. The smallest go together."""
    groups: list[set[str]] = []
    for (configs,) in db.sql("""
        select distinct list(distinct config order by config) from (
            select config, benchmark, protocol, grader from marts.latest_scores
            union select config, benchmark, protocol, grader from marts.leaderboard
        ) group by benchmark, protocol, grader
    """).fetchall():
        apart = [group for group in groups if group.isdisjoint(configs)]
        groups = [*apart, set(configs).union(*(group for group in groups if group not in apart))]
    ordered = sorted(map(sorted, groups), key=lambda names: (-len(names), names))
    rest = [name for names in ordered[_MOST_TABLES - 1 :] for name in names]
    return ordered[: _MOST_TABLES - 1] + [rest] * bool(rest)


def _lead(table: Table, *, is_whole: bool) -> Lead:
    """Who is best over all the table's benchmarks, and how clear that is."""
    cells = [line.summary for line in table.lines]
    ranked = [cell for cell in cells if cell["is_ranked"]]
    first, n_averaged = cells[0], sum(cell["is_averaged"] for cell in table.lines[0].cells)
    test = f"on {first['label']}" if first["benchmark"] else f"on the average of {n_averaged} benchmarks"
    test += ", which is all that most rows have" * (not is_whole)
    if len(cells) == 1:
        return Lead(first["name"], "" if first["value"] is None else f"{_score(first)} {test}.")
    if first["higher_is_better"] is None:
        figure = metric_name(first["metric"], first["k"])
        return Lead("No ranking", f"It is not known whether a higher {figure} is better. To rank it, name it score.")
    if not ranked[1:]:
        reason = "Fewer than two have a complete score" if first["benchmark"] else "Fewer than two have every result"
        return Lead("No overall leader", f"{reason}, so they can't be ranked {test}.")
    among = f" Not ranked, for want of a result: {len(cells) - len(ranked):,} of {len(cells):,}." * (ranked != cells)
    best = [cell["name"] for cell in ranked if cell["is_best"]]
    if not best:
        return Lead("No leader", f"All {len(ranked):,} are level {test}, at {_score(first, whole=False)}.{among}")
    is_clear = all(cell["is_best"] or cell["is_tied_with_best"] is False for cell in ranked)
    headline = (
        f"{some_of(best)} {'share the best score' if best[1:] else 'leads' if is_clear else 'has the best score'}"
    )
    return Lead(headline, f"{_score(first, whole=not best[1:])} {test}. {_verdict(ranked)}{among}")


def _score(row: Row, *, whole: bool = True) -> str:
    def text(name: str) -> str:
        return amount(row[name], row["is_rate"]) + "%" * bool(row["is_rate"])

    has_interval = whole and row["ci_low"] is not None
    return f"{text('value')} ({text('ci_low')} to {text('ci_high')})" if has_interval else text("value")


def _verdict(ranked: list[Row]) -> str:
    rivals = Counter(cell["is_tied_with_best"] for cell in ranked if not cell["is_best"])
    wording = {False: "clearly ahead of", True: "could be tied with", None: "not tested against"}
    parts = [f"{words} {rivals[kind]:,}" for kind, words in wording.items() if rivals[kind]]
    parts[0] += " other" if parts[0].endswith(" 1") else " others"
    return f"{'; '.join(parts).capitalize()}."


def card_verdict(card: Loaded) -> str | None:
    view = card.views[0]
    tested = [row for row in view.rows if row["p_holm"] is not None]
    real = [(row["diff"] > 0) == row["higher_is_better"] for row in tested if row["verdict"] == "Clear"]
    if not tested:
        return None
    run, rival, measures = view.choice["run"], view.choice["against"], count(len(tested), "measure")
    if not real:
        return f"{run} can't be told from {rival} on the {measures} of its card."
    return (
        f"Of {measures}, {run} is clearly ahead of {rival} "
        f"on {sum(real) or 'none'}, and behind on {len(real) - sum(real) or 'none'}."
    )


def icl_lead(sizes: Loaded) -> str:
    view = sizes.views[0]
    size = view.params["xs"][-1]
    rows = [row for row in view.rows if row["size"] == size]
    best = max(rows, key=lambda row: row["value"])
    test = f"the {view.choice['suite']} suite in context, at {size} and {view.choice['point']}"
    return f"{best['arm']} is highest on {test}: {_score(best | {'is_rate': view.params['percent']})}."


def icl_verdict(gaps: Loaded) -> str | None:
    view = gaps.views[0]
    tested = [row for row in view.rows if row["ci_low"] is not None]
    clear = sum(row["ci_low"] > 0 or row["ci_high"] < 0 for row in tested)
    if not tested:
        return None
    return (
        f"In context, {clear} of {count(len(tested), 'gap')} between arms exclude zero "
        f"({view.choice['suite']} suite, {view.choice['point']}; uncorrected)."
    )
