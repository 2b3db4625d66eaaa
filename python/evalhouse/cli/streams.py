"""The command's stdout and stderr."""

import io
import os
from collections.abc import Buffer
from typing import TextIO

from evalhouse.terminal import without_controls


class Output(io.TextIOWrapper):
    """Shows text from users' files as text, and outlives its reader.

    Once a pipe is closed, as by `head`, the rest is discarded. The command goes on, and gives its own exit code.
    """

    def __init__(self, stream: TextIO | None) -> None:
        file = _File(os.open(os.devnull, os.O_WRONLY) if stream is None else stream.fileno(), "w", closefd=False)
        super().__init__(
            io.BufferedWriter(file),
            getattr(stream, "encoding", None),
            "backslashreplace",
            line_buffering=True,
            write_through=True,
        )

    def write(self, text: str) -> int:
        super().write(without_controls(text))
        return len(text)


class _File(io.FileIO):
    def write(self, data: Buffer, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return memoryview(data).nbytes
