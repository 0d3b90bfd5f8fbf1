"""Multiplicative weights, for learners that see every arm's reward.

Weights are kept as logarithms. A weight itself would overflow, or fall to 0
and never recover.
"""

import numpy as np
from numpy.typing import ArrayLike

from banditbook import validation
from banditbook.learner import Learner
from banditbook.learners.strategies import softmax


class RWM(Learner):
    """Randomised weighted majority: play p ∝ w, then set w ← w (1 + εr).

    r is an arm's reward, moved from ``reward_range`` to [0, 1].

    Source: Littlestone and Warmuth (1994), in the form that Haghtalab uses.
    """

    def __init__(
        self,
        n_arms: int,
        epsilon: float,
        reward_range: tuple[float, float] = (0, 1),
        *,
        runs: int | None = None,
    ) -> None:
        super().__init__(n_arms, runs=runs)
        self.epsilon = validation.non_negative("epsilon", epsilon)
        ends = validation.interval("reward_range", reward_range)
        self.low, self.high = ends
        self.log_weights = np.zeros(self.shape)

    def strategy(self) -> np.ndarray:
        return softmax(self.log_weights)

    def update(self, rewards: ArrayLike) -> None:
        step = self.epsilon / (self.high - self.low)
        factors = 1 + step * np.subtract(rewards, self.low)
        self.log_weights += np.log(factors)


class Hedge(Learner):
    """Play p ∝ w, then set w ← w exp(ηr) for each arm's reward r.

    ``start`` is the first round's strategy, by default uniform.

    Source: Freund and Schapire (1997).
    """

    def __init__(
        self,
        n_arms: int,
        eta: float,
        start: ArrayLike | None = None,
        *,
        runs: int | None = None,
    ) -> None:
        super().__init__(n_arms, runs=runs)
        self.eta = validation.non_negative("eta", eta)
        self.log_weights = np.zeros(self.shape)
        if start is not None:
            self.log_weights.T[...] = _logarithms(start, n_arms)

    def strategy(self) -> np.ndarray:
        return softmax(self.log_weights)

    def update(self, rewards: ArrayLike) -> None:
        self.log_weights += np.multiply(self.eta, rewards)


class OptimisticHedge(Hedge):
    """Hedge that expects the last rewards to come again.

    It plays p ∝ exp(η (total + last)).

    Source: Rakhlin and Sridharan (2013); Syrgkanis, Agarwal, Luo and
    Schapire (2015).
    """

    # Before round 1, any guess that is the same for all arms has the same
    # effect.
    last_step: float | np.ndarray = 0.0

    def strategy(self) -> np.ndarray:
        return softmax(self.log_weights + self.last_step)

    def update(self, rewards: ArrayLike) -> None:
        self.last_step = np.multiply(self.eta, rewards)
        self.log_weights += self.last_step


def _logarithms(start: ArrayLike, n_arms: int) -> np.ndarray:
    weights = validation.distribution("start", start, (n_arms,))
    validation.require("start", weights, weights > 0, "must be more than 0")
    return np.log(weights)
