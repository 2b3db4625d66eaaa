"""Scores, intervals and p-values as text."""

from typing import Any

Row = dict[str, Any]


def amount(value: float, is_rate: bool, sign: str = "") -> str:
    if is_rate:
        return f"{100 * value:{sign}z.1f}"
    return f"{value:{sign}z.0f}" if abs(value) >= 100 else f"{value:{sign}z.3g}"


def estimate(value: float, low: float | None, high: float | None, is_rate: bool, sign: str = "", unit: str = "") -> str:
    text = amount(value, is_rate, sign) + unit
    if low is None or high is None:
        return text
    return f"{text} [{amount(low, is_rate, sign)}, {amount(high, is_rate, sign)}]"


def p_text(value: float | None) -> str:
    return "" if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"
