"""All of each configuration's latest results, as text, for the report to show when its row is opened."""

from evalhouse.present.answers.numbers import amount, interval, metric_name
from evalhouse.present.summary import count
from evalhouse.store.query import as_dicts
from evalhouse.store.schema import Connection

# A title, a remark, and for each figure its name, its value and its interval.
Test = tuple[str, str, list[tuple[str, str, str]]]

_FIGURES = """
    select l.*, l.value between 0 and 1
        and (is_rate_metric(metric) or (b.is_rate and metric in ('mean', 'score', 'group_mean'))) as is_rate
    from marts.latest_scores as l
    join merged.benchmark_boards as b
        on (l.benchmark, l.protocol, l.grader) is not distinct from (b.benchmark, b.protocol, b.grader)
    -- With one sample, the others repeat pass@1.
    where metric = 'pass@k' or k is distinct from 1
    order by config, l.benchmark, b.place, metric != 'mean', k is null, metric, k
"""


def model_results(db: Connection) -> list[tuple[str, list[Test]]]:
    models: dict[str, dict[str, Test]] = {}
    for row in as_dicts(db.sql(_FIGURES)):
        title = ", ".join(filter(None, [row["benchmark"], row["protocol"], row["grader"]]))
        facts = [] if row["step"] is None else [f"step {row['step']:,}"]
        facts += [count(row["n_seeds"], "seed")] * (row["n_seeds"] > 1)
        remark = ". ".join(filter(None, [", ".join(facts), row["note"]]))
        *_, figures = models.setdefault(row["config"], {}).setdefault(title, (title, remark, []))
        if row["value"] is not None:
            name = metric_name(row["metric"], row["k"]) + ", reported" * (row["basis"] == "reported")
            value = amount(row["value"], row["is_rate"]) + "%" * row["is_rate"]
            figures.append((name, value, interval(row["ci_low"], row["ci_high"], row["is_rate"])))
    return [(name, list(tests.values())) for name, tests in models.items()]
