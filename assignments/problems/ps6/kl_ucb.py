"""The problem `kl_ucb`: its cases, what it accepts, and its misconceptions.

Each index costs the student a bisection, so the histories are few and short.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Example,
    History,
    Misconception,
    Problem,
    World,
    variant,
)
from autograder.problems.examples import play
from autograder.problems.index_learners import best_index
from autograder.problems.worlds import coins, fixed, fractions
from banditbook.checks.cases import BANDIT
from banditbook.learners import KLUCB
from banditbook.learners.kl_ucb import kl_threshold, kl_upper

from ..index_family import after_start_up
from .common import REWARDS, closest_call

INDEX = "thompson#kl-ucb"


def _close_calls(rng: Random) -> World:
    """The rewards are low, since indices near 1 are all tied."""

    def world(t: int, learner: KLUCB, arm: int) -> float:
        if t < learner.n_arms:
            return rng.randint(1, 4) / 10
        pulls = learner.pulls + learner.only(arm)
        means = (learner.totals + np.outer(REWARDS, learner.only(arm))) / pulls
        return closest_call(rng, kl_upper(means, kl_threshold(t + 1) / pulls))

    return world


def _start_up(rng: Random) -> Iterator[History]:
    for n_arms in (2, 3, rng.randint(4, 9)):
        for world in (fixed([0.0] * n_arms), fractions(rng)):
            yield History({"n_arms": n_arms}, n_arms, world)


def _main_rule(rng: Random) -> Iterator[History]:
    for n_arms, rounds in [(2, 5)] * 6 + [(2, 15)] * 6 + [(3, 15), (4, 12), (2, 50)]:
        yield after_start_up(n_arms, rounds, _close_calls(rng))


def _edges(rng: Random) -> Iterator[History]:
    yield after_start_up(1, 3, fractions(rng))
    # A mean of 0.99 after one pull has an index that no float can tell from 1.
    for rewards in ([0.0, 0.0], [0.0, rng.randint(1, 3) / 10], [0.0, 1.0, 0.5], [0.99, 0.2]):
        yield after_start_up(len(rewards), 8, fixed(rng.sample(rewards, len(rewards))))
    for n_arms in (2, 2, 3):
        yield after_start_up(n_arms, 12, coins(rng, n_arms))


def _indexed(index: Callable[[np.ndarray, np.ndarray, float], np.ndarray]) -> type:
    """A KLUCB whose indices are ``index(means, pulls, threshold)``."""
    return variant(KLUCB, index=lambda self: index(self.means(), self.pulls, kl_threshold(self.t)))


def _example(reference: Any, first: float, second: float, third: float) -> list[Any]:
    learner = reference(2)
    *_, last = play(learner, (0, first), (1, second), (1, third))
    return [kl_threshold(learner.t), learner.index(), last]


kl_ucb = Problem(
    "KLUCB",
    BANDIT,
    KLUCB,
    [
        Aspect("start-up", 10, _start_up),
        Aspect("main rule", 60, _main_rule),
        Aspect("means near 0 and 1", 30, _edges),
    ],
    [
        Misconception(
            "hoeffding-bonus",
            "adds the bonus √(ln f(t) / 2n), which only bounds the index. Solve for q instead.",
            INDEX,
            _indexed(lambda means, n, level: means + np.sqrt(level / (2 * n))),
            central=True,
        ),
        Misconception(
            "greedy",
            "plays the highest mean, as Greedy does, so its search finds the wrong q. Check each "
            "part of the test n kl(mean, q) ≤ ln f(t): the n, both terms of kl, the order of its "
            "arguments, and the logarithm. Then check which half of the interval you keep, and "
            "that the search runs long enough.",
            INDEX,
            _indexed(lambda means, n, level: means),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "plain-logarithm",
            "has the threshold ln t. Here it is ln(1 + t (ln t)²).",
            INDEX,
            partial(KLUCB, threshold=math.log),
        ),
        Misconception(
            "round-one-too-low",
            "uses f(t − 1). The t to use is the round being played, which is one more than the "
            "number of pulls so far.",
            INDEX,
            partial(KLUCB, threshold=lambda t: kl_threshold(t - 1)),
        ),
        Misconception(
            "round-one-too-high",
            "uses f(t + 1). Its count of rounds is one ahead.",
            INDEX,
            partial(KLUCB, threshold=lambda t: kl_threshold(t + 1)),
        ),
        # In the first rounds it acts like the one above, and could be taken for it.
        Misconception(
            "square-inside",
            "has ln(t²) in f(t). It is the logarithm that is squared.",
            INDEX,
            partial(KLUCB, threshold=lambda t: math.log(1 + t * math.log(t**2))),
        ),
    ],
    accept=partial(best_index, label="indices"),
    example=Example([0, 0.3, 0.1], _example),
)
