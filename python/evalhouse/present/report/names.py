"""Shorter forms of long names, which keep what tells them apart."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

# A chart takes the longest form that it has room for.
LENGTHS = (16, 22, 30, 40, 54, 72)

_WORD = re.compile(r"[\W_]*[^\W_]{1,10}(?:\.[0-9]+[^\W_]?)?|[\W_]+")


def short_names(names: Iterable[str]) -> dict[str, Any]:
    """The parameters of a drawing: `long_names`, and for each of LENGTHS their `short_names`."""
    words = {name: _WORD.findall(name) for name in sorted(set(names))}
    long = [name for name in words if len(name) > LENGTHS[0]]
    forms = (_shorten_all(words, length) for length in LENGTHS)
    return {
        "long_names": long,
        "short_names": [[form[name] if form[name] != name else "" for name in long] for form in forms],
    }


def _shorten_all(words: dict[str, list[str]], length: int) -> dict[str, str]:
    """The commonest words go first. Where two names then look alike, the words in which they differ come back."""
    commonness = Counter(word for own in words.values() for word in set(own))
    kept: dict[str, set[int]] = {name: set() for name in words}
    short: dict[str, str] = {}
    pending = list(words)
    while pending:
        short |= {name: _shorten(words[name], length, commonness, kept[name]) for name in pending}
        alike: dict[str, list[str]] = {}
        for name, form in short.items():
            alike.setdefault(form, []).append(name)
        pending = []
        for group in (group for group in alike.values() if group[1:]):
            shared = set.intersection(*(set(words[name]) for name in group))
            for name in group:
                lacking = set(range(len(words[name]))) - kept[name]
                kept[name] |= {place for place in lacking if words[name][place] not in shared} or lacking
                pending += [name] * bool(lacking)
    return short


def _shorten(words: list[str], length: int, commonness: Counter[str], kept: set[int]) -> str:
    shown: list[str | None] = list(words)
    text = "".join(words)
    droppable = sorted(set(range(len(words))) - kept, key=lambda place: (-commonness[words[place]], place))
    for place in droppable if kept else droppable[:-1]:
        if len(text) <= length:
            break
        shown[place] = None
        text = re.sub("\0+[-_ /]?", "…", "".join(word or "\0" for word in shown))
    return text
