"""Makes a drawing whole: its rows, its parameters, its title and its notes."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from evalhouse.present.report.style import Spec


def picture(
    drawing: Spec, datasets: Mapping[str, Any], params: Mapping[str, Any], width: int, title: str, notes: Sequence[str]
) -> Spec:
    named = [{"name": name, "value": value} for name, value in {**params, "full_width": width}.items()]
    spec = drawing | {"datasets": dict(datasets), "params": named} | ({} if "facet" in drawing else {"width": width})
    lines = textwrap.wrap(title, width // 8, break_on_hyphens=False)
    remarks = [line for note in notes for line in textwrap.wrap(note, width // 6, break_on_hyphens=False)]
    if lines:
        spec["title"] = {"text": lines} | ({"subtitle": remarks} if remarks else {})
    elif remarks:
        spec["title"] = {"text": remarks, "fontSize": 11, "fontWeight": "normal"}
    return spec


def filter_notes(where: Mapping[str, str]) -> list[str]:
    return [f"Only {', '.join(f'{label} = {value}' for label, value in where.items())}."] * bool(where)
