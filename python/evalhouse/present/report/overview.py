"""The report's opening, and its account of data quality: sentences and tables, with no chart."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from evalhouse.present.report.views import Loaded, View
from evalhouse.present.summary import count
from evalhouse.store.query import as_dicts
from evalhouse.store.schema import Connection

Row = dict[str, Any]
MAX_LISTED = 200
_UNTESTED = "The lead can't be tested"


@dataclass(frozen=True)
class Lead:
    test: str
    leader: str
    score: str
    interval: str
    verdict: str
    n_rivals: int
    headline: str = ""


@dataclass(frozen=True)
class Quality:
    n_rejections: int
    rejections: list[Row]
    # For each rule and remedy: its count, and the first few findings.
    findings: list[Row]
    n_findings: int
    facts: list[str]


def leads(leaderboard: Loaded) -> list[Lead]:
    """Each benchmark's leader, and how clear its lead is."""
    found = []
    for view in leaderboard.views:
        first, *others = json.loads(view.rows)
        rivals = [row for row in others if row["rank"] is not None]
        test = ", ".join(filter(None, view.choice.values()))
        tally = Counter(row["verdict"] for row in rivals)
        is_of_recipes = all(row["n_seeds"] > 1 for row in [first, *rivals])
        clear = "The lead is real" if is_of_recipes else "This checkpoint is ahead"
        headline = _UNTESTED if tally["Not tested"] or not rivals else clear
        if tally["Could be tied"]:
            headline = "The lead could be noise"
        elif tally["Not tested"] and tally["Behind"]:
            headline = f"{clear} where tested"
        found.append(Lead(test, first["config"], *_score(view, first), _verdict(tally), len(rivals), headline))
    return found[:1] + sorted(found[1:], key=lambda lead: lead.headline == _UNTESTED)


def _score(view: View, row: Row) -> tuple[str, str]:
    style = ".1%" if view.params["percent"] else ",.4g"
    interval = "" if row["ci_low"] is None else f"{row['ci_low']:{style}} to {row['ci_high']:{style}}"
    return f"{row['value']:{style}}", interval


def _verdict(rivals: Counter[str]) -> str:
    if not rivals:
        return "The only result"
    wording = {"Behind": "clearly ahead of", "Could be tied": "could be tied with", "Not tested": "not tested against"}
    parts = [f"{words} {rivals[name]:,}" for name, words in wording.items() if rivals[name]]
    parts[0] += " other" if parts[0].endswith(" 1") else " others"
    return "; ".join(parts).capitalize()


def card_verdict(card: Loaded) -> str | None:
    view = card.views[0]
    tested = [row for row in json.loads(view.rows) if row["p_holm"] is not None]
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


def icl_lead(sizes: Loaded) -> Lead:
    view = sizes.views[0]
    size = view.params["xs"][-1]
    rows = [row for row in json.loads(view.rows) if row["size"] == size]
    best = max(rows, key=lambda row: row["value"])
    test = f"the {view.choice['suite']} suite in context, at {size} and {view.choice['point']}"
    return Lead(test, best["arm"], *_score(view, best), "", len(rows) - 1)


def icl_verdict(gaps: Loaded) -> str | None:
    view = gaps.views[0]
    tested = [row for row in json.loads(view.rows) if row["ci_low"] is not None]
    clear = sum(row["ci_low"] > 0 or row["ci_high"] < 0 for row in tested)
    if not tested:
        return None
    return (
        f"In context, {clear} of {count(len(tested), 'gap')} between arms exclude zero "
        f"({view.choice['suite']} suite, {view.choice['point']}; uncorrected)."
    )


def quality(db: Connection) -> Quality:
    # The page goes to other people, who have no need of the folders above a source.
    sources = db.sql("select distinct source from audit.files where source like '/%'").fetchall()
    folders = sorted({f"{PurePath(source).parent}/" for (source,) in sources} - {"//"}, key=len, reverse=True)

    def shorten(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(shorten, value))
        for folder in folders if isinstance(value, str) else ():
            value = value.replace(folder, "")
        return value

    def rows(sql: str) -> list[Row]:
        return [{name: shorten(value) for name, value in row.items()} for row in as_dicts(db.sql(sql))]

    [(n_rejections, n_findings, n_figures, n_agreeing)] = db.sql("""
        select (select count(*) from audit.rejections), (select count(*) from audit.findings),
            count(agrees), count(*) filter (agrees)
        from (select agrees from audit.reconciliation union all select agrees from audit.icl_reconciliation)
    """).fetchall()
    facts = [
        f"{noun}: {', '.join(f'{n:,} {status}' for status, n in statuses)}."
        for noun, table in (("Files", "audit.files"), ("Planned runs", "marts.runs"))
        if (
            statuses := db.sql(
                f"select status, count(*) from {table} where status is not null group by all order by 2 desc, 1"
            ).fetchall()
        )
    ]
    if n_figures:
        facts.append(f"Reported figures that agree when recomputed: {n_agreeing:,} of {n_figures:,}.")
    rejections = rows(f"""
        select source_file, location, concat_ws(', ', run, 'step ' || step, benchmark) as subject,
            rule, expected, observed, remedy
        from audit.rejections order by all limit {MAX_LISTED}
    """)
    findings = rows(f"""
        select rule, count(*) as count, list_sort(list(distinct remedy))[:3] as remedies,
            list_sort(list(concat_ws(
                ': ',
                nullif(concat_ws(', ', coalesce(run, config, source_file), 'step ' || step, benchmark), ''),
                message
            )))[:{MAX_LISTED}] as messages
        from audit.findings group by rule order by count desc, rule
    """)
    return Quality(n_rejections, rejections, findings, n_findings, facts)
