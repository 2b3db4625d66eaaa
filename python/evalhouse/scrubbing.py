"""Keeps API keys and passwords out of the warehouse. Every row passes through `scrub_rows` on its way in.

A secret is known by its name, in whole words (`api_key`, but not `keyword` or `max_tokens`), or by the look of
its value. Scrubbing what is already scrubbed changes nothing.
"""

import hashlib
import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pyarrow as pa

_SERVICES = (
    "anthropic|aws|azure|claude|cohere|comet|deepseek|fireworks|gemini|github|google|groq|hf|hub|hugging_?face"
    "|mistral|neptune|openai|openrouter|replicate|slack|together|wandb|xai"
)
# These two are matched against a name in snake case, with a dot between the levels of a nested one.
_SECRET_NAME = re.compile(
    r"(pass_?(word|wd|phrase)|api_?keys?|client_?secret)(?![a-z])|(?<![a-z])((access|private|secret)_?keys?"
    rf"|({_SERVICES}|auth|license|master|signing|subscription)_?key"
    rf"|({_SERVICES}|access|api|auth|bearer|refresh|secret|session)_?token)(?![a-z])"
    r"|(?<![a-z])(pwd|secrets?|credentials?|auth|authorization|bearer|cookie)(\.|$)|(^|\.)token$"
)
# Such as `answer_key` or `eos_token`: a secret only if its value looks random.
_DOUBTFUL_NAME = re.compile(r"(?<![a-z])(keys?|token|secrets?|credentials?|auth|cookie|sig|signature)(?![a-z])")
_RANDOM = re.compile(r"(?<![^\W_])((?=[a-z]*+\d)(?=\d*+[a-z])[a-z\d]{12}|[a-z]{24})", re.IGNORECASE)
_SWITCH_OR_AMOUNT = re.compile(r"|true|false|yes|no|none|null|-?\d{1,5}(\.\d+)?", re.IGNORECASE)

# How keys begin, and what follows. Each needs its real length, as `hf_llama3` may well name a run.
_KEY_SHAPES = {
    "sk-|sk_live_|xai-|pplx-|nvapi-|glpat-|xox[abprs]-|tgp_v1_|wandb_v1_": r"(?=[\w-]{0,60}[^\W_]{16})[\w-]+",
    "hf_|gsk_|r8_|gh[oprsu]_": r"(?![\da-f]+(?![^\W_]))[^\W_]{30}\w*",
    "github_pat_": r"\w{30,}",
    "AKIA|ASIA": r"[A-Z\d]{16}\b",
    "AIza": r"[\w-]{35}",
    "eyJ": r"[\w-]{8,500}+\.eyJ[\w-]+\.[\w-]*",
    "[Bb]earer |BEARER ": r"(?=[\w.~+/=-]{20}|[a-zA-Z.~+/=_-]*\d)[\w.~+/=-]{4,}",
    "-----BEGIN ": r"[A-Z ]*PRIVATE KEY-----[^-]*",
}
_KEY = "|".join(f"(?:{start}){rest}" for start, rest in _KEY_SHAPES.items())
# Free text can spare more than a name can, and the keys of proxies are as short as `sk-1234`.
_SHORT_KEY = r"sk-(?=[\w-]{0,60}(?:\d|[A-Z]{4}))[\w-]{4,}|hf_[^\W_]{20,}"
_KEY_IN_NAME = re.compile(rf"(?<![^\W_])(?:{_KEY})")
_KEY_IN_TEXT = re.compile(rf"(?<![^\W_])(?:{_KEY}|{_SHORT_KEY})")
_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)(?!\d+[/,?])[^\s\"'@]{1,500}@(?:[^\s\"'@/,]{0,500}@)*")

# `name=`, `"name": ` and, in free text, `name: ` and `--name `. Then the value, of which group 2 or 3 is the secret.
_ASSIGNED = r"""(?<![\w.-])([\w.-]++)(?:\s?=\s?|\\?["']\s?[:=]\s?"""
_NAME_IN_NAME = re.compile(_ASSIGNED + ")")
_NAME_IN_TEXT = re.compile(_ASSIGNED + r"|: ?(?![a-z]+ ))|(?<!\S)--([\w.-]++) +")
_VALUE = r"""(["'])((?:(?!\1).){{0,4000}})|((?:Bearer |Basic )?[^\s,;&"'{{}}{}]{{0,4000}})"""
_VALUE_IN_NAME, _VALUE_IN_TEXT = re.compile(_VALUE.format("/")), re.compile(_VALUE.format(""))

# Text without any of these holds no secret. Both Python and Arrow read this pattern.
_HINTS = "|".join([*_KEY_SHAPES, "://", "(?i:key|token|secret|pass_?-?(?:w|p)|pwd|cred|auth|bearer|cookie|sig)"])
_HINT = re.compile(_HINTS)
_HIDDEN = "[hidden"

# Columns of the raw tables. Any other that holds text is a name, by which rows are told apart.
_FREE_TEXT = frozenset({"value", "protocol", "detail", "expected", "observed", "message", "remedy"})
# The user's own settings and names for sources, which a refresh needs exactly.
_AS_GIVEN = re.compile(r"(meta|settings|sources)\.\w+|files\.(source|reader_key)")


@lru_cache(4096)
def _snake_case(name: str) -> str:
    levels = (re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", level) for level in name.split("."))
    return ".".join(map("_".join, levels)).lower()


def _is_named_secret(name: str, value: object) -> bool:
    is_hidden_or_plain = str(value).startswith(_HIDDEN) or _SWITCH_OR_AMOUNT.fullmatch(str(value))
    return not is_hidden_or_plain and bool(_SECRET_NAME.search(_snake_case(name)))


def is_secret(name: str, value: object) -> bool:
    """Whether a value under this name is a secret, whatever service it is for."""
    if _is_named_secret(name, value):
        return True
    is_random = isinstance(value, str) and not value.startswith(_HIDDEN) and _RANDOM.search(value[:100])
    return bool(is_random and _DOUBTFUL_NAME.search(_snake_case(name)))


def _fingerprint(secret: str) -> str:
    """Stands for a secret, so that two things that differ only in it are not taken for one."""
    return f"{_HIDDEN}-{hashlib.sha256(secret.encode(errors='replace')).hexdigest()[:8]}]"


def _stand_in(name: str, secret: str) -> str:
    """What is surely a secret makes no difference to a result. What only looks like one might."""
    return f"{_HIDDEN}]" if _is_named_secret(name, secret) else _fingerprint(secret)


def drop_secrets(settings: Any, name: str = "") -> Any:
    """Settings of any depth, less the entries that are named as secrets, and with other secrets hidden."""
    if isinstance(settings, dict):
        return {
            scrub_name(key): drop_secrets(value, key)
            for key, value in settings.items()
            if not _is_named_secret(key, value)
        }
    if isinstance(settings, list):
        # In a command line, a value is named by the option before it.
        names = [item if isinstance(item, str) and item.startswith("--") else name for item in [None, *settings]]
        return list(map(drop_secrets, settings, names, strict=False))
    if isinstance(settings, str):
        return _stand_in(name, settings) if is_secret(name, settings) else scrub_text(settings)
    return settings


def scrub_name(name: str) -> str:
    """A path, a run's name or a question's id, with its secrets hidden. Names that differed still do."""
    return _scrub(name, is_name=True) if _HINT.search(name) else name


def scrub_text(text: str) -> str:
    """A label, a setting or a message, with its secrets hidden."""
    return _scrub(_drop_from_json(text), is_name=False) if _HINT.search(text) else text


def _scrub(text: str, *, is_name: bool) -> str:
    names, values, keys = (
        (_NAME_IN_NAME, _VALUE_IN_NAME, _KEY_IN_NAME) if is_name else (_NAME_IN_TEXT, _VALUE_IN_TEXT, _KEY_IN_TEXT)
    )
    text, pieces, done = _URL_PASSWORD.sub(rf"\1{_HIDDEN}]@", text), [], 0
    for assigned in names.finditer(text):
        name = assigned[assigned.lastindex or 0]
        if assigned.start() >= done and _HINT.search(name) and (found := values.match(text, assigned.end())):
            start, end = found.span(2 if found[1] else 3)
            if is_secret(name, value := text[start:end]):
                pieces += [text[done:start], _fingerprint(value) if is_name else _stand_in(name, value)]
                done = end
    return keys.sub(lambda key: _fingerprint(key[0]), "".join([*pieces, text[done:]]))


def _drop_from_json(text: str) -> str:
    """The text, with `drop_secrets` applied to each JSON object that is written out in it."""
    pieces, done = [], 0
    for start in [found.start() for found in re.finditer(r'\{\s*"', text)]:
        if start >= done:
            try:
                settings, end = json.JSONDecoder().raw_decode(text, start)
            except ValueError, RecursionError:
                break
            kept = drop_secrets(settings)
            pieces += [text[done:start], text[start:end] if kept == settings else json.dumps(kept)]
            done = end
    return "".join([*pieces, text[done:]])


def scrub_rows(table: str, rows: pa.Table) -> pa.Table:
    """Rows of a raw table, less the labels that are secrets, and with the secrets in any other text hidden."""
    import pyarrow as pa  # Not above: a build with nothing to do never needs it.
    import pyarrow.compute as pc

    if {"label", "value"} <= set(rows.column_names) and _suspects(rows["label"]):
        pairs = zip(rows["label"].to_pylist(), rows["value"].to_pylist(), strict=True)
        rows = rows.filter(pa.array([not is_secret(label, value) for label, value in pairs], pa.bool_()))
    for place, field in enumerate(rows.schema):
        if pa.types.is_string(field.type) and not _AS_GIVEN.fullmatch(f"{table}.{field.name}"):
            scrub = scrub_text if field.name in _FREE_TEXT else scrub_name
            rows = rows.set_column(place, field, _scrub_column(scrub, rows[place]))
        elif field.type == pa.list_(pa.string()) and _suspects(pc.list_flatten(rows[place])):
            lists = [items and list(map(scrub_name, items)) for items in rows[place].to_pylist()]
            rows = rows.set_column(place, field, pa.array(lists, field.type))
    return rows


def _suspects(texts: pa.ChunkedArray) -> list[str]:
    """The distinct texts that are worth a closer look. Of millions of rows, there are mostly none."""
    import pyarrow.compute as pc

    distinct = pc.unique(texts)
    return list(distinct.filter(pc.match_substring_regex(distinct, _HINTS)).to_pylist())


def _scrub_column(scrub: Callable[[str], str], texts: pa.ChunkedArray) -> pa.ChunkedArray:
    import pyarrow as pa
    import pyarrow.compute as pc

    if not (changed := {text: clean for text in _suspects(texts) if (clean := scrub(text)) != text}):
        return texts
    return pc.coalesce(pa.array(changed.values()).take(pc.index_in(texts, pa.array(changed))), texts)
