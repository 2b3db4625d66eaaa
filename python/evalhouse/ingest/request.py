"""What a build is asked to do, and what that makes of the sources and settings on record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.ingest import inbox
from evalhouse.ingest.hub import SCHEME
from evalhouse.ingest.settings_file import choose_settings_file, follow_listed_sources, load_settings
from evalhouse.ingest.sources import expand, is_forgotten, is_glob, is_named_by, is_within, source_name, source_names
from evalhouse.scrubbing import scrub_name
from evalhouse.settings.config import Config, SourceOptions, checked
from evalhouse.store.hold import Hold
from evalhouse.store.layout import INBOX, MARKER, Layout, StrPath
from evalhouse.store.ledger import Ledger
from evalhouse.store.query import connect


def read_ledger(layout: Layout) -> Ledger:
    if not layout.is_published:
        return Ledger()
    with connect(layout.root) as db:
        return Ledger.read(db)


@dataclass(frozen=True)
class Request:
    sources: list[str] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    config_path: str | None = None
    # Whether the sources are the demo's.
    is_simulated: bool = False
    forget: list[str] = field(default_factory=list)
    settle: float = 0
    resume: bool = False
    engine: str | None = None
    master: str | None = None
    # Whether a watcher starts the build by itself.
    is_watched: bool = False

    @classmethod
    def of(
        cls,
        sources: StrPath | Iterable[StrPath],
        fields: Mapping[str, object] | None,
        pattern: str | None,
        column: Mapping[str, str] | None,
        config: StrPath | None,
    ) -> Request:
        names = source_names(sources)
        options = SourceOptions.of(fields, pattern, column).model_dump(exclude_defaults=True)
        if options and not names:
            raise UsageError("--set, --pattern and --column describe a source. Name the source too.")
        return cls(names, options, None if config is None else source_name(config))

    def apply(self, layout: Layout, known: Ledger, hold: Hold | None = None) -> tuple[Ledger, Config]:
        """The ledger with this request's sources and settings, and the configuration that holds."""
        ledger = Ledger(dict(known.meta), {}, dict(known.sources), dict(known.forgotten), dict(known.files))
        hold = hold or Hold.read(layout.root)
        for section, key, before, after in hold.choices if self.resume else ():
            # Restore what the rollback undid, unless the user has set another value since.
            if (values := getattr(ledger, section)).get(key) == before:
                values[key] = after
        for source in self.sources:
            self._let_in(ledger, source)
        if logged := inbox.waiting(layout):
            ledger.sources[INBOX] = {}
        # Real results take the place of the demo's.
        is_first = not known.meta or bool(known.meta.get("simulated_source") and (self.sources or logged))
        path = choose_settings_file(layout, ledger, self.config_path, is_first=is_first, is_demo=self.is_simulated)
        config = load_settings(path)
        ledger.settings = config.settings()
        follow_listed_sources(ledger, config)
        self._choose_engine(ledger, config)
        self._add_sources(ledger)
        for path in self.forget:
            _forget(ledger, path, [*hold.files, *(choice.key for choice in hold.choices), *logged])
        self._keep_simulated_apart(ledger)
        if not ledger.sources and not known.meta and not self.is_watched:
            raise UsageError("Nothing to build. Name a file or folder: evalhouse build results/")
        return ledger, config

    def _let_in(self, ledger: Ledger, source: str) -> None:
        """Naming a path ends its being forgotten. A glob names each file that it matches, as in a shell."""
        is_local = not source.startswith(SCHEME)
        is_pattern = is_local and is_glob(source)
        if is_local and source not in ledger.sources and not self.is_simulated and not _exists(source):
            raise EvalhouseError(f"{source}: there is no such file or folder, and no file matches it.")
        for path in (source, *(expand(source).files if is_pattern and ledger.forgotten else ())):
            if is_forgotten(name := scrub_name(path), ledger.forgotten):
                ledger.forgotten[name] = False

    def _add_sources(self, ledger: Ledger) -> None:
        listed = ledger.meta["listed_sources"]
        for source in self.sources:
            if self.options and listed.get(source) not in (None, {}, self.options):
                raise UsageError(f"{ledger.meta['config_path']} gives the options of {source}. Change them there.")
            # Named again without options, a source keeps those that it has.
            if self.options or source not in ledger.sources:
                ledger.sources[source] = self.options
        # Drop a source without options if another source covers it, whichever was named first.
        bare = [source for source, options in ledger.sources.items() if not options and source not in listed]
        if self.sources and bare and len(ledger.sources) > 1:
            matched = {path for source in filter(is_glob, ledger.sources) for path in expand(source).files}
            for source in bare:
                folders = (str(folder) for folder in Path(source).parents if str(folder) in ledger.sources)
                if source in matched or any(_covers(folder, source) for folder in folders):
                    del ledger.sources[source]

    def _choose_engine(self, ledger: Ledger, config: Config) -> None:
        """What a build names is remembered, like its sources, and holds unless the settings file says otherwise."""
        known = ledger.meta.get("engine", {})
        name = self.engine or (config.engine if "engine" in config.model_fields_set else known.get("name"))
        master = self.master or (
            config.spark.master if "master" in config.spark.model_fields_set else known.get("master")
        )
        ledger.meta["engine"] = {"name": name, "master": master}
        config.engine = checked(Config, {"engine": name or "duckdb"}, "Options").engine
        config.spark.master = master or config.spark.master
        if self.master and config.engine != "spark":
            raise UsageError("--master names a Spark master. Pass --engine spark too.")

    def _keep_simulated_apart(self, ledger: Ledger) -> None:
        """The demo's runs have real runs' names, so the two never share a warehouse."""
        simulated = self.sources[0] if self.is_simulated else ledger.meta.get("simulated_source")
        sources = {*ledger.sources, *(entry.source for entry in ledger.files.values())} if simulated else ()
        if simulated and any(not is_within(source, simulated) for source in sources):
            if self.is_simulated:
                raise EvalhouseError("This warehouse holds real results. Give the demo its own: -w demo-warehouse")
            drop_path(ledger, simulated)
            simulated = None
        ledger.meta["simulated_source"] = simulated


def _forget(ledger: Ledger, path: str, unpublished: list[str]) -> None:
    name, before = scrub_name(path), len(ledger.sources) + len(ledger.files)
    drop_path(ledger, path)
    is_held = any(is_named_by(held, name) for held in unpublished)
    if before == len(ledger.sources) + len(ledger.files) and not is_held and not is_forgotten(name, ledger.forgotten):
        raise EvalhouseError(f"The warehouse holds nothing from {name}. `evalhouse status` lists its sources.")
    # No file comes to the inbox twice, and those that are yet to come are wanted.
    if inbox.holds(name):
        return
    ledger.forgotten = {other: state for other, state in ledger.forgotten.items() if not is_within(other, name)}
    ledger.forgotten[name] = True


def drop_path(ledger: Ledger, path: str) -> None:
    """Remove a source, or a path within one, from the ledger."""
    name = scrub_name(path)
    ledger.sources = {source: options for source, options in ledger.sources.items() if not is_within(source, path)}
    ledger.files = {
        file: entry
        for file, entry in ledger.files.items()
        if not is_named_by(file, name) and not is_within(entry.source, path)
    }


def _exists(source: str) -> bool:
    """A path that we may not look at counts as existing, so that the build can say why it can't be read."""
    if Path(source).exists():
        return True
    listing = expand(source)
    return bool(listing.files or listing.unreadable)


def _covers(folder: str, path: str) -> bool:
    """Whether reading the folder finds the path. It passes over hidden names, and the warehouse's own."""
    between = [Path(path), *(parent for parent in Path(path).parents if is_within(str(parent), folder))][:-1]
    return not any(part.name.startswith(".") or (part / MARKER).exists() for part in between)
