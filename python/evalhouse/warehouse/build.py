"""A build: from the sources on disk to a published warehouse."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import duckdb

from evalhouse.errors import EvalhouseError
from evalhouse.progress import Progress, silent
from evalhouse.warehouse import hub
from evalhouse.warehouse.attempts import record_attempt
from evalhouse.warehouse.changes import find_changes
from evalhouse.warehouse.digests import Digests
from evalhouse.warehouse.draft import Draft
from evalhouse.warehouse.hold import Hold
from evalhouse.warehouse.layout import Layout, StrPath
from evalhouse.warehouse.project import Project
from evalhouse.warehouse.publish import locked
from evalhouse.warehouse.request import Request, read_ledger
from evalhouse.warehouse.sources import find_files, source_names
from evalhouse.warehouse.status import Status, status
from evalhouse.warehouse.targets import export_to_targets


@dataclass(frozen=True)
class BuildResult:
    # False when nothing had changed.
    is_published: bool
    # None while a first build waits for its files to settle.
    status: Status | None
    n_files_read: int = 0
    # What was left for later, and why.
    notices: list[str] = field(default_factory=list)
    # What went wrong without stopping the build: an unreachable Hub, a failed export.
    problems: list[str] = field(default_factory=list)
    # How long each dbt node that ran took, in seconds.
    node_seconds: dict[str, float] = field(default_factory=dict)

    @property
    def exit_code(self) -> int:
        if self.problems:
            return 3 if self.is_published else 1
        return 3 if self.status and self.status.n_rejections else 0


def build(
    sources: StrPath | Iterable[StrPath] = (),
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
    last `settle` seconds is left for next time. `resume` lets in what a rollback holds back. `engine` is
    duckdb or spark, the latter on `master`; both are remembered. Rejected rows do not raise: see the result.
    Raises EvalhouseError when nothing could be published.
    """
    request = Request.of(sources, set, pattern, column, config)
    request = replace(request, settle=settle, resume=resume, engine=engine, master=master)
    return run_build(Layout.at(warehouse), request, progress)


def forget(
    paths: StrPath | Iterable[StrPath], warehouse: StrPath | None = None, *, progress: Progress = silent
) -> BuildResult:
    """Remove the rows of these files, folders or sources, and keep them out until they are named again."""
    layout = Layout.at(warehouse)
    layout.published_database()
    return run_build(layout, Request(forget=source_names(paths)), progress)


def run_build(layout: Layout, request: Request, progress: Progress) -> BuildResult:
    # Wrong usage, or a warehouse of a newer format, is refused before the folder is touched.
    request.apply(read_ledger(layout))
    try:
        with locked(layout, progress):
            try:
                result = _build(layout, request, progress)
            except (EvalhouseError, OSError, duckdb.Error) as error:
                record_attempt(layout, "failed", [str(error)])
                raise
            outcome = "published" if result.is_published else "failed" if result.problems else "nothing to do"
            record_attempt(layout, outcome, result.problems + result.notices)
            return replace(result, status=status(layout.root) if layout.is_published else None)
    except (OSError, duckdb.Error) as error:
        raise EvalhouseError(f"The build failed, and nothing was published. {error}") from error


def _build(layout: Layout, request: Request, progress: Progress) -> BuildResult:
    known = read_ledger(layout)
    ledger, config = request.apply(known)
    project = Project.find(config.project, config.engine)
    if layout.questions.exists() or config.engine == "spark":
        # The view of these files names them by absolute paths, so a warehouse that has moved needs a build.
        ledger.meta["question_rows"] = str(layout.questions)
    hold = Hold() if request.resume else Hold.read(layout)
    if hold.covers(ledger.settings, project.digest):
        message = "The settings or models that were rolled back are still in place, so nothing is built."
        message += " Change them, or run `evalhouse build --resume`."
        if request.forget:
            raise EvalhouseError(message)
        return BuildResult(False, None, notices=[message])

    unreachable = {} if request.forget else hub.refresh_mirrors(layout, ledger, progress)
    if new := [message for source, message in unreachable.items() if source not in known.sources]:
        raise EvalhouseError(new[0])
    found = find_files(layout, ledger.sources, ledger.forgotten)
    digests = Digests(layout.work / "digests.json")
    changes = find_changes(
        ledger,
        found,
        digests,
        settle=request.settle,
        held=hold.files,
        frozen=ledger.sources if request.forget else unreachable,
    )
    digests.save()
    named = {source for source in request.sources if Path(source).is_file()}
    for path in sorted(named - {entry.path for _, entry in changes.to_read}):
        if (entry := changes.files.get(path)) and entry.status == "skipped":
            raise EvalhouseError(f"{path} holds no results: {entry.detail}.")

    draft = Draft(layout, known, ledger, changes, project, config, progress)
    is_waiting = not layout.is_published and changes.n_unsettled > 0 and not changes.to_read
    is_published = draft.is_needed and not is_waiting
    if is_published:
        draft.make_and_publish(digests, named, hold.builds)
    hold.without({entry.path for _, entry in changes.to_read}, has_built=is_published).write(layout)
    problems = [*unreachable.values(), *export_to_targets(layout, config.export, progress)]
    return BuildResult(is_published, None, len(changes.to_read), changes.notices(), problems, draft.node_seconds)
