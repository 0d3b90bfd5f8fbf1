"""Checks on input. Each returns what it was given, tidied, or names the value that is wrong."""

import math
import operator
import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# How far from 1 probabilities may sum: loose enough for single precision.
TOLERANCE = 1e-6
ROUNDING = 1e-9


def count(name: str, value: int) -> int:
    """A whole number, 1 or more."""
    if not _is_whole(value) or not _number(value) >= 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}")
    return operator.index(value)


def index(name: str, value: int, size: int) -> int:
    """The number of one of ``size`` arms or players."""
    if not _is_whole(value) or not 0 <= _number(value) < size:
        raise ValueError(f"{name} must be from 0 to {size - 1}, not {value!r}")
    return operator.index(value)


def _is_whole(value: Any) -> bool:
    """True is not 1 here: as an index it would pick out every arm."""
    return hasattr(value, "__index__") and np.asarray(value).dtype.kind not in "bf"


def non_negative(name: str, value: float) -> float:
    if not 0 <= _number(value) < math.inf:
        raise ValueError(f"{name} must be a finite number, 0 or more, not {value!r}")
    return value


def positive(name: str, value: float) -> float:
    if not 0 < _number(value) < math.inf:
        raise ValueError(f"{name} must be a finite number, more than 0, not {value!r}")
    return value


def probability(name: str, value: float) -> float:
    if not 0 <= _number(value) <= 1:
        raise ValueError(f"{name} must be in [0, 1], not {value!r}")
    return value


def positive_fraction(name: str, value: float) -> float:
    if not 0 < _number(value) <= 1:
        raise ValueError(f"{name} must be in (0, 1], not {value!r}")
    return value


def _number(value: Any) -> float:
    """nan, which fails every comparison, for anything that is not a single number."""
    return value if hasattr(value, "__float__") and not getattr(value, "ndim", 0) else math.nan


def interval(name: str, ends: tuple[float, float]) -> tuple[float, float]:
    low, high = ends
    if not -math.inf < low < high < math.inf:
        raise ValueError(f"{name} must be (low, high) with low < high, not {ends}")
    return low, high


def floats(name: str, values: Any) -> np.ndarray:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must be a list or array of numbers, with rows of one length, "
            f"not {reprlib.repr(values)}"
        ) from None


def finite_array(name: str, values: ArrayLike, ndim: int) -> np.ndarray:
    """A copy, so that the caller's later edits cannot undo the check."""
    array = np.array(floats(name, values))
    if array.ndim != ndim or array.size == 0:
        raise ValueError(f"{name} must be a non-empty {ndim}-D array, not of shape {array.shape}")
    require(name, array, np.isfinite(array), "must be a finite number")
    return array


def within(name: str, array: np.ndarray, low: float = 0, high: float = 1) -> np.ndarray:
    """A value that only rounding has pushed outside, as 0.1 * 3 / 0.3, is moved to the edge."""
    if ((array >= low) & (array <= high)).all():
        return array
    inside = np.asarray(np.clip(array, low, high))
    require(name, array, abs(array - inside) <= ROUNDING, f"must be in [{low:g}, {high:g}]")
    return inside


def require(name: str, array: np.ndarray, holds: np.ndarray, demand: str) -> None:
    """Name the first entry for which ``holds`` is false."""
    if np.count_nonzero(holds) < holds.size:  # all() is slower, and this may run every round.
        where = tuple(np.argwhere(~holds)[0].tolist())
        raise ValueError(f"{name}{list(where)} is {array[where]:.10g}, but {demand}")


def distribution(name: str, values: ArrayLike, shape: tuple[int, ...]) -> np.ndarray:
    """Probabilities that sum to 1 along axis 0."""
    array = floats(name, values)
    if array.shape != shape:
        raise ValueError(f"{name} must be probabilities of shape {shape}, not {values!r}")
    totals = np.add.reduce(array)
    if not is_distribution(array, totals):
        require(name, array, array >= -TOLERANCE, "a probability must be 0 or more")
        total = totals.flat[abs(totals - 1).argmax()]
        raise ValueError(f"{name} must sum to 1, but sums to {total:.10g}")
    return array


def is_distribution(array: np.ndarray, totals: Any) -> bool:
    """Run in every round of a simulation, where argmin is much quicker than min."""
    if array.ndim == 1:
        worst = abs(totals - 1.0)
    else:
        worst = max(totals.item(totals.argmax()) - 1, 1 - totals.item(totals.argmin()))
    return worst <= TOLERANCE and array.item(array.argmin()) >= -TOLERANCE
