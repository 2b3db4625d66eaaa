"""What a warehouse has to draw: its labels, its model cards, its costs, and the queries that follow from them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from importlib.resources import files

from evalhouse.errors import EvalhouseError
from evalhouse.present.answers.calls import call, require_runs, sql_value
from evalhouse.present.answers.provenance import Provenance
from evalhouse.present.ordering import in_natural_order
from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection
from evalhouse.store.status import count_runs_with_curves

COST = re.compile(r"(^|[^a-z])(cost|price|usd|dollars|latency)([^a-z]|$)", re.IGNORECASE)
_MAX_CARDS, _MAX_EFFECTS, _MAX_SCREENED = 4, 6, 8
_NOT_FACTORS = ("group", "note", "parent", "base", "credit", "simulated")


class Subjects:
    def __init__(self, db: Connection, cards: Sequence[str] = (), most_metrics: int | None = None) -> None:
        if not db.sql("from duckdb_views() where view_name = 'screened_benchmarks'").fetchall():
            raise EvalhouseError("An earlier release wrote this warehouse. Run `evalhouse build` to upgrade it first.")
        require_runs(db, *cards)
        self.db = db
        self.provenance = Provenance(db)
        self._most_metrics = most_metrics
        self._named_cards = list(dict.fromkeys(cards))

    @cached_property
    def labels(self) -> dict[str, dict[str, list[str]]]:
        """For each label and value, the configurations that have a run with it."""
        found: dict[str, dict[str, list[str]]] = {}
        for label, value, configs in self.db.sql("""
            select l.label, l.value, list(distinct r.config order by r.config)
            from marts.run_labels as l join marts.runs as r using (run)
            where l.value is not null and r.config in (select config from marts.evaluations)
            group by all order by all
        """).fetchall():
            found.setdefault(label, {})[value] = configs
        return {label: {v: values[v] for v in in_natural_order(values)} for label, values in found.items()}

    @cached_property
    def cards(self) -> list[str]:
        """Those asked for, or else the first few that have a parent and no child, tested ones first."""
        leaves = f"select name from report.leaf_runs order by has_counts desc, name limit {_MAX_CARDS}"
        return self._named_cards or [name for (name,) in self.db.sql(leaves).fetchall()]

    @property
    def card_calls(self) -> str:
        return _union(f"from {call('model_card', [name])}" for name in self.cards)

    @cached_property
    def metrics(self) -> list[str]:
        return [
            name for (name,) in self.db.sql("select distinct metric from marts.latest_scores order by 1").fetchall()
        ]

    def labelled(self, where: Mapping[str, str]) -> set[str] | None:
        """The configurations that have all these labels. None for no labels."""
        allowed = None
        for label, value in where.items():
            values = self.labels.get(label.lower())
            if values is None:
                raise unknown("No run has the label", label, list(self.labels))
            if value not in values:
                raise unknown(f"No run has the {label}", value, list(values))
            allowed = set(values[value]) if allowed is None else allowed & set(values[value])
        return allowed

    def query(self, chart: str) -> str | None:
        """A chart's SQL, or None where there is nothing to call its function on."""
        sql = (files(__package__) / "queries" / f"{chart}.sql").read_text(encoding="utf-8").strip()
        if chart == "scaling" and not self._has_sizes():
            return None
        blanks: dict[str, Callable[[], str]] = {
            "{matches}": self._matches,
            "{cards}": lambda: self.card_calls,
            "{runs}": lambda: sql_value(self.cards) if self.cards else "",
            "{most_metrics}": lambda: str(self._most_metrics or "all") if count_runs_with_curves(self.db) else "",
            "{cost}": self._cost,
            "{questions}": self._questions,
        }
        for blank, fill in blanks.items():
            if blank in sql:
                return sql.replace(blank, text) if (text := fill()) else None
        return sql

    def _matches(self) -> str:
        factors = [name for name, values in self.labels.items() if len(values) > 1 and name not in _NOT_FACTORS]
        return ",\n    ".join(
            f"{{label: {literal(name)}, baseline: {literal(next(iter(self.labels[name])))}}}"
            for name in sorted(factors, key=lambda name: len(self.labels[name]))[:_MAX_EFFECTS]
        )

    def _has_sizes(self) -> bool:
        configs = "(select distinct config from marts.evaluations)"
        [(n_sizes,)] = self.db.sql(f"select count(distinct model_size(config)) from {configs}").fetchall()
        return n_sizes > 1 or "params" in self.labels

    def _cost(self) -> str:
        """A metric or a label that is named as a cost, or else the length of the replies."""
        costs = filter(COST.search, [*self.metrics, *self.labels])
        names = sorted(costs, key=lambda name: (name != "cost", "latency" in name.lower()))
        names += {"mean_tokens"}.intersection(self.metrics)
        return literal(names[0]) if names else ""

    def _questions(self) -> str:
        names = f"select benchmark from report.screened_benchmarks order by n_models desc, 1 limit {_MAX_SCREENED}"
        return _union(
            f"select {literal(name)} as benchmark, * from {call('question_quality', name)}"
            for (name,) in self.db.sql(names).fetchall()
        )


def _union(queries: Iterable[str]) -> str:
    return "\n    union all\n    ".join(queries)


def unknown(start: str, wanted: str, known: list[str]) -> EvalhouseError:
    near = get_close_matches(wanted, known, 10, 0) if known[10:] else known
    return EvalhouseError(
        f"{start} {wanted!r}. {'Nearest' if known[10:] else 'There are'}: {', '.join(near) or 'none'}."
    )
