"""What a simulation keeps: totals at checkpoints, so memory does not grow with the horizon."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from banditbook import validation

#: How many evenly spaced rounds to record, or the rounds themselves, or None for the default.
Checkpoints = int | Sequence[int] | np.ndarray | None

NUMBERS_PER_RECORD = 1_000_000
PULLS_PER_BLOCK = 16_000
LONG_ROW = 100


def checkpoint_rounds(checkpoints: Checkpoints, horizon: int, shape: tuple[int, ...]) -> np.ndarray:
    """The rounds to record, in order. The last is always the horizon."""
    horizon = validation.count("horizon", horizon)
    if checkpoints is None:
        checkpoints = int(np.clip(NUMBERS_PER_RECORD // np.prod(shape), 10, 1000))
    if isinstance(checkpoints, int | np.integer):
        number = min(validation.count("checkpoints", int(checkpoints)), horizon)
        # On Windows, NumPy 1's default integers are too small for this product.
        return np.arange(1, number + 1, dtype=np.int64) * horizon // number
    rounds = validation.finite_array("checkpoints", checkpoints, 1)
    validation.within("checkpoints", rounds, 1, horizon)
    return np.union1d(rounds.round().astype(int), [horizon])


class Tally:
    """How often each arm was pulled, and what it paid, up to each checkpoint.

    Rounds wait in a list and are counted a block at a time, which is far cheaper than
    touching the arrays in every round.
    """

    def __init__(self, rounds: np.ndarray, shape: tuple[int, ...]) -> None:
        self._rounds = rounds
        self._pulls = np.zeros((len(rounds), *shape))
        self._paid = np.zeros((len(rounds), *shape))
        self._runs = shape[1] if len(shape) == 2 else 1
        self._block = max(1, PULLS_PER_BLOCK // self._runs)
        self._counted = 0
        self._arms: list[Any] = []
        self._rewards: list[Any] = []

    def add(self, arm: Any, reward: Any) -> None:
        self._arms.append(arm)
        self._rewards.append(reward)
        if len(self._arms) == self._block:
            self._count()

    def totals(self) -> tuple[np.ndarray, np.ndarray]:
        """Pulls and payments so far, by checkpoint and arm. Call it once, after the last round."""
        self._count()
        for record in self._pulls, self._paid:
            if record[0].size < LONG_ROW:
                record.cumsum(axis=0, out=record)
            else:  # NumPy is slow to sum down long rows.
                for before, row in pairwise(record):
                    row += before
        return self._pulls, self._paid

    def _count(self) -> None:
        waiting = len(self._arms)
        checkpoint = self._rounds.searchsorted(self._counted + 1 + np.arange(waiting))
        # Flat positions in the records, indexed by [checkpoint, arm, run].
        arms = self._arms if self._pulls.ndim == 2 else [arm.cells for arm in self._arms]
        cells = np.array(arms, dtype=np.intp).reshape(waiting, self._runs)
        cells += checkpoint[:, None] * self._pulls[0].size
        np.add.at(self._pulls.ravel(), cells.ravel(), 1.0)
        np.add.at(self._paid.ravel(), cells.ravel(), np.array(self._rewards, float).ravel())
        self._counted += waiting
        self._arms, self._rewards = [], []
