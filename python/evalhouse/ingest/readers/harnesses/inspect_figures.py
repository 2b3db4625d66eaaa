"""The figures of an Inspect log: a metric over questions, after a reducer over epochs."""

import json
import re
from decimal import Decimal
from typing import Any

from evalhouse.ingest.readers.harnesses.reported import finite, report
from evalhouse.ingest.readers.harnesses.samples import Samples
from evalhouse.ingest.readers.landing import Load

_MEANS = ("accuracy", "mean")
_PASS = re.compile(r"pass_(at|k)_(\d+)")


def land_figures(
    load: Load, part: dict[str, Any], log: dict[str, Any], scores: list[dict[str, Any]], samples: Samples
) -> int | None:
    """Land one grader's figures. Returns their part_id, or None if there are none."""
    values = samples.scores if samples.is_usable else set()
    spec = log["eval"]
    configured = (spec.get("config") or {}).get("epochs_reducer")
    declared = json.dumps([spec.get("metrics"), [scorer.get("metrics") for scorer in spec.get("scorers") or ()]])
    # Other programs write this layout too, with rounded figures, and one of them names Inspect as its package.
    is_inspects_own = "inspect_ai" in (spec.get("packages") or {}) and (
        '"inspect_ai/' in declared or not spec.get("scorers")
    )
    part_id = None
    for score in scores:
        metrics = {name: m for name, m in (score.get("metrics") or {}).items() if finite(m.get("value")) is not None}
        # Older logs name a lone reducer only in the configuration.
        reducer = score.get("reducer") or (configured[0] if configured and len(scores) == 1 else "mean")
        stderr = metrics.get("stderr")
        has_plain_se = (
            stderr is not None
            and not (stderr.get("params") or stderr.get("options"))
            and not metrics.keys().isdisjoint(_MEANS)
        )
        for name, entry in metrics.items():
            if name == "stderr" and has_plain_se:
                continue
            part_id = part_id or load.part(**part)
            own_name = name if reducer == "mean" else f"{name}:{reducer}"
            passing = _PASS.fullmatch(reducer)
            # Unless it is given a conversion, Inspect takes a word that it does not know for a 0.
            counts_words_as_0 = samples.unknown_verdicts and not passing and samples.is_mean_with_zeros(entry["value"])
            if name not in _MEANS or not (passing or reducer == "mean") or counts_words_as_0:
                report(load, part_id, own_name, entry["value"])
                continue
            # A user's metric may take a built-in's name, and a built-in may be given another conversion.
            is_custom = any(map(entry.get, ("params", "options", "group"))) or bool(
                re.search(rf'"(?!inspect_ai/)(\w+/)?{name}"', declared)
            )
            scale = 100 if entry["value"] > 1 and values and max(values) <= 1 and not is_inspects_own else 1
            value = entry["value"] / scale
            is_reduced = configured != [] and (score.get("reducer") or not any(s.get("reducer") for s in scores))
            report(
                load,
                part_id,
                own_name,
                value,
                metric="mean" if not passing else "pass@k" if passing[1] == "at" else "pass^k",
                k=int(passing[2]) if passing else None,
                se=stderr["value"] / scale if stderr and has_plain_se else None,
                is_rate=(name == "accuracy" or bool(passing)) and 0 <= value <= 1 and all(0 <= v <= 1 for v in values),
                # The log does not record the score at which a pass reducer counts a sample.
                is_tentative=bool(values) and (is_custom or not is_reduced or (bool(passing) and not values <= {0, 1})),
                is_se_comparable=is_inspects_own and bool(is_reduced),
                rounding=None if is_inspects_own else _rounding(entry["value"], scale),
            )
    return part_id


def _rounding(value: float, scale: int) -> float | None:
    """Half the last digit of a figure that may have been rounded, which is to two decimals at the least."""
    decimals = -int(Decimal(repr(value)).as_tuple().exponent) + (2 if scale == 100 else 0)
    return 0.5 * 10.0 ** -max(decimals, 2) if decimals <= 6 else None
