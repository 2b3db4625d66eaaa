"""Failures that are explained to the user rather than shown as a traceback."""


class EvalhouseError(Exception):
    """The command failed, and nothing was changed."""

    exit_code = 1


class UsageError(EvalhouseError):
    """An option or a setting is wrong."""

    exit_code = 2


class NotAResultError(Exception):
    """A file holds no results. The message says what was looked for, and quotes nothing of the file."""


class BadFileError(Exception):
    """A file of results can't be read whole, so it is set aside."""

    def __init__(
        self,
        expected: str,
        observed: str,
        *,
        location: str | None = None,
        rule: str = "readable_file",
        remedy: str = "Mend the file or write it again.",
    ) -> None:
        super().__init__(f"{location + ': ' if location else ''}expected {expected}, found {observed}")
        self.expected = expected
        self.observed = observed
        self.location = location
        self.rule = rule
        self.remedy = remedy


class DbtError(EvalhouseError):
    """dbt could not parse or run the project, or Spark a statement."""
