"""Failures that are explained to the user rather than shown as a traceback."""

from dataclasses import KW_ONLY, dataclass


class EvalhouseError(Exception):
    """The command failed, and nothing was changed."""

    exit_code = 1


class UsageError(EvalhouseError):
    """An option or a setting is wrong."""

    exit_code = 2


class NotAResultError(Exception):
    """A file holds no results. The message says what was looked for, and quotes nothing of the file."""


@dataclass(eq=False)
class BadFileError(Exception):
    """A file of results can't be read whole, so it is set aside."""

    expected: str
    observed: str
    _: KW_ONLY
    location: str | None = None
    rule: str = "readable_file"
    remedy: str = "Mend the file or write it again."

    def __str__(self) -> str:
        return f"{self.location + ': ' if self.location else ''}expected {self.expected}, found {self.observed}"


def ambiguous(expected: str, observed: str, remedy: str) -> BadFileError:
    return BadFileError(expected, observed, rule="unambiguous_column", remedy=remedy)


class DbtError(EvalhouseError):
    """dbt could not parse or run the project, or Spark a statement."""
