"""Small JSON files that a warehouse keeps beside its builds, as they change without one."""

import json
from pathlib import Path
from typing import Any

from evalhouse.files import replacing


def read_note[Content](path: Path, shape: type[Content]) -> Content | None:
    """None if it is absent or damaged. That suits a note that only saves work, and is then written anew."""
    import msgspec  # Not above: a query reads no note.

    try:
        return msgspec.convert(json.loads(path.read_bytes()), shape)
    except FileNotFoundError, ValueError, msgspec.ValidationError:
        return None


def write_note(path: Path, content: Any) -> None:
    """Whole or not at all. Only the holder of the warehouse's lock may write."""
    import msgspec

    with replacing(path) as partial:
        partial.write_text(json.dumps(msgspec.to_builtins(content)))
