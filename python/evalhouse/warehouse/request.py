"""What a build is asked to do, and what that makes of the sources and settings on record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evalhouse.config import Config, SourceOptions, checked, load_config
from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.warehouse.hub import SCHEME
from evalhouse.warehouse.layout import MARKER, Layout, StrPath
from evalhouse.warehouse.ledger import Ledger
from evalhouse.warehouse.query import connect
from evalhouse.warehouse.sources import expand, is_forgotten, is_within, source_name, source_names

CONFIG_NAME = "evalhouse.yml"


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

    @classmethod
    def of(
        cls,
        sources: StrPath | Iterable[StrPath],
        fields: Mapping[str, object] | None,
        pattern: str | None,
        column: Mapping[str, str] | None,
        config: StrPath | None,
    ) -> "Request":
        names = source_names(sources)
        given = {
            "set": {k: str(v) for k, v in (fields or {}).items()},
            "pattern": pattern,
            "column": column or {},
        }
        options = checked(SourceOptions, given, "Options").model_dump(exclude_defaults=True)
        if options and not names:
            raise UsageError("--set, --pattern and --column describe a source. Name the source too.")
        return cls(names, options, None if config is None else source_name(config))

    def apply(self, known: Ledger) -> tuple[Ledger, Config]:
        """The ledger with this request's sources and settings, and the configuration that holds."""
        ledger = Ledger(dict(known.meta), {}, dict(known.sources), dict(known.forgotten), dict(known.files))
        config = self._configure(ledger)
        for source in self.sources:
            is_known = source in ledger.sources or self.is_simulated or source.startswith(SCHEME)
            if not is_known and not Path(source).exists() and not expand(source)[1]:
                raise EvalhouseError(f"{source}: there is no such file or folder, and no file matches it.")
            if is_forgotten(source, ledger.forgotten):
                ledger.forgotten[source] = False
            # Named again without options, or within a known folder, a path keeps the identity that it has.
            if self.options or not any(_covers(other, source) for other in ledger.sources):
                ledger.sources[source] = self.options
        for path in self.forget:
            before = len(ledger.sources) + len(ledger.files)
            drop_path(ledger, path)
            if before == len(ledger.sources) + len(ledger.files) and not is_forgotten(path, ledger.forgotten):
                raise EvalhouseError(f"The warehouse holds nothing from {path}. `evalhouse status` lists its sources.")
            ledger.forgotten = {p: state for p, state in ledger.forgotten.items() if not is_within(p, path)}
            ledger.forgotten[path] = True
        self._keep_simulated_apart(ledger)
        if not ledger.sources and not known.meta:
            raise UsageError("Nothing to build. Name a file or folder: evalhouse build results/")
        return ledger, config

    def _configure(self, ledger: Ledger) -> Config:
        # The file is remembered, so that a scheduled build from another folder keeps its settings.
        remembered = ledger.meta.get("config_path")
        if remembered and not Path(remembered).exists() and not self.config_path:
            raise EvalhouseError(
                f"{remembered}, which holds this warehouse's settings, is gone. Put it back (an empty file "
                "means the defaults), or name another with --config."
            )
        nearby = source_name(CONFIG_NAME) if Path(CONFIG_NAME).exists() and not self.is_simulated else None
        path = self.config_path or remembered or nearby
        config = load_config(Path(path) if path else None)
        for source in config.sources:
            name = source_name(source.path, Path(str(path)).parent)
            if not is_forgotten(name, ledger.forgotten):
                ledger.sources[name] = source.model_dump(exclude={"path"}, exclude_defaults=True)
        for target in config.export:
            if "://" not in target.to:
                target.to = source_name(target.to, Path(str(path)).parent)
        if config.project:
            config.project = source_name(config.project, Path(str(path)).parent)
        ledger.meta["config_path"] = path
        self._choose_engine(ledger, config)
        ledger.settings = config.settings()
        return config

    def _choose_engine(self, ledger: Ledger, config: Config) -> None:
        """What a build names is remembered, like its sources, and holds unless the settings file says otherwise."""
        known = ledger.meta.get("engine", {})
        ledger.meta["engine"] = {
            "name": self.engine or (config.engine if "engine" in config.model_fields_set else known.get("name")),
            "master": self.master
            or (config.spark.master if "master" in config.spark.model_fields_set else known.get("master")),
        }
        config.engine = checked(Config, {"engine": ledger.meta["engine"]["name"] or "duckdb"}, "Options").engine
        config.spark = config.spark.model_copy(
            update={"master": ledger.meta["engine"]["master"] or config.spark.master}
        )
        if self.master and config.engine != "spark":
            raise UsageError("--master names a Spark master. Pass --engine spark too.")

    def _keep_simulated_apart(self, ledger: Ledger) -> None:
        """The demo's runs have real runs' names, so the two never share a warehouse."""
        simulated = self.sources[0] if self.is_simulated else ledger.meta.get("simulated_source")
        if simulated and any(not is_within(source, simulated) for source in ledger.sources):
            if self.is_simulated:
                raise EvalhouseError("This warehouse holds real results. Give the demo its own: -w demo-warehouse")
            drop_path(ledger, simulated)
            simulated = None
        ledger.meta["simulated_source"] = simulated


def drop_path(ledger: Ledger, path: str) -> None:
    """Take a source, or a path within one, off the record."""
    gone = {source for source in ledger.sources if is_within(source, path)}
    ledger.sources = {source: options for source, options in ledger.sources.items() if source not in gone}
    ledger.files = {
        name: entry for name, entry in ledger.files.items() if not is_within(name, path) and entry.source not in gone
    }


def _covers(folder: str, path: str) -> bool:
    """Whether reading the folder finds the path. It passes over hidden names, and the warehouse's own."""
    if folder == path or not is_within(path, folder):
        return folder == path
    between = [Path(path), *(parent for parent in Path(path).parents if is_within(str(parent), folder))][:-1]
    return not any(part.name.startswith(".") or (part / MARKER).exists() for part in between)
