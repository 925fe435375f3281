"""Numbers as the report and its sentences write them."""

import numpy as np


def number(value: float) -> str:
    """A count in full; any other number with the digits that matter."""
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if not value < 1e6:
        return "–" if np.isnan(value) else "∞"
    if value >= 10:
        return f"{value:,.{int(value < 100)}f}"
    return (
        f"{value:.2f}" if value >= 0.1 else np.format_float_positional(round(value, 6), 2, fractional=False, trim="-")
    )


def interval(low: float, high: float) -> str:
    return "no interval" if np.isnan(low) else f"{number(low)} to {number(high)}"


def p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"= {value:.3f}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * int(count != 1)}"
