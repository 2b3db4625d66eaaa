"""Data sets on the Hugging Face Hub, which are mirrored in the warehouse folder and read from there."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from evalhouse.errors import UsageError
from evalhouse.progress import Progress
from evalhouse.readers.kinds import kind_of
from evalhouse.warehouse.layout import Layout
from evalhouse.warehouse.ledger import Ledger

SCHEME = "hf://"
_NAME = r"\w[\w.-]*"
_SOURCE = re.compile(rf"hf://datasets/({_NAME}/{_NAME})(?:@(refs/(?:pr|convert)/[^/]+|[^/]+))?((?:/\w[^/]*)*)")
_TIMEOUT_SECONDS = 30


class HubSource(NamedTuple):
    repository: str
    revision: str | None
    # A file or folder within the data set; empty for all of it.
    within: str

    @classmethod
    def parse(cls, source: str) -> "HubSource":
        if not (found := _SOURCE.fullmatch(source)):
            raise UsageError(f"{source}: expected hf://datasets/OWNER/NAME[@REVISION][/FOLDER]")
        return cls(found[1], found[2] and unquote(found[2]), found[3].strip("/"))

    def mirror(self, layout: Layout) -> Path:
        return layout.root / "hub" / f"at-{quote(self.revision or 'main', safe='')}" / self.repository


def local_path(layout: Layout, source: str) -> str:
    """Where a source's files are on this machine."""
    if not source.startswith(SCHEME):
        return source
    parsed = HubSource.parse(source)
    return str(parsed.mirror(layout) / parsed.within)


def refresh_mirrors(layout: Layout, ledger: Ledger, progress: Progress) -> dict[str, str]:
    """Fetch what has changed, and note each revision in the ledger. Returns why some sources failed."""
    revisions, failures = dict(ledger.meta.get("revisions", {})), {}
    for source in [source for source in ledger.sources if source.startswith(SCHEME)]:
        progress(f"Fetching {source}", 0, 0)
        try:
            revisions[source] = _fetch(layout, HubSource.parse(source), revisions.get(source))
        # The client's errors have no common base: they come from its HTTP library, from Xet and from the disk.
        except Exception as error:
            reason = " ".join(str(error).split())[:300]
            failures[source] = f"{source} could not be fetched. What was read from it before is kept. {reason}"
    ledger.meta["revisions"] = {source: sha for source, sha in revisions.items() if source in ledger.sources}
    return failures


def _fetch(layout: Layout, source: HubSource, known_revision: str | None) -> str:
    from huggingface_hub import HfApi
    from huggingface_hub.utils.tqdm import disable_progress_bars

    api, mirror = HfApi(), source.mirror(layout)
    info = api.dataset_info(source.repository, revision=source.revision, timeout=_TIMEOUT_SECONDS)
    names = [file.rfilename for file in info.siblings or ()]
    wanted = [n for n in names if kind_of(Path(n).name) and Path(n).is_relative_to(source.within)]
    marker = mirror / f".revision-{quote(source.within, safe='')}"
    is_mirrored = marker.exists() and marker.read_text() == info.sha == known_revision
    if not is_mirrored or not all((mirror / name).exists() for name in wanted):
        disable_progress_bars()
        marker.unlink(missing_ok=True)
        mirror.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(8) as pool:
            # The client skips a file whose copy has the Hub's own hash.
            download = partial(api.hf_hub_download, source.repository, repo_type="dataset", revision=info.sha)
            list(pool.map(lambda name: download(name, local_dir=mirror), wanted))
        listed = set(names)
        for path in list((mirror / source.within).rglob("*")):
            name = path.relative_to(mirror).as_posix()
            if path.is_file() and not name.startswith(".") and name not in listed:
                path.unlink()
        marker.write_text(str(info.sha))
    return str(info.sha)
