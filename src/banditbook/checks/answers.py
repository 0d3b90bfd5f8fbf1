"""Answers as plain data.

An answer is None, a bool, a number or a list of answers. Any other object becomes a string that
describes it, and an exception becomes ``{"error": words}``. Answers may come from hostile code,
so nothing here assumes their shape.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

TOLERANCE = 1e-6
DUST = 1e-12  # What rounding leaves of a zero.
MOST_ITEMS = 2000
DEEPEST = 6
NUMBERS = {float, int, bool}
_REAL = {float, int, np.float64, np.int64}


def plain(value: Any, depth: int = 0) -> Any:
    """A copy of ``value`` as plain data. Code often returns its own state, then changes it."""
    if hasattr(value, "tolist") and getattr(value, "size", 0) <= MOST_ITEMS:
        if type(value) is np.ndarray and value.ndim == 1 and value.dtype.char == "d":
            return value.tolist()  # The usual answer.
        value = value.tolist()
    if value is None or type(value) in (float, bool):
        return value
    if type(value) is list or isinstance(value, Sequence) and not isinstance(value, str | bytes):
        if depth < DEEPEST and len(value) <= MOST_ITEMS:
            return [float(e) if type(e) in _REAL else plain(e, depth + 1) for e in value]
    elif isinstance(value, str | bytes):
        return repr(value[:60])
    elif hasattr(value, "__float__") and not hasattr(value, "__len__"):
        return float(value)
    return f"<{type(value).__name__}>"


def is_error(answer: Any) -> bool:
    return type(answer) is dict


def is_broken(answer: Any, depth: int = 0) -> bool:
    """An exception, nan or inf. Which of them a slip gives depends on the style of the code."""
    if type(answer) is list:
        return depth < DEEPEST and any(is_broken(each, depth + 1) for each in answer)
    return is_error(answer) or (type(answer) is float and not math.isfinite(answer))


def strategy_fault(answer: Any, n_arms: int) -> str:
    """Why ``answer`` is no distribution over the arms, or "" if it is one."""
    if answer is None:
        return "it is None, so a return statement may be missing"
    if type(answer) in NUMBERS:
        return "it is a single number. To play one arm, give it 1 and every other arm 0"
    if type(answer) is not list or not set(map(type, answer)) <= NUMBERS:
        return "it is not a flat list or array of numbers"
    if len(answer) != n_arms:
        return f"its length is {len(answer)}, and there are {n_arms} arms"
    total = sum(answer)
    if not math.isfinite(total):
        return "it holds nan or inf"
    if min(answer) < -TOLERANCE:
        return "it holds a negative number"
    return f"it sums to {total:.8g}" if abs(total - 1) > TOLERANCE else ""


def show(answer: Any, digits: int = 4, depth: int = 0) -> str:
    if is_error(answer):
        return "an error"
    if type(answer) is list:
        if depth == DEEPEST:
            return "[…]"
        inside = ", ".join(show(each, digits, depth + 1) for each in answer[:50])
        return f"[{printable(inside)}{', …' if len(answer) > 50 else ''}]"
    if type(answer) is float:
        return "0" if abs(answer) < DUST else f"{answer:.{digits + (abs(answer) >= 1)}g}"
    return printable(str(answer))


def printable(words: str, most: int = 600) -> str:
    """Text from a student's code, made short and safe to write to any file."""
    kept = "".join(c if c.isprintable() or c == "\n" else "?" for c in words[:most])
    return kept + ("…" if len(words) > most else "")
