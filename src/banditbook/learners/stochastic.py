"""Learners for arms with fixed distributions. Ties are split equally."""

import math
from collections.abc import Callable

import numpy as np

from banditbook import validation
from banditbook.learner import Arm, Learner, Reward
from banditbook.learners.roots import sqrt_ratio
from banditbook.learners.strategies import (
    mixed_with_uniform,
    split_over_best,
)


class Greedy(Learner):
    """Pull each arm once, and then the one with the highest mean.

    Source: Luo.
    """

    def __init__(self, n_arms: int, *, runs: int | None = None) -> None:
        super().__init__(n_arms, runs=runs)
        self.t = 1
        self.pulls = self.zeros()
        self.totals = self.zeros()

    def means(self) -> np.ndarray:
        return self.totals / self.pulls

    def index(self) -> np.ndarray:
        """The score to maximise."""
        return self.means()

    def strategy(self) -> np.ndarray:
        if self.t <= self.n_arms:
            return self.only(self.t - 1)
        return split_over_best(self.index())

    def update(self, arm: Arm, reward: Reward) -> None:
        self.pulls[arm] += 1
        self.totals[arm] += reward
        self.t += 1


class ExploreThenExploit(Learner):
    """Pull the arms in turn, then keep to the one that paid most.

    Source: Luo, whose T₀ is ``n_arms * pulls_per_arm``.
    """

    def __init__(
        self, n_arms: int, pulls_per_arm: int, *, runs: int | None = None
    ) -> None:
        super().__init__(n_arms, runs=runs)
        m = validation.count("pulls_per_arm", pulls_per_arm)
        self.exploring_rounds = m * self.n_arms
        self.t = 1
        self.totals = self.zeros()
        self.chosen: Arm | None = None

    def strategy(self) -> np.ndarray:
        if self.t <= self.exploring_rounds:  # 1. Explore.
            return self.only((self.t - 1) % self.n_arms)
        if self.chosen is None:  # 2. Choose. Totals rank as means do.
            return split_over_best(self.totals)
        return self.only(self.chosen)  # 3. Exploit.

    def update(self, arm: Arm, reward: Reward) -> None:
        if self.t <= self.exploring_rounds:
            self.totals[arm] += reward
        elif self.chosen is None:
            self.chosen = arm  # This draw has broken any tie.
        self.t += 1


class EpsilonGreedy(Greedy):
    """Greedy, but pull a uniformly random arm with probability ε.

    ``epsilon`` is a number, or a function of the round such as
    ``bounds.decaying_epsilon``.

    Source: Luo; the decaying schedule is from Auer, Cesa-Bianchi and
    Fischer (2002).
    """

    def __init__(
        self,
        n_arms: int,
        epsilon: float | Callable[[int], float],
        *,
        runs: int | None = None,
    ) -> None:
        super().__init__(n_arms, runs=runs)
        if not callable(epsilon):
            epsilon = validation.probability("epsilon", epsilon)
        self.epsilon = epsilon

    def strategy(self) -> np.ndarray:
        greedy = super().strategy()
        if self.t <= self.n_arms:
            return greedy
        epsilon = self.epsilon
        if callable(epsilon):
            epsilon = validation.probability("epsilon", epsilon(self.t))
        return mixed_with_uniform(greedy, epsilon)


class UCB(Greedy):
    """Greedy on mean + 2√(ln t / n), in round t after n pulls of an arm.

    Source: Luo. UCB1 of Auer, Cesa-Bianchi and Fischer (2002) has
    ``width=math.sqrt(2)``.
    """

    def __init__(
        self, n_arms: int, width: float = 2, *, runs: int | None = None
    ) -> None:
        super().__init__(n_arms, runs=runs)
        self.width = validation.non_negative("width", width)

    def bonus(self) -> np.ndarray:
        return sqrt_ratio(self.width**2 * math.log(self.t), self.pulls)

    def index(self) -> np.ndarray:
        return self.means() + self.bonus()


class LCB(UCB):
    """Pessimism, which fails: Greedy on mean − 2√(ln t / n).

    Source: Luo.
    """

    def index(self) -> np.ndarray:
        return self.means() - self.bonus()
