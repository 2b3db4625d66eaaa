"""The report's opening, and its account of data quality: sentences and tables, with no chart."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from evalhouse.report.summary import count
from evalhouse.report.views import Loaded, View
from evalhouse.warehouse.schema import Connection

Row = dict[str, Any]
MAX_LISTED = 200


@dataclass(frozen=True)
class Lead:
    test: str
    leader: str
    score: str
    interval: str
    verdict: str
    n_rivals: int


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
        first, *rivals = json.loads(view.rows)
        test = ", ".join(filter(None, view.choice.values()))
        verdict = _verdict(Counter(row["verdict"] for row in rivals))
        found.append(Lead(test, first["config"], *_score(view, first), verdict, len(rivals)))
    return found


def _score(view: View, row: Row) -> tuple[str, str]:
    style = ".1%" if view.params["percent"] else ",.4g"
    interval = "" if row["ci_low"] is None else f"{row['ci_low']:{style}} to {row['ci_high']:{style}}"
    return f"{row['value']:{style}}", interval


def _verdict(rivals: Counter[str]) -> str:
    if not rivals:
        return "The only result"
    wording = {
        "Behind": "really ahead of",
        "Could be tied": "can't be told from",
        "Not tested": "can't be tested against",
    }
    return "; ".join(f"{words} {rivals[name]:,}" for name, words in wording.items() if rivals[name]).capitalize()


def card_verdict(card: Loaded) -> str | None:
    view = card.views[0]
    tested = [row for row in json.loads(view.rows) if row["p_holm"] is not None]
    real = [row["diff"] > 0 for row in tested if row["verdict"] == "Real"]
    if not tested:
        return None
    return (
        f"Of {count(len(tested), 'measure')}, {view.choice['run']} is really ahead of {view.choice['against']} "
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
        f"In context, on the {view.choice['suite']} suite at {view.choice['point']}, the interval leaves out zero "
        f"for {clear} of {count(len(tested), 'gap')} between arms."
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
        found = db.sql(sql)
        return [dict(zip(found.columns, map(shorten, row), strict=True)) for row in found.fetchall()]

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
                ': ', nullif(concat_ws(', ', coalesce(run, config, source_file), 'step ' || step, benchmark), ''), message
            )))[:{MAX_LISTED}] as messages
        from audit.findings group by rule order by count desc, rule
    """)
    return Quality(n_rejections, rejections, findings, n_findings, facts)
