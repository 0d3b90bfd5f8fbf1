"""Turning a uniform number into an arm. The answer is None if a strategy is no distribution."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise

import numpy as np

from banditbook.batches import Pulled
from banditbook.validation import TOLERANCE, is_distribution

# The sizes at which one way of doing a step overtakes another.
FEW_ARMS = 24
FEW_RUNS = 100
MANY_RUNS = 256
# Drawing for one run alone takes as long as for this many together.
RUNS_FOR_A_TIE = 100


def draw_one(strategy: np.ndarray, uniform: float) -> int | None:
    """The first arm at which the running sum of the probabilities passes ``uniform``."""
    if len(strategy) <= FEW_ARMS:  # For so few numbers, plain Python is twice as quick as NumPy.
        chances = strategy.tolist()
        sums: Sequence = [*accumulate(chances)]
        total = sums[-1]
        is_sound = abs(total - 1.0) <= TOLERANCE and min(chances) >= -TOLERANCE
    else:
        sums = np.add.accumulate(strategy).data
        total = sums[-1]
        is_sound = is_distribution(strategy, total)
    # Scaling by the total keeps rounding from picking an arm of probability 0.
    return bisect(sums, uniform * total) if is_sound else None


class BatchDraws:
    """Draws what `draw_one` would from each column."""

    def __init__(self, n_arms: int, runs: int) -> None:
        self._add_up = _running_sums(n_arms, runs)
        self._ones, self._arm_numbers = np.ones(n_arms), np.arange(n_arms, dtype=float)
        self._one_for_each_run = np.ones(runs).tobytes()  # Bytes are quicker to compare.
        self._run_numbers = np.arange(runs)
        self._runs = np.array(runs)  # NumPy would convert an int in every round.
        self._counter = np.min_scalar_type(n_arms)
        # Once it has freed a large block, glibc stops handing small ones back to the system,
        # which can double the time of every round.
        np.empty(2**21)

    def draw(self, strategy: np.ndarray, uniform: np.ndarray) -> Pulled | None:
        # One entry is enough to tell most learners that randomise from those that do not.
        arms = None if strategy.item(0) % 1 else self._mostly_certain(strategy, uniform)
        if arms is None:
            cumulative = self._add_up(strategy)
            total = cumulative[-1]
            if not is_distribution(strategy, total):
                return None
            passed = cumulative <= uniform * total
            arms = passed.argmin(0) if len(uniform) <= FEW_RUNS else self._count(passed)
        arms = arms.astype(np.intp)
        pair = Pulled((arms, self._run_numbers))
        pair.cells = arms * self._runs + self._run_numbers
        return pair

    def _mostly_certain(self, strategy: np.ndarray, uniform: np.ndarray) -> np.ndarray | None:
        """A short cut for a learner such as UCB, which is sure of its arm unless there is a tie."""
        possible = strategy != 0.0
        spare = np.count_nonzero(possible) - len(uniform)
        if spare * RUNS_FOR_A_TIE > len(uniform):
            return None
        if self._ones.dot(strategy).tobytes() != self._one_for_each_run:
            return None
        arms = self._arm_numbers.dot(strategy)  # Right for each run with one possible arm.
        for run in (self._count(possible) > 1).nonzero()[0].tolist() if spare else ():
            if (arm := draw_one(strategy[:, run], uniform.item(run))) is None:
                return None
            arms[run] = arm
        return arms

    def _count(self, marks: np.ndarray) -> np.ndarray:
        return np.add.reduce(marks.view(np.uint8), 0, self._counter)


def _running_sums(n_arms: int, runs: int) -> Callable[[np.ndarray], np.ndarray]:
    """``cumsum(axis=0)``, which NumPy does slowly. An answer may be written over the last."""
    out = np.empty((n_arms, runs))
    if runs >= MANY_RUNS:
        return partial(_row_by_row, out, [*pairwise(out)])
    if n_arms <= FEW_ARMS:
        return np.tri(n_arms).dot
    return partial(np.add.accumulate, out=out)


def _row_by_row(out: np.ndarray, neighbours: list, array: np.ndarray) -> np.ndarray:
    out[...] = array
    for above, row in neighbours:
        row += above
    return out
