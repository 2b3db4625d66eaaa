"""What a build would make of some files, without building."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import duckdb

from evalhouse.errors import BadFileError, NotAResultError, UsageError
from evalhouse.readers.formats import read_file
from evalhouse.readers.landing import Landing, Load
from evalhouse.scrubbing import scrub_text
from evalhouse.warehouse.hub import SCHEME
from evalhouse.warehouse.ingest import open_source_file
from evalhouse.warehouse.layout import Layout, StrPath
from evalhouse.warehouse.request import Request, read_ledger
from evalhouse.warehouse.schema import create_raw_tables
from evalhouse.warehouse.sources import expand, find_files

_FIELDS = ("run", "config", "seed", "step", "benchmark", "protocol", "grader", "arm", "size", "round", "tokens")
_NAMED = "(from raw.parts union all by name select load_id, arm, size, round, tokens from raw.icl_checkpoints)"
_ORIGINS = {"config": "run", "seed": "run", "run": "config", "protocol": "temperature"}


@dataclass(frozen=True)
class FilePreview:
    path: str
    format: str | None
    status: str
    detail: str | None
    # For each field of the identity that is known: its distinct values, and where they came from.
    identity: dict[str, tuple[list[str], str]]


def preview(
    sources: StrPath | Iterable[StrPath] = (),
    warehouse: StrPath | None = None,
    *,
    set: Mapping[str, object] | None = None,
    pattern: str | None = None,
    column: Mapping[str, str] | None = None,
    config: StrPath | None = None,
) -> list[FilePreview]:
    """Each file's format and identity, as `build` would find them. Nothing is written."""
    request = Request.of(sources, set, pattern, column, config)
    layout = Layout.at(warehouse)
    ledger, _ = request.apply(layout, read_ledger(layout))
    if any(source.startswith(SCHEME) for source in request.sources):
        raise UsageError("A dry run fetches nothing, so it can't show a data set on the Hub.")
    asked_for = {path for listing in map(expand, request.sources) for path in (*listing.files, *listing.unreadable)}
    previews = []
    with duckdb.connect() as db:
        create_raw_tables(db)
        landing, outcomes = Landing(db, 1), []
        for load_id, (path, found) in enumerate(find_files(layout, ledger.sources, ledger.forgotten).items()):
            if request.sources and found.source not in request.sources and found.path not in asked_for:
                continue
            try:
                file = open_source_file(found)
                load = Load(landing, load_id, file)
                outcomes.append((path, load, read_file(file, load)))
            except NotAResultError as reason:
                previews.append(FilePreview(path, None, "skipped", str(reason), {}))
            except BadFileError as bad:
                previews.append(FilePreview(path, None, "rejected", scrub_text(f"{bad}. {bad.remedy}"), {}))
        landing.flush()
        lists = ", ".join(f"list_sort(list_distinct(list({field})))::varchar[]" for field in _FIELDS)
        parts = {row[0]: row[1:] for row in db.sql(f"select load_id, {lists} from {_NAMED} group by 1").fetchall()}
    for path, load, name in outcomes:
        origins = load.identifier.origins
        identity = {
            field: (values, origins.get(field) or origins.get(_ORIGINS.get(field, ""), "the format"))
            for field, values in zip(_FIELDS, parts.get(load.load_id, ()), strict=False)
            if values
        }
        previews.append(FilePreview(path, name, "loaded", None, identity))
    return sorted(previews, key=lambda file: file.path)
