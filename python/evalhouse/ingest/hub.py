"""Data sets on the Hugging Face Hub, which are mirrored in the warehouse folder and read from there."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote

from evalhouse.errors import UsageError
from evalhouse.ingest.readers.kinds import LOOKED_FOR, kind_of
from evalhouse.progress import Progress
from evalhouse.scrubbing import scrub_text
from evalhouse.store.layout import Layout
from evalhouse.store.ledger import FileEntry, Ledger
from evalhouse.store.notes import read_note, write_note

if TYPE_CHECKING:
    from huggingface_hub import HfApi

SCHEME = "hf://"
_NAME = r"\w[\w.-]*"
_SOURCE = re.compile(rf"hf://datasets/({_NAME}/{_NAME})(?:@(refs/(?:pr|convert)/[^/]+|[^/]+))?((?:/\w[^/]*)*)")
_TIMEOUT_SECONDS = 30
# Between the warehouse's folder and the revision, in the path of a mirror.
_MIRRORS = "/hub/at-"


class HubSource(NamedTuple):
    repository: str
    revision: str | None
    # A file or folder within the data set; empty for all of it.
    within: str

    @classmethod
    def parse(cls, source: str) -> HubSource:
        if not (found := _SOURCE.fullmatch(source)):
            raise UsageError(f"{source}: expected hf://datasets/OWNER/NAME[@REVISION][/FOLDER]")
        return cls(found[1], found[2] and unquote(found[2]), found[3].strip("/"))

    def mirror(self, layout: Layout) -> Path:
        return Path(f"{layout.root}{_MIRRORS}{quote(self.revision or 'main', safe='')}", self.repository)


def local_path(layout: Layout, source: str) -> str:
    """Where a source's files are on this machine."""
    if not source.startswith(SCHEME):
        return source
    parsed = HubSource.parse(source)
    return str(parsed.mirror(layout) / parsed.within)


def find_relocated(absent: Iterable[FileEntry], appeared: Iterable[FileEntry]) -> dict[str, str]:
    """The new path of each mirrored file, once the warehouse has been moved or copied with its mirrors."""

    def by_place(entries: Iterable[FileEntry]) -> dict[str, str]:
        return {entry.path.rpartition(_MIRRORS)[2]: entry.path for entry in entries if entry.source.startswith(SCHEME)}

    old, new = by_place(absent), by_place(appeared)
    return {old[place]: new[place] for place in old.keys() & new.keys()}


def refresh_mirrors(layout: Layout, ledger: Ledger, progress: Progress) -> dict[str, str]:
    """Fetch what has changed, and note each revision in the ledger. Returns why some sources failed."""
    revisions, failures = dict(ledger.meta.get("revisions", {})), {}
    for source in [source for source in ledger.sources if source.startswith(SCHEME)]:
        progress(f"Fetching {source}", 0, 0)
        parsed = HubSource.parse(source)
        try:
            revisions[source], n_files = _fetch(parsed, parsed.mirror(layout))
        # The client's errors have no common base: they come from its HTTP library, from Xet and from the disk.
        except Exception as error:
            cause = error.__cause__ if isinstance(error, ValueError) and error.__cause__ else error
            reason = scrub_text(" ".join(str(cause).split()))[:300]
            failures[source] = f"{source} could not be fetched. What was read from it before is kept. {reason}"
            continue
        if not n_files and not any(entry.source == source for entry in ledger.files.values()):
            failures[source] = f"{source} matches no file of results: {LOOKED_FOR}. Letter case counts in its path."
    ledger.meta["revisions"] = {source: sha for source, sha in revisions.items() if source in ledger.sources}
    return failures


@dataclass
class _Mirrored:
    """What a mirror is known to hold. Sources that are folders of one data set share it."""

    # The commit at which each source's folder was last whole, and its files then.
    folders: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    # The Hub's id for the content of each copy.
    contents: dict[str, str] = field(default_factory=dict)


def _fetch(source: HubSource, mirror: Path) -> tuple[str, int]:
    """Make the mirror match the source's commit, or raise. Returns the commit, and how many files it has."""
    from huggingface_hub import HfApi
    from huggingface_hub.utils.tqdm import disable_progress_bars

    api, note = HfApi(), mirror / ".mirrored.json"
    commit = str(api.dataset_info(source.repository, revision=source.revision, timeout=_TIMEOUT_SECONDS).sha)
    mirrored = read_note(note, _Mirrored) or _Mirrored()
    last_commit, names = mirrored.folders.pop(source.within, ("", []))
    if last_commit == commit and all((mirror / name).exists() for name in names):
        return commit, len(names)
    wanted = _list_files(api, source, commit)

    def download(name: str) -> None:
        # Unless it is forced, the client answers a refused request with the old copy and a warning.
        api.hf_hub_download(
            source.repository, name, repo_type="dataset", revision=commit, local_dir=mirror, force_download=True
        )
        mirrored.contents[name] = wanted[name]

    stale = [name for name in wanted if mirrored.contents.get(name) != wanted[name] or not (mirror / name).exists()]
    mirrored.contents = {name: mirrored.contents[name] for name in mirrored.contents.keys() - stale}
    disable_progress_bars()
    mirror.mkdir(parents=True, exist_ok=True)
    write_note(note, mirrored)
    try:
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(download, stale))
        for path in [mirror / source.within, *(mirror / source.within).rglob("*")]:
            name = path.relative_to(mirror).as_posix()
            if path.is_file() and not name.startswith(".") and name not in wanted:
                path.unlink()
        mirrored.folders[source.within] = commit, list(wanted)
    finally:
        # Also after a failure, so that a build that meets a rate limit leaves less for the next.
        write_note(note, mirrored)
    return commit, len(wanted)


def _list_files(api: HfApi, source: HubSource, commit: str) -> dict[str, str]:
    """The id of each result file's content. The `siblings` of a data set are cut short, so this pages its tree."""
    from huggingface_hub.errors import EntryNotFoundError
    from huggingface_hub.hf_api import RepoFile

    # The Hub lists folders only, so a single file is looked up in its parent.
    folder = source.within.rpartition("/")[0] if kind_of(Path(source.within).name) else source.within
    try:
        tree = list(api.list_repo_tree(source.repository, folder, recursive=True, revision=commit, repo_type="dataset"))
    except EntryNotFoundError:
        return {}
    files = [file for file in tree if isinstance(file, RepoFile) and kind_of(Path(file.path).name)]
    return {file.path: file.blob_id for file in files if Path(file.path).is_relative_to(source.within)}
