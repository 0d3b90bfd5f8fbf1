"""Cases and misconceptions common to Greedy, EpsilonGreedy and UCB.

Each pulls every arm once, and then favours the arm with the highest index.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Accept,
    Aspect,
    History,
    Misconception,
    World,
    variant,
)
from autograder.problems.index_learners import close_calls
from autograder.problems.worlds import coins, fixed, fractions, nearly_whole
from banditbook.checks.expected import AtLeast, Expected
from banditbook.learners import Greedy

MEANS = "bandits#greedy"
Parameters = Callable[[Random], dict[str, Any]]


def after_start_up(n_arms: int, rounds: int, world: World, **parameters: Any) -> History:
    return History({"n_arms": n_arms, **parameters}, n_arms + rounds, world, n_arms + 1)


def aspects(parameters: Parameters, extremes: tuple[dict[str, Any], ...] = ()) -> list[Aspect]:
    """``parameters`` draws the arguments after n_arms. ``extremes`` are their edge cases."""

    def start_up(rng: Random) -> Iterator[History]:
        for n_arms in (2, 3, rng.randint(4, 7), rng.randint(8, 15)):
            for world in (fixed([0.0] * n_arms), fixed([1.0] * n_arms), fractions(rng)):
                yield History({"n_arms": n_arms, **parameters(rng)}, n_arms, world)

    def main_rule(rng: Random) -> Iterator[History]:
        for _ in range(8):
            # Short histories, so that a fault can be shown in a few rounds.
            lopsided = [rng.choice([0.8, 0.9, 1.0]), rng.choice([0.0, 0.1])]
            rng.shuffle(lopsided)
            yield after_start_up(2, 4, _opening(lopsided, close_calls(rng)), **parameters(rng))
            yield after_start_up(2, 4, fractions(rng), **parameters(rng))
            yield after_start_up(3, 4, nearly_whole(rng), **parameters(rng))
        for n_arms in (2, 3, 4, 5):
            for world in (coins(rng, n_arms), fractions(rng), close_calls(rng)):
                yield after_start_up(n_arms, 30, world, **parameters(rng))
        # Each round of the longest history is a message to the sandbox, so none is much longer.
        yield after_start_up(2, 80, close_calls(rng), **parameters(rng))
        yield after_start_up(2, 80, _fading(rng), **parameters(rng))

    def edge_cases(rng: Random) -> Iterator[History]:
        yield after_start_up(1, 3, fractions(rng), **parameters(rng))
        yield after_start_up(rng.randint(11, 16), 12, fractions(rng, 100), **parameters(rng))
        for n_arms in (2, 3, 4):
            tied = [1.0] * n_arms + [0.0]
            rng.shuffle(tied)
            tiny = [each / 1000 for each in rng.sample(range(5), n_arms)]
            for rewards in ([0.0] * n_arms, tied, tiny):
                yield after_start_up(len(rewards), 5, fixed(rewards), **parameters(rng))
            for extreme in extremes:
                yield after_start_up(n_arms, 6, fractions(rng), **extreme)

    return [
        Aspect("start-up", 15, start_up),
        Aspect("main rule", 60, main_rule),
        Aspect("edge cases", 25, edge_cases),
    ]


def _opening(first_rewards: list[float], then: World) -> World:
    return lambda t, learner, arm: (
        first_rewards[arm] if t <= len(first_rewards) else then(t, learner, arm)
    )


def _fading(rng: Random) -> World:
    """One arm is good for a long time and then worthless. Its old rewards must still count."""
    leader, good_rounds = rng.randrange(2), rng.randint(36, 42)
    return lambda t, learner, arm: float(t <= good_rounds) if arm == leader else 0.5


def misconceptions(base: type[Greedy], accept: Accept) -> list[Misconception]:
    def whole_totals(self: Any, arm: int, reward: float) -> None:
        base.update(self, arm, reward)
        self.totals = np.floor(self.totals)

    def last_reward(self: Any, arm: int, reward: float) -> None:
        base.update(self, arm, reward)
        self.totals[arm] = reward

    def half_and_half(self: Any, arm: int, reward: float) -> None:
        old = self.totals[arm] / self.pulls[arm] if self.pulls[arm] else reward
        base.update(self, arm, reward)
        self.totals[arm] = self.pulls[arm] * (old + reward) / 2

    def any_new_arm(self: Any) -> np.ndarray:
        new = self.pulls == 0
        return new / new.sum() if new.any() else base.strategy(self)

    def from_arm_one(self: Any) -> np.ndarray:
        return self.only(self.t % self.n_arms) if self.t <= self.n_arms else base.strategy(self)

    def no_start_up(self: Any) -> np.ndarray:
        return self.only(self.n_arms - 1) if self.t <= self.n_arms else base.strategy(self)

    def any_start(learner: Any) -> Expected | None:
        is_starting = learner.t <= learner.n_arms
        return AtLeast([0] * learner.n_arms) if is_starting else accept(learner)

    return [
        Misconception(
            "no-start-up",
            "goes wrong in its start-up, and is right afterwards. In rounds 1 to K it must play "
            "arms 0 to K − 1 in turn, each for certain.",
            MEANS,
            variant(base, strategy=no_start_up),
            accept=any_start,
            keeps=MISSES_A_PART,
            broad=True,
        ),
        Misconception(
            "totals-for-means",
            "goes by each arm's total reward, where it needs the mean. Each total must be divided "
            "by that arm's own number of pulls.",
            MEANS,
            variant(base, means=lambda self: self.totals),
        ),
        Misconception(
            "one-pull-too-many",
            "has means that are too low, as if each arm had had one more pull, with no reward.",
            MEANS,
            variant(base, means=lambda self: self.totals / (self.pulls + 1)),
        ),
        Misconception(
            "integer-totals",
            "loses the fractions of its rewards, as if each were 0 or 1. An integer array does "
            "that, and so does counting only the rewards that equal 1.",
            MEANS,
            variant(base, update=whole_totals),
        ),
        Misconception(
            "last-reward-only",
            "remembers only each arm's latest reward, not the mean of them all.",
            MEANS,
            variant(base, update=last_reward, means=lambda self: self.totals),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "recent-rewards-count-more",
            "averages the old mean with the new reward. Every pull must count equally.",
            MEANS,
            variant(base, update=half_and_half),
        ),
        Misconception(
            "start-up-in-any-order",
            "starts by picking at random among the new arms. It should take them in order.",
            MEANS,
            variant(base, strategy=any_new_arm),
        ),
        Misconception(
            "start-up-from-arm-one",
            "plays arm t in round t. Rounds count from 1 but arms from 0, so it is one ahead.",
            MEANS,
            variant(base, strategy=from_arm_one),
        ),
    ]
