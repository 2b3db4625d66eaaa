"""Every reading command and stored function, on a tiny warehouse, the card's size and ten times it."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import evalhouse as library
from benchmarks.harness import Bench, evalhouse, timed

# Both are in the small demo and, finished, in the full one.
_PAIR = """
    select config from runs where setting = 'extended' and status = 'finished'
    group by config having count(*) = 2 order by config limit 2
"""
_QUERIES = (
    "from scores where run = '{a}_s1234'",
    "from seed_means where k = 1",
    "from pass_at(10)",
    "from g_pass_at(16, 0.5)",
    "from compare('{a}', '{b}')",
    "from compare_questions('{a}', '{b}')",
    "from crossover('{a}', '{b}')",
    "from trend('{a}')",
    "from best_checkpoint('{a}')",
    "from difficulty('{a}')",
    "from model_card(['{a}', '{b}'])",
    "from results_table()",
    "from score_points('params')",
    "from overall()",
    "from compare_overall('{a}', '{b}')",
    "from ranks('nltw_m')",
    "from pass_forecast(128)",
    "from question_quality('nltw_m')",
    "from leaderboard",
    "from leaderboard_at(8, benchmark := 'nltw_hb')",
    "from matched('m', baseline := '0')",
    "from clustered_scores('people')",
)
# These read the demo's other layouts, which the two larger inputs lack.
_DEMO_QUERIES = ("from schedule(100, 8)", "from icl_ensemble(['0', '1'])")


def finished_pair(warehouse: Path) -> list[str]:
    return [config for (config,) in library.connect(warehouse).sql(_PAIR).fetchall()]


def run(bench: Bench) -> None:
    evalhouse("demo", "-w", demo := bench.folder / "demo")
    timings = [_work(bench, warehouse) for warehouse in (demo, bench.card_warehouse, bench.large_warehouse)]
    print("\n| Seconds | The small demo | The card's size | Ten times that |\n|---|---|---|---|")
    for name in timings[0]:
        cells = [f"{timed(work[name], repeats=1 if i == 2 else 3):.2g}" for i, work in enumerate(timings)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    with library.connect(demo) as db:
        for query in _DEMO_QUERIES:
            print(f"| SQL: `{query}` | {timed(lambda query=query: db.sql(query).to_arrow_table()):.2g} | | |")
    print("\n| Work | evalhouse | Against | Its time | Ratio | Target |\n|---|---|---|---|---|---|")


def _work(bench: Bench, warehouse: Path) -> dict[str, Callable[[], object]]:
    db = library.connect(warehouse)
    a, b = finished_pair(warehouse)
    output = bench.folder / "output"
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    commands = {
        "status": [],
        "build": [],
        "sql": ["from pass_at(10)", "-o", output / "rows.parquet"],
        "compare": [a, b],
        "card": [a, b],
        "table": [],
        "export": [output / "export"],
        "dashboard": ["-o", output / "dashboard.zip"],
        "report": ["-o", output / "report.html"],
    }
    work: dict[str, Callable[[], object]] = {
        f"`evalhouse {name}`": partial(evalhouse, name, *arguments, "-w", warehouse)
        for name, arguments in commands.items()
    }
    work["`evalhouse sql 'select 1'`"] = partial(evalhouse, "sql", "select 1", "-w", warehouse)
    work["Python: `status()`"] = partial(library.status, warehouse)
    work["Python: `build()`"] = partial(library.build, warehouse=warehouse)
    work["Python: `compare()`"] = lambda: library.compare(a, b, warehouse).fetchall()
    work["Python: `card()`"] = lambda: library.card([a, b], warehouse).scores.fetchall()
    work["Python: `table()`"] = lambda: library.table(warehouse=warehouse).text("latex")
    for query in _QUERIES:
        shown = query.replace("{a}", "a").replace("{b}", "b")
        work[f"SQL: `{shown}`"] = lambda query=query: db.sql(query.format(a=a, b=b)).to_arrow_table()
    return work
