"""Scores, intervals and p-values as text."""

from typing import Any

Row = dict[str, Any]

# A number that is halfway rounds away from zero, whatever floats have lost of it. Charts and verdicts do the same.
PAST_A_TIE = 1 + 1e-10


def amount(value: float, is_rate: bool, sign: str = "", digits: int = 1) -> str:
    """A rate as a percentage with `digits` decimals. Any other number has two more significant digits than that."""
    value *= PAST_A_TIE
    if is_rate:
        return f"{100 * value:{sign}z.{digits}f}"
    if abs(value) >= 10 ** (digits + 1) - 0.05 or not value:
        return f"{value:{sign}z.0f}"
    return f"{value:{sign}z#.{digits + 2}g}"


def interval(low: float | None, high: float | None, is_rate: bool, sign: str = "", digits: int = 1) -> str:
    if low is None or high is None:
        return ""
    return f"[{amount(low, is_rate, sign, digits)}, {amount(high, is_rate, sign, digits)}]"


def p_text(value: float | None) -> str:
    return "" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


def metric_name(metric: str, k: int | None) -> str:
    """pass@8, for pass@k at 8."""
    return metric if k is None else f"{metric.removesuffix('k')}{k}"
