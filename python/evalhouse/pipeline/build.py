"""A build: from the sources on disk to a published warehouse."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import duckdb

from evalhouse.errors import EvalhouseError, UsageError
from evalhouse.ingest import hub, inbox
from evalhouse.ingest.changes import Changes, find_changes
from evalhouse.ingest.digests import Digests
from evalhouse.ingest.request import Request
from evalhouse.ingest.settings_file import unused_settings_notices
from evalhouse.ingest.sources import find_files, is_named_by, source_names
from evalhouse.pipeline.draft import Draft
from evalhouse.pipeline.project import Project
from evalhouse.pipeline.result import BuildResult
from evalhouse.present.answers.status import status
from evalhouse.present.exporters.targets import export_to_targets
from evalhouse.progress import Progress, silent
from evalhouse.scrubbing import scrub_name
from evalhouse.store.hold import Hold
from evalhouse.store.last_attempt import record_attempt
from evalhouse.store.layout import Layout, StrPath
from evalhouse.store.ledger import Ledger
from evalhouse.store.publish import delete_builds, locked
from evalhouse.store.query import connect
from evalhouse.store.question_folders import delete_unused_question_folders

if TYPE_CHECKING:
    from evalhouse.ingest.rows_as_file import Rows


def build(
    sources: StrPath | Iterable[StrPath] | Rows = (),
    warehouse: StrPath | None = None,
    *,
    set: Mapping[str, object] | None = None,
    pattern: str | None = None,
    column: Mapping[str, str] | None = None,
    config: StrPath | None = None,
    settle: float = 0,
    resume: bool = False,
    engine: str | None = None,
    master: str | None = None,
    progress: Progress = silent,
) -> BuildResult:
    """Read what is new in these sources and the remembered ones, check it, and publish.

    `set`, `pattern` and `column` say what the named sources' files do not. A file that was written in the
    last `settle` seconds is left for next time. `resume` brings back what a rollback undid. `engine` is
    duckdb or spark, the latter on `master`; both are remembered. Rejected rows do not raise: see the result.
    Raises EvalhouseError when nothing could be published.

    In place of sources, it takes rows as `log` does, which `set` and `column` then describe.
    """
    layout = Layout.at(warehouse)
    given: Any = list(sources) if isinstance(sources, Iterator | tuple) else sources
    if _are_rows(given):
        from evalhouse.ingest.log import log_rows  # Not above: a build with nothing to do never needs the readers.

        if pattern is not None:
            raise UsageError("A pattern describes paths, and these are rows.")
        log_rows(given, layout, set or {}, column)
        given, set, column = (), None, None
    request = Request.of(given, set, pattern, column, config)
    request = replace(request, settle=settle, resume=resume, engine=engine, master=master)
    return run_build(layout, request, progress)


def _are_rows(given: Any) -> bool:
    """One column of a table, which has no `columns`, may well hold paths."""
    first = given[0] if isinstance(given, list) and given else given
    return isinstance(first, Mapping) or hasattr(first, "columns")


def forget(
    paths: StrPath | Iterable[StrPath], warehouse: StrPath | None = None, *, progress: Progress = silent
) -> BuildResult:
    """Remove the rows of these files, folders or sources, and keep them out until they are named again."""
    layout = Layout.at(warehouse)
    connect(layout.root).close()
    names = [inbox.as_in_ledger(layout, name) for name in source_names(paths)]
    return run_build(layout, Request(forget=names), progress)


def run_build(layout: Layout, request: Request, progress: Progress) -> BuildResult:
    with ExitStack() as stack:
        # While this is open, the build's other looks at the published file don't have to open it again.
        reading = stack.enter_context(connect(layout.root)) if layout.is_published else None
        # Wrong usage, or a warehouse of a newer format, is refused before the folder is touched.
        _, config = request.apply(layout, Ledger.read(reading) if reading else Ledger())
        repairs = stack.enter_context(locked(layout, progress))
        try:
            draft = Draft(layout, config.memory_limit, progress, request.is_watched and not request.resume)
            result = _build(layout, request, draft, progress)
        except (EvalhouseError, OSError, duckdb.Error) as error:
            record_attempt(layout, "failed", [str(error)])
            raise
        notices = repairs + result.notices
        outcome = "published" if result.is_published else "failed" if result.problems else "nothing to do"
        record_attempt(layout, outcome, result.problems + notices)
        return replace(result, notices=notices, status=status(layout.root) if layout.is_published else None)


def _build(layout: Layout, request: Request, draft: Draft, progress: Progress) -> BuildResult:
    ledger, config = request.apply(layout, draft.known, draft.hold)
    project = Project.find(config.project, config.engine)
    if layout.questions.exists() or config.engine == "spark":
        # The view of these files names them by absolute paths, so a warehouse that has moved needs a build.
        ledger.meta["question_rows"] = str(layout.questions)
    if request.resume:
        draft.restore(ledger)
    hold = draft.hold.lifted() if request.resume else draft.hold
    if hold.covers(ledger.settings, project.digest):
        message = "The settings or models that were rolled back are still in place, so nothing is built."
        message += " Change them, or run `evalhouse build --resume`."
        if request.forget:
            raise EvalhouseError(message)
        return BuildResult(False, None, notices=[message])

    digests, changes = Digests(layout.work / "digests.json"), Changes(dict(ledger.files))
    unreachable = {} if request.forget else hub.refresh_mirrors(layout, ledger, progress)
    if new := [message for source, message in unreachable.items() if source not in draft.known.sources]:
        raise EvalhouseError(new[0])
    if not request.forget:
        found = find_files(layout, ledger.sources, ledger.forgotten, config.formats)
        changes = find_changes(ledger, found, digests, settle=request.settle, hold=hold, frozen=unreachable)
        digests.save()
        hold = replace(hold, gone=[])
    named = {scrub_name(source) for source in request.sources} & changes.files.keys()
    for path in sorted(named - {entry.path for _, entry in changes.to_read}):
        if changes.files[path].status == "skipped":
            raise EvalhouseError(f"{path} holds no results: {changes.files[path].detail}.")

    is_waiting = not layout.is_published and not changes.to_read and (changes.n_unsettled > 0 or request.is_watched)
    is_published = draft.is_needed(ledger, changes, project) and not is_waiting
    if is_published:
        outdated = draft.make_and_publish(ledger, changes, project, config, digests, named)
        hold = _what_is_still_held(hold, request, ledger, changes)
        hold.write(layout.root)
        delete_builds(layout, outdated.union(hold.builds).difference(hold.rows.values()))
        delete_unused_question_folders(layout)
    else:
        hold.write(layout.root)
    _clear_inbox(layout, ledger, request)
    notices = unused_settings_notices(ledger) + changes.notices(ledger.files)
    problems = [*unreachable.values(), *export_to_targets(layout, config.export, progress)]
    return BuildResult(
        is_published, None, len(changes.to_read), notices, problems, draft.node_seconds, changes.n_unsettled
    )


def _what_is_still_held(hold: Hold, request: Request, ledger: Ledger, changes: Changes) -> Hold:
    read = {entry.path for _, entry in changes.to_read if ledger.files[entry.path].status == "loaded"}
    forgotten = list(map(scrub_name, request.forget))
    return hold.after_build(lambda path: path in read or any(is_named_by(path, named) for named in forgotten))


def _clear_inbox(layout: Layout, ledger: Ledger, request: Request) -> None:
    """Of the files whose rows are in the published build. If a rollback undoes it, that build is kept."""
    loaded = {path for path, entry in ledger.files.items() if entry.status == "loaded"}
    inbox.clear(layout, lambda path: path in loaded or any(is_named_by(path, named) for named in request.forget))
