"""Ways to turn a score for each arm into a strategy. Arms are on axis 0."""

from functools import cache

import numpy as np
from numpy import count_nonzero, exp, uint8  # "np." takes time to look up.

from banditbook.batches import Table, table

_ones = cache(np.ones)


def largest(scores: np.ndarray) -> np.ndarray:
    # For one run, argmax takes a fifth of the time that max does. The "..."
    # gives an array with no axes, which NumPy need not convert again.
    if scores.ndim == 1:
        return scores[scores.argmax(), ...]
    return np.maximum.reduce(scores)


def normalised(weights: np.ndarray) -> np.ndarray:
    """``weights`` scaled to sum to 1. They may be written over."""
    # dot with ones is quicker than sum, and dot with a number than *.
    ndim, ones = weights.ndim, _ones(len(weights))
    scale = 1.0 / (ones.dot(weights) if ndim <= 2 else weights.sum(axis=0))
    if ndim == 1:
        return weights.dot(scale)
    weights *= scale
    return weights


def split_over_best(scores: np.ndarray) -> np.ndarray:
    """Equal probability for each arm with the highest score."""
    best = scores == largest(scores)
    # Many numbers are converted more quickly from bytes than from bools.
    strategy = (best if best.ndim == 1 else best.view(uint8)).astype(float)
    if count_nonzero(best) * len(best) == best.size:  # No run has a tie.
        return strategy
    return normalised(strategy)


def first_of(marked: np.ndarray) -> np.ndarray:
    """Probability 1 for the first arm that is marked True."""
    first = marked.argmax(axis=0)
    return np.equal.outer(np.arange(len(marked)), first).astype(float)


def softmax(log_weights: np.ndarray) -> np.ndarray:
    """Probabilities in proportion to exp(log_weights)."""
    if type(log_weights) is Table:  # Then p[arm] should be quick too.
        return table(_softmax_of_table(log_weights))
    # The shift changes no probability, and keeps exp from overflowing.
    return normalised(exp(log_weights - largest(log_weights)))


def _softmax_of_table(log_weights: Table) -> np.ndarray:
    plain = np.asarray(log_weights)
    # A bandit round changes one weight in each run, so a table can remember
    # the others, for as long as exp needs no shift to stay in range.
    if (
        log_weights.is_worth_remembering()
        and largest(abs(largest(plain))) < 500
    ):
        # A copy, or normalised would write over what the table remembers.
        return normalised(log_weights.mapped(exp).copy())
    return softmax(plain)


def mixed_with_uniform(strategy: np.ndarray, share: float) -> np.ndarray:
    """Uniform with probability ``share``, and otherwise ``strategy``."""
    return (1 - share) * strategy + share / len(strategy)
