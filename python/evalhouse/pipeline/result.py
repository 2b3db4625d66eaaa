"""What a build or a rollback did."""

from dataclasses import dataclass, field

from evalhouse.present.display import Section, Shown
from evalhouse.present.summary import count, describe_contents, rejection_lines, stray_build_lines
from evalhouse.store.status import Status


@dataclass(frozen=True, repr=False)
class BuildResult(Shown):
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
    # How many files were left for next time, as they were still being written.
    n_unsettled: int = 0
    is_rollback: bool = False

    @property
    def exit_code(self) -> int:
        if self.problems:
            return 3 if self.is_published else 1
        return 3 if self.status and self.status.n_rejections else 0

    def blocks(self) -> list[Section]:
        return [Section("", self.summary_lines()), Section("", self.warning_lines())]

    def summary_lines(self) -> list[str]:
        """What was published, and what the warehouse now holds."""
        return [self._headline(self.status), describe_contents(self.status)] if self.status else []

    def warning_lines(self) -> list[str]:
        """What was left for later, failed or was rejected."""
        held = stray_build_lines(self.status) + rejection_lines(self.status) if self.status else []
        return [*self.notices, *self.problems, *held]

    def _headline(self, state: Status) -> str:
        if self.is_rollback:
            return f"Went back to the build of {state.last_build['started_at']:%F %T} UTC."
        if not self.is_published:
            return f"Nothing new to publish in {state.database}."
        seconds, files = state.last_build["duration_seconds"], count(self.n_files_read, "file")
        return f"Published {state.database} in {seconds:.1f} s, after reading {files}."
