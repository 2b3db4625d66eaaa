"""How long work says where it is."""

from collections.abc import Callable

# Called with a stage, how much of it is done, and out of how much (0 when that is unknown).
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """Report nothing."""
