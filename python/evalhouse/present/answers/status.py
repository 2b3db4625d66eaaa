"""A warehouse's status, laid out for a person."""

from collections.abc import Iterator

from evalhouse.present.display import Section, Shown
from evalhouse.present.summary import count, describe_contents, rejection_lines, stray_build_lines
from evalhouse.store import status as stored
from evalhouse.store.layout import StrPath


class ShownStatus(Shown, stored.Status):
    def blocks(self) -> Iterator[Section]:
        last = self.last_build
        built = f"Last build: {last['started_at']:%F %T} UTC, {last['duration_seconds']:.1f} s, {last['outcome']}."
        yield Section("", [built, describe_contents(self)])
        if attempt := self.last_attempt:
            outcome = f"{attempt['at'][:19].replace('T', ' ')} UTC: {attempt['outcome']}"
            yield Section("Last attempt", [outcome, *attempt["messages"]])
        if self.is_held:
            yield Section("Rolled back", ["What was undone stays out until it changes, or `evalhouse build --resume`."])
        yield Section("Other builds", stray_build_lines(self))
        sources = [
            f"{source['source']}: {count(source['n_files'], 'file')}"
            + (f", {source['n_missing']:,} missing" if source["n_missing"] else "")
            + (f", at revision {source['revision']}" if source["revision"] else "")
            + (f", with {source['options']}" if source["options"] != "{}" else "")
            for source in self.sources
        ]
        yield Section("Sources", sources)
        yield Section("Rejections (audit.rejections)", rejection_lines(self))
        findings = [f"{found['count']:,} x {found['rule']}, such as {found['example']}" for found in self.findings]
        yield Section("Findings (audit.findings)", findings)
        clients = [
            f"DuckDB 1.4 or later: {self.database}",
            f"SQLAlchemy, Superset: duckdb:///{self.database}?access_mode=read_only",
            f"JDBC, DBeaver: jdbc:duckdb:{self.database} with the property duckdb.read_only=true",
            f"Data Docs of the checks: {self.data_docs}",
        ]
        yield Section("Connect, read-only", clients)


def status(warehouse: StrPath | None = None) -> ShownStatus:
    """The last build, and its sources, rejections and findings."""
    return ShownStatus(**vars(stored.status(warehouse)))
