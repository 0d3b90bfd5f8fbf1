"""Square roots, which are the slowest part of a batch of UCB."""

import math

import numpy as np

from banditbook.batches import Table


def sqrt_ratio(x: float, counts: np.ndarray) -> np.ndarray:
    """√(x / n) for each count n."""
    # A round changes one count in each run, so a table can remember the
    # other roots.
    if type(counts) is Table and counts.is_worth_remembering():
        return math.sqrt(x) * counts.mapped(_inverse_root)
    return np.sqrt(x / counts)


def _inverse_root(counts: np.ndarray) -> np.ndarray:
    return 1.0 / np.sqrt(counts)
