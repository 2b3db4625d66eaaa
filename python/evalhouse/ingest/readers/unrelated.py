"""Passes over the JSON files that lie beside results and could be taken for them, or are costly to look into."""

import re

from evalhouse.errors import NotAResultError
from evalhouse.ingest.readers.kinds import kind_of
from evalhouse.ingest.readers.partial_json import as_written, opening
from evalhouse.ingest.readers.source_file import RESULT_WORDS, SourceFile
from evalhouse.settings.roles import KNOWN_NAMES, plain_name

_LARGE_BYTES = 4 * 2**20
_CHUNK_CHARACTERS = 2**20
_KEY = re.compile(r'"([^"\\\n]{1,100})"\s*:')
# With more distinct keys than this, they may be the ids of questions.
_FEW_KEYS = 50
_LEAST_VOCABULARY = 6


def skip_unrelated(file: SourceFile, telltale_keys: frozenset[str]) -> None:
    if kind_of(file.path.name) not in ("json", "jsonl") or file.options.column:
        return
    if file.n_bytes > _LARGE_BYTES and not _may_have_results(file, telltale_keys):
        raise NotAResultError("looked for a key with a known name")
    if isinstance(file.outline, dict) and len(file.outline) >= _LEAST_VOCABULARY and _is_vocabulary(file):
        raise NotAResultError("looked for results, found a tokenizer's vocabulary")


def _may_have_results(file: SourceFile, telltale_keys: frozenset[str]) -> bool:
    """Streams the file's keys, at any depth. A dump of token ids has few distinct keys, and none that we know."""
    keys: set[str] = set()
    with file.open_text() as stream:
        tail = ""
        while chunk := stream.read(_CHUNK_CHARACTERS):
            keys.update(_KEY.findall(tail + chunk) if '"' in chunk else ())
            if len(keys) > _FEW_KEYS or not telltale_keys.isdisjoint(keys):
                return True
            if any(key in RESULT_WORDS or plain_name(key) in KNOWN_NAMES for key in keys):
                return True
            tail = chunk[-200:]
    return False


def _is_vocabulary(file: SourceFile) -> bool:
    """A tokenizer's vocabulary has our column names among its keys, but maps each key to a distinct integer."""
    members = file.outline.values()
    if any(map(opening, members)):
        return False
    numbers = {number for number in map(as_written, members) if type(number) is int}
    return len(numbers) == len(members)
