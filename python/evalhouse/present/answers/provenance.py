"""Where runs' numbers are from, as whatever shows them must say."""

from collections.abc import Iterable

from evalhouse.sqltext import literal
from evalhouse.store.schema import Connection, read_meta

SIMULATED = "SIMULATED data: no model gave these numbers."


class Provenance:
    def __init__(self, db: Connection) -> None:
        self.is_demo = bool(read_meta(db).get("simulated_source"))
        # The credit of each run and configuration that has one, or the word that it is simulated.
        self._marks: dict[str, str] = dict(
            db.sql(f"""
                select unnest([r.run, r.config]), if(l.label = 'credit', l.value, {literal(SIMULATED)})
                from marts.run_labels as l join marts.runs as r using (run)
                where l.label = 'credit' or (l.label = 'simulated' and l.value = 'true')
                order by l.label, l.value
            """).fetchall()
        )

    @property
    def has_simulated(self) -> bool:
        return self.is_demo or SIMULATED in self._marks.values()

    def of(self, name: str | None) -> str:
        return self._marks.get(name or "", SIMULATED if self.is_demo else "")

    def notes(self, names: Iterable[str | None]) -> list[str]:
        return sorted(set(map(self.of, names)) - {""}, key=lambda mark: (mark != SIMULATED, mark))
