"""Which checkpoint a file speaks of: from the file, then the options, then its path."""

import re
from collections.abc import Mapping
from typing import Any

from evalhouse.errors import BadFileError, NotAResultError
from evalhouse.ingest.readers import cells
from evalhouse.ingest.readers.landing import Load
from evalhouse.ingest.readers.source_file import SourceFile

SIZE = r"\d+(?:\.\d+)?[kKMB]"
_TAG = r"r?\d{1,15}|\d{1,12}(?:\.\d+)?[MB]"
_PATHS = (
    re.compile(rf"/(?P<arm>[^/]+)/(?P<size>{SIZE})/(?P<tag>{_TAG})$"),
    re.compile(rf"/(?P<arm>[^/_]+)_(?P<size>{SIZE})_(?P<tag>{_TAG})(?:[_.][^/]*)?$"),
    re.compile(rf"/(?P<arm>[^/]+)/(?P<size>{SIZE})/seed-[^/]+/learner_(?P<tag>{_TAG})\.pth$"),
)
_UNITS = {"M": 10**6, "B": 10**9}


def first_id(load: Load) -> int:
    return load.load_id << 32


def base_path(file: SourceFile, ending: str = "") -> str:
    return file.path.with_name(file.stem).as_posix().removesuffix(ending)


def seed_name(key: str) -> str:
    """`seed-0` of `seed-0/learner_100M.pth`."""
    return re.split(r"[/\\]", key)[0]


def skip_trial_runs(file: SourceFile) -> None:
    if any("smoke" in folder for folder in file.path.parent.relative_to(file.root).parts):
        raise NotAResultError("a trial run, as its folder is named *smoke*")


def parse_tokens(text: str, *, in_billions: bool = False) -> dict[str, Any]:
    """The columns tokens and is_exact, of `17723031552`, `17723M` or `17.723B`."""
    unit = _UNITS.get(text[-1:], _UNITS["B"] if in_billions else 1)
    count = cells.integer(text) if unit == 1 else cells.decimal(text.rstrip("MB")) * unit
    if count is None or not 0 <= float(count) < 2**62:
        raise ValueError("a count of tokens")
    return {"tokens": round(count), "is_exact": unit == 1}


def _parse_tag(tag: str) -> dict[str, Any]:
    if not re.fullmatch(_TAG, tag):
        return {}
    return parse_tokens(tag) if tag[-1] in _UNITS else {"round": int(tag.removeprefix("r"))}


def from_path(path: str) -> dict[str, Any]:
    """What `sp/24M/2816`, `sp_24M_r2816_short` or the path of a model's weights says."""
    for pattern in _PATHS:
        if found := pattern.search("/" + path.replace("\\", "/")):
            return {"arm": found["arm"], "size": found["size"], **_parse_tag(found["tag"])}
    return {}


def stated(fields: Mapping[str, Any]) -> dict[str, Any]:
    """What a file's `meta`, or the options, say."""
    texts = {name: str(value) for name, value in fields.items() if value not in (None, "")}
    found = _parse_tag(texts.get("tag", "")) | {name: texts[name] for name in ("arm", "size") if name in texts}
    try:
        found |= parse_tokens(texts["tokens"]) if "tokens" in texts else {}
        return found | ({"round": cells.integer(texts["round"])} if "round" in texts else {})
    except ValueError as error:
        raise BadFileError(str(error), repr({n: texts[n] for n in ("tokens", "round") if n in texts})) from None


def merged(load: Load, said: Mapping[str, Any], fallbacks: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The arm, size and point in training, each from the first source that has it. `fallbacks` are by origin."""
    accounts = {"the file": said, "--set or --pattern": stated(load.identifier.given), **fallbacks}
    checkpoint: dict[str, Any] = {}
    for names in (("arm",), ("size",), ("tokens", "is_exact", "round")):
        origin = next((origin for origin, account in accounts.items() if account.keys() & names), "the file")
        checkpoint |= {name: accounts[origin].get(name) for name in names}
        load.identifier.origins |= dict.fromkeys(names, origin)
    return checkpoint
