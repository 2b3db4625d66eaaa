"""The order in which people expect labels: mixed-133M before mixed-2.14B, and lr5e-5 before lr2e-4."""

import re
from collections.abc import Iterable

_NUMBER = re.compile(r"([0-9]+(?:\.[0-9]+)?(?:e-?[0-9]{1,2}(?![0-9]))?)(?:([kmbt])(?![a-z]))?")
_SCALES = {None: 1, "k": 1e3, "m": 1e6, "b": 1e9, "t": 1e12}


def natural_key(label: str | None) -> list[tuple[str, float]]:
    text = (label or "").lower()
    if re.fullmatch(r"-[0-9]+(\.[0-9]+)?", text):
        return [("", float(text))]
    *parts, tail = _NUMBER.split(text)
    triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return [*((word, float(number) * _SCALES[unit]) for word, number, unit in triples), (tail, 0)]


def in_natural_order(labels: Iterable[str]) -> list[str]:
    return sorted(sorted(set(labels)), key=natural_key)
