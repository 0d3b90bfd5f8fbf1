"""Drawing arms and flipping coins: the simulators' inner loop, so written for speed."""

from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import Any

import numpy as np
from numpy import asarray
from numpy.typing import ArrayLike

from banditbook.learner import checked_strategy, shape_of
from banditbook.simulation.draws import BatchDraws, draw_one


def uniforms(rng: np.random.Generator, runs: int | None) -> Iterator[Any]:
    """For each round, one number from [0, 1) for each run."""
    # One call to the generator costs as much as hundreds of numbers do.
    blocks = (rng.random(256).tolist() if runs is None else rng.random((8, runs)) for _ in count())
    return chain.from_iterable(blocks)


class Sampler:
    """Checks a strategy and draws an arm from it, by inverting its distribution function."""

    def __init__(self, n_arms: int, runs: int | None, rng: np.random.Generator) -> None:
        self.shape = shape_of(n_arms, runs)
        self.uniforms = uniforms(rng, runs)
        self._draw: Callable = draw_one if runs is None else BatchDraws(n_arms, runs).draw

    def __call__(self, t: int, proposed: ArrayLike) -> tuple[np.ndarray, Any]:
        """The strategy as an array, and the arm drawn from it."""
        try:
            strategy = asarray(proposed, float)
        except (TypeError, ValueError):
            strategy = np.empty(0)
        if strategy.shape == self.shape:
            arm = self._draw(strategy, next(self.uniforms))
            if arm is not None:
                return strategy, arm
        # The quick checks only notice a fault. This one names it.
        checked_strategy(f"in round {t}, strategy()", proposed, self.shape)
        raise ValueError(f"in round {t}, strategy() is not a distribution: {proposed!r}")


def arm_numbers(arm: Any) -> Any:
    """An arm without the run numbers that a batch pairs it with."""
    return arm[0] if isinstance(arm, tuple) else arm


def coin_flips(uniform: Any, chance: Any) -> Any:
    """1.0 with the given chance, else 0.0."""
    if type(uniform) is float:
        return 1.0 if uniform < chance else 0.0
    return (uniform < chance).astype(float)
