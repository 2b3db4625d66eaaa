"""Writes a file whole or not at all, so that a page being served is never half of one."""

from pathlib import Path

from evalhouse.errors import EvalhouseError
from evalhouse.files import replacing


def save(path: Path, content: bytes) -> Path:
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with replacing(target) as partial:
            partial.write_bytes(content)
    except OSError as error:
        raise EvalhouseError(f"Can't write {path}: {error.strerror}") from None
    return path
