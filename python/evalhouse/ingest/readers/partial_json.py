"""Parsers that build only part of a JSON text, as transcripts and per-token lists are most of its bytes.

Python writes NaN and Infinity, which JSON lacks and msgspec refuses. Each parser leaves such a text to `json`.
"""

import json
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw

Loads = Callable[[Any], Any]

_OUTLINE = msgspec.json.Decoder(dict[str, Raw] | list[Raw])
_AS_WRITTEN = msgspec.json.Decoder(float_hook=str)
_CONSTANT = re.compile(rb'(?:[^"NI-]++|-(?!I)|"(?:[^"\\]++|\\.)*+")*+(NaN|-?Infinity)', re.DOTALL)
# Below this size, parsing a whole object is faster than parsing only the wanted members.
_SHORT_OBJECT_BYTES = 16_000
_BRACKET, _BRACE = b"[{"
_ARRAY_OF_OBJECTS = re.compile(rb"\[\s*\{")


def only(shape: Any) -> Loads:
    """A parser that builds what `shape` names, usually a TypedDict. A text that does not fit is parsed whole."""
    decoder = msgspec.json.Decoder(shape)

    def loads(data: bytes) -> Any:
        try:
            return decoder.decode(data)
        except msgspec.DecodeError:
            return json.loads(data)

    return loads


def without_lists(but: Collection[str]) -> Loads:
    """A parser of one object that may skip the members that are lists, except these."""

    def loads(data: bytes) -> Any:
        with suppress(msgspec.DecodeError):
            if len(data) < _SHORT_OBJECT_BYTES:
                return msgspec.json.decode(data)
            if isinstance(members := _OUTLINE.decode(data), dict):
                wanted = (name for name in members if name in but or not opening(members[name]).startswith("["))
                return {name: msgspec.json.decode(members[name]) for name in wanted}
        return json.loads(data)

    return loads


def as_written(data: bytes | Raw) -> Any:
    """All of a text. Its decimals stay text, so that the question 1.10 is not 1.1."""
    try:
        return _AS_WRITTEN.decode(data)
    except msgspec.DecodeError:
        return json.loads(bytes(data), parse_float=str, parse_constant=str)


def outline(data: bytes | Raw) -> Any:
    """An object or an array whose members are left unparsed, for `as_written` or another `outline`."""
    with suppress(msgspec.DecodeError):
        return _OUTLINE.decode(data)
    with suppress(msgspec.DecodeError):
        return _OUTLINE.decode(_quote_constants(data))
    whole = as_written(data)
    if isinstance(whole, dict):
        return {name: Raw(json.dumps(value)) for name, value in whole.items()}
    return [Raw(json.dumps(value)) for value in whole] if isinstance(whole, list) else whole


def opening(member: Raw) -> str:
    """`{` for an object, `[{` for an array of objects, `[` for any other array, and nothing for a plain value."""
    text = memoryview(member)
    if text[0] == _BRACKET:
        return "[{" if _ARRAY_OF_OBJECTS.match(text) else "["
    return "{" if text[0] == _BRACE else ""


def _quote_constants(data: bytes | Raw) -> bytes:
    text, pieces, done = memoryview(data), [], 0
    while found := _CONSTANT.match(text, done):
        pieces += [text[done : found.start(1)], memoryview(b'"' + bytes(found[1]) + b'"')]
        done = found.end()
    return b"".join([*pieces, text[done:]])
