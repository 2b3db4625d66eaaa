"""What a warehouse has to draw: its labels, its model cards, and which of its runs are simulated."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib.resources import files

from evalhouse.errors import EvalhouseError
from evalhouse.present.answers.calls import call, require_runs, sql_value
from evalhouse.present.ordering import in_natural_order
from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection, read_meta

SIMULATED = "SIMULATED data: no model gave these numbers."
_MAX_CARDS, _MAX_EFFECTS = 4, 6
_NOT_FACTORS = ("group", "note", "parent", "base", "credit", "simulated")


class Subjects:
    def __init__(self, db: Connection, cards: Sequence[str] = ()) -> None:
        if not db.sql("from duckdb_views() where schema_name = 'report'").fetchall():
            raise EvalhouseError("An earlier release wrote this warehouse. Run `evalhouse build` to upgrade it first.")
        require_runs(db, *cards)
        self.db = db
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

    @cached_property
    def is_demo(self) -> bool:
        return bool(read_meta(self.db).get("simulated_source"))

    @cached_property
    def _marks(self) -> dict[str, str]:
        """The credit of each run and configuration that has one, or the word that it is simulated."""
        return dict(
            self.db.sql(f"""
                select unnest([r.run, r.config]), if(l.label = 'credit', l.value, {literal(SIMULATED)})
                from marts.run_labels as l join marts.runs as r using (run)
                where l.label = 'credit' or (l.label = 'simulated' and l.value = 'true')
                order by l.label, l.value
            """).fetchall()
        )

    @property
    def has_simulated(self) -> bool:
        return self.is_demo or SIMULATED in self._marks.values()

    def notes(self, names: Iterable[str | None]) -> list[str]:
        """What a picture of these runs must say of where its numbers are from."""
        marks = {self._marks.get(name or "", SIMULATED if self.is_demo else "") for name in names}
        return sorted(marks - {""}, key=lambda mark: (mark != SIMULATED, mark))

    def query(self, chart: str) -> str | None:
        """A chart's SQL, or None where there is nothing to call its function on."""
        sql = (files(__package__) / "queries" / f"{chart}.sql").read_text(encoding="utf-8").strip()
        if "{matches}" in sql:
            factors = [name for name, values in self.labels.items() if len(values) > 1 and name not in _NOT_FACTORS]
            calls = [
                f"select {literal(name)} as label, * from {call('matched', name, baseline=lowest)}"
                for name in sorted(factors, key=lambda name: len(self.labels[name]))[:_MAX_EFFECTS]
                for lowest in list(self.labels[name])[:1]
            ]
            return sql.replace("{matches}", "\n    union all\n    ".join(calls)) if calls else None
        if "{cards}" in sql:
            calls = [f"from {call('model_card', [name])}" for name in self.cards]
            return sql.replace("{cards}", "\n    union all\n    ".join(calls)) if calls else None
        if "{runs}" in sql:
            return sql.replace("{runs}", sql_value(self.cards)) if self.cards else None
        return sql
