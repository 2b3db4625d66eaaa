"""Writes a file whole or not at all, so that a page being served is never half of one."""

import os
from pathlib import Path

from evalhouse.errors import EvalhouseError


def save(path: Path, content: bytes) -> Path:
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise EvalhouseError(f"Can't write {path}: {error.strerror}") from None
    return path
