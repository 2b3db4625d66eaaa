"""What a build would make of some files, without building."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import duckdb

from evalhouse.errors import BadFileError, NotAResultError, UsageError
from evalhouse.ingest.hub import SCHEME
from evalhouse.ingest.loading import open_source_file
from evalhouse.ingest.readers.formats import read_file
from evalhouse.ingest.readers.landing import Landing, Load
from evalhouse.ingest.request import Request, read_ledger
from evalhouse.ingest.sources import expand, find_files
from evalhouse.pipeline.preview_result import FilePreview, Preview
from evalhouse.pipeline.rehearsal import names_as_built
from evalhouse.scrubbing import scrub_name, scrub_text
from evalhouse.store.layout import Layout, StrPath
from evalhouse.store.query import as_dicts
from evalhouse.store.schema import create_raw_tables

_ORIGINS = {"config": "run", "seed": "run", "run": "config", "protocol": "temperature"}
_CHECKPOINTS = "select distinct load_id, arm, size, round, tokens from raw.icl_checkpoints order by all"
_CURVES = "select distinct load_id, run, config, seed, metric from raw.curve_points order by all"


def preview(
    sources: StrPath | Iterable[StrPath] = (),
    warehouse: StrPath | None = None,
    *,
    set: Mapping[str, object] | None = None,
    pattern: str | None = None,
    column: Mapping[str, str] | None = None,
    config: StrPath | None = None,
) -> Preview:
    """Each file's format, and the names that `build` would give its results. The warehouse is not touched."""
    request = Request.of(sources, set, pattern, column, config)
    layout = Layout.at(warehouse)
    ledger, settings = request.apply(layout, read_ledger(layout))
    if any(source.startswith(SCHEME) for source in request.sources):
        raise UsageError("A dry run fetches nothing, so it can't show a data set on the Hub.")
    asked_for = {path for listing in map(expand, request.sources) for path in (*listing.files, *listing.unreadable)}
    previews, loaded, failed = [], {}, []
    results: dict[int, list[dict[str, Any]]] = defaultdict(list)
    with duckdb.connect() as db:
        create_raw_tables(db)
        landing = Landing(db, ledger.meta.get("next_part_id", 1))
        files = find_files(layout, ledger.sources, ledger.forgotten, settings.formats)
        for load_id, (path, found) in enumerate(files.items(), ledger.meta.get("last_load_id", 0) + 1):
            if request.sources and found.source not in request.sources and found.path not in asked_for:
                continue
            try:
                file = open_source_file(found)
                load = Load(landing, load_id, file)
                loaded[load_id] = path, read_file(file, load), load
            except NotAResultError as reason:
                previews.append(FilePreview(path, None, "skipped", str(reason)))
                failed.append(load_id)
            except BadFileError as bad:
                previews.append(FilePreview(path, None, "rejected", scrub_text(f"{bad}. {bad.remedy}")))
                failed.append(load_id)
        landing.remove(failed)
        on_disk = {load_id: files[path] for load_id, (path, _, _) in loaded.items()}
        others = [row for query in (_CHECKPOINTS, _CURVES) for row in as_dicts(db.sql(query))]
        for row in (*names_as_built(db, layout, ledger, settings, on_disk), *others):
            results[row.pop("load_id")].append({name: value for name, value in row.items() if value is not None})
    for load_id, (path, name, load) in loaded.items():
        identity = _identity(results[load_id], load.identifier.origins)
        left_out = [scrub_name(header) for header in dict.fromkeys(load.left_out)]
        previews.append(FilePreview(path, name, "loaded", None, identity, results[load_id], left_out))
    return Preview(sorted(previews, key=lambda file: file.path))


def _identity(results: list[dict[str, Any]], origins: dict[str, str]) -> dict[str, tuple[list[str], str]]:
    return {
        name: (
            list(map(str, sorted({result[name] for result in results if name in result}))),
            origins.get(name) or origins.get(_ORIGINS.get(name, ""), "the format"),
        )
        for name in dict.fromkeys(name for result in results for name in result)
    }
