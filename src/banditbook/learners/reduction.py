"""From full information to bandit feedback."""

import numpy as np

from banditbook import validation
from banditbook.learner import AnyLearner, Arm, Learner, Reward, runs_of
from banditbook.learners.experts import Hedge
from banditbook.learners.strategies import mixed_with_uniform


class BanditReduction(Learner):
    """A bandit learner made from any full-information ``learner``.

    Play q = (1 − γ) p + γ/K, where p is the inner strategy. Estimate the
    played arm's reward as r/q and the others' as 0. The estimates lie in
    [0, K/γ], so the inner learner gets them times γ/K.

    Source: Haghtalab. Around ``RWM`` this is her Algorithm 3.
    """

    def __init__(
        self, n_arms: int, gamma: float, learner: AnyLearner
    ) -> None:
        super().__init__(n_arms, runs=runs_of(learner))
        self.gamma = validation.probability("gamma", gamma)
        self.learner = learner

    def strategy(self) -> np.ndarray:
        p = np.asarray(self.learner.strategy())
        self.q = mixed_with_uniform(p, self.gamma)
        return self.q

    def update(self, arm: Arm, reward: Reward) -> None:
        estimates = np.zeros(self.shape)
        estimates[arm] = self.gamma / self.n_arms * reward / self.q[arm]
        self.learner.update(estimates)


class MixedRewardExp3(BanditReduction):
    """Exp3 with mixing, on rewards: play q = (1 − γ) w/Σw + γ/K.

    For the arm played, set w ← w exp((γ/K) r/q) on its reward r. That is
    the reduction around Hedge with η = 1.

    Source: Haghtalab's Algorithm 2, the Exp3 of Auer, Cesa-Bianchi, Freund
    and Schapire (2002).
    """

    def __init__(
        self, n_arms: int, gamma: float, *, runs: int | None = None
    ) -> None:
        super().__init__(n_arms, gamma, Hedge(n_arms, eta=1, runs=runs))
