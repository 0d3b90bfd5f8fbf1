"""A dealer hands out an environment's rewards, and keeps the accounts that regret needs."""

from functools import partial
from typing import Any

import numpy as np

from banditbook.environments import BernoulliBandit, Environment
from banditbook.learner import shape_of
from banditbook.simulation.result import Result
from banditbook.simulation.sampling import arm_numbers, coin_flips, uniforms


class Dealer:
    """Draws every arm's reward in every round. It serves any environment."""

    def __init__(
        self, environment: Environment, horizon: int, runs: int | None, rng: np.random.Generator
    ) -> None:
        if environment.length is not None and horizon > environment.length:
            raise ValueError(
                f"horizon is {horizon}, but the environment has {environment.length} rounds"
            )
        self.environment = environment
        self.rng = rng
        self.shape = shape_of(environment.n_arms, runs)
        self.last_arm = None
        self.expected = np.zeros(self.shape)
        self.realised = np.zeros(self.shape)
        self.expected_earnings: Any = 0.0
        self.best_totals: list[Any] = []
        self.pseudo_regrets: list[Any] = []

    def pay(self, t: int, strategy: np.ndarray, arm: Any) -> Any:
        """The reward of the arm that was pulled."""
        means, rewards = self._deal(t, strategy)
        self.expected_earnings += means[arm]
        self.last_arm = arm_numbers(arm)
        return rewards[arm]

    def reveal(self, t: int, strategy: np.ndarray) -> np.ndarray:
        """The rewards of all arms, for a learner that earns their average under its strategy."""
        means, rewards = self._deal(t, strategy)
        self.expected_earnings += np.add.reduce(strategy * means)
        return rewards

    def checkpoint(self) -> None:
        best_on_average = self.expected.reshape(len(self.expected), -1).sum(axis=1).argmax()
        self.pseudo_regrets.append(self.expected[best_on_average] - self.expected_earnings)
        self.best_totals.append(self.realised.max(axis=0))

    def result(
        self, rounds: np.ndarray, strategies: np.ndarray, pulls: np.ndarray, paid: np.ndarray
    ) -> Result:
        pseudo_regret, best_total = np.array(self.pseudo_regrets), np.array(self.best_totals)
        return Result(rounds, pulls, strategies, paid.sum(axis=1), pseudo_regret, best_total.copy)

    def _deal(self, t: int, strategy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        means = np.empty(self.shape)
        # Transposed, so that one mean for each arm spreads over all the runs.
        means.T[...] = self.environment.means_in_round(t, strategy, self.last_arm).T
        noisy = self.environment.noisy
        rewards = coin_flips(self.rng.random(self.shape), means) if noisy else means
        self.expected += means
        self.realised += rewards
        return means, rewards


class BernoulliDealer:
    """Flips only the pulled arm's coin, which saves a factor of ``n_arms`` in random numbers."""

    def __init__(self, bandit: BernoulliBandit, runs: int | None, rng: np.random.Generator) -> None:
        self.means = bandit.means
        self.listed_means = bandit.means.tolist()  # Quicker for one run.
        self.uniforms = uniforms(rng, runs)
        self.unseen_seed = rng.integers(2**63)

    def pay(self, t: int, strategy: np.ndarray, arm: Any) -> Any:
        chance = self.listed_means[arm] if type(arm) is int else self.means.take(arm[0])
        return coin_flips(next(self.uniforms), chance)

    def checkpoint(self) -> None:
        """Nothing to note: the pulls and payments tell the whole story."""

    def result(
        self, rounds: np.ndarray, strategies: np.ndarray, pulls: np.ndarray, paid: np.ndarray
    ) -> Result:
        gaps = self.means.max() - self.means
        pseudo_regret = np.einsum("a,ca...->c...", gaps, pulls)
        best_total = partial(_best_total, self.means, pulls, paid, self.unseen_seed)
        return Result(rounds, pulls, strategies, paid.sum(axis=1), pseudo_regret, best_total)


def _best_total(means: np.ndarray, pulls: np.ndarray, paid: np.ndarray, seed: Any) -> np.ndarray:
    """The best arm's total in hindsight.

    The coins that nobody saw had no effect on play, so flipping them afterwards, and only if
    asked, gives the same distribution as flipping them at the time.
    """
    unseen = np.diff(pulls.sum(axis=1, keepdims=True) - pulls, axis=0, prepend=0).astype(int)
    chances = means if pulls.ndim == 2 else means[:, None]
    unseen_paid = np.random.default_rng(seed).binomial(unseen, chances).cumsum(axis=0)
    return (paid + unseen_paid).max(axis=1)
