"""Small JSON files that a warehouse keeps beside its builds, as they change without one."""

import json
import os
from pathlib import Path
from typing import Any


def read_note(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def write_note(path: Path, content: dict[str, Any]) -> None:
    """Whole or not at all. Only the holder of the warehouse's lock may write."""
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("w") as stream:
        stream.write(json.dumps(content))
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(path)
