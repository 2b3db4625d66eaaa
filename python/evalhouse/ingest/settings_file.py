"""The one evalhouse.yml that a warehouse follows."""

from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.ingest.sources import is_forgotten, source_name
from evalhouse.settings.config import Config, load_config
from evalhouse.store.layout import Layout
from evalhouse.store.ledger import Ledger

CONFIG_NAME = "evalhouse.yml"


def choose_settings_file(
    layout: Layout, ledger: Ledger, named: str | None, *, is_first: bool, is_demo: bool
) -> str | None:
    """Only a first build looks in the folder that it is started from. A refresh is the same from any."""
    meta = ledger.meta
    remembered = meta.get("config_path")
    if remembered and not Path(remembered).exists() and not named:
        raise EvalhouseError(
            f"{remembered}, which holds this warehouse's settings, is gone. Put it back (an empty file "
            "means the defaults), or name another with --config."
        )
    folder: Path | str | None
    if is_first:
        folder = Path.cwd()
        # If the warehouse is directly in this folder, an evalhouse.yml that is added there later applies to it.
        meta["project_folder"] = str(folder) if folder == layout.root.parent else None
    else:
        # Format 1 did not record it, but the default name says where the warehouse was first built from.
        folder = meta.get("project_folder", layout.root.parent if layout.root.name == "warehouse" else None)
    found = folder and not is_demo and Path(folder, CONFIG_NAME).exists()
    path = named or remembered or (f"{folder}/{CONFIG_NAME}" if found else None)
    meta["config_path"] = path
    return path


def load_settings(path: str | None) -> Config:
    """The settings of this file, whose paths are relative to itself."""
    if path is None:
        return Config()
    config, folder = load_config(Path(path)), Path(path).parent
    for source in config.sources:
        source.path = source_name(source.path, folder)
    for target in config.export:
        if "://" not in target.to:
            target.to = source_name(target.to, folder)
    if config.project:
        config.project = source_name(config.project, folder)
    return config


def unused_settings_notices(ledger: Ledger) -> list[str]:
    """Warns of an evalhouse.yml in the working folder that this warehouse does not use."""
    nearby, own = Path(CONFIG_NAME), ledger.meta["config_path"]
    if not nearby.exists() or (own and nearby.samefile(own)) or ledger.meta["simulated_source"]:
        return []
    follows = f"follows {own}" if own else "has no settings file"
    return [f"./{CONFIG_NAME} is not used, as this warehouse {follows}. To change that, pass --config {CONFIG_NAME}."]


def follow_listed_sources(ledger: Ledger, config: Config) -> None:
    """Apply what has changed in the settings file's list of sources since the last build."""
    before = ledger.meta.get("listed_sources", {})
    listed = {source.path: source.model_dump(exclude={"path"}, exclude_defaults=True) for source in config.sources}
    for name in before.keys() - listed.keys():
        ledger.sources.pop(name, None)
    for name, options in listed.items():
        # An entry without options must not erase the options given on the command line.
        is_news = name not in ledger.sources or options != before.get(name, {})
        if is_news and not is_forgotten(name, ledger.forgotten):
            ledger.sources[name] = options
    ledger.meta["listed_sources"] = listed
