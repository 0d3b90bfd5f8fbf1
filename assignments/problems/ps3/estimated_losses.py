"""The problem `estimated_losses`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Call,
    Example,
    Misconception,
    Problem,
)
from autograder.problems.worlds import distribution, fraction
from banditbook import solvers
from banditbook.checks.cases import FUNCTION

from ..exp3_family import ESTIMATOR


def _likely_arms(rng: Random) -> Iterator[Call]:
    for n_arms in (2, 2, 2, 3, 3, 4, 5, 8):
        strategy = np.array(distribution(rng, n_arms, 10 if n_arms < 5 else 20))
        for arm in (0, rng.randrange(n_arms), n_arms - 1):
            yield Call(strategy=strategy, arm=arm, reward=fraction(rng, rng.choice([10, 100])))
    for reward in (0.0, 1.0):
        yield Call(strategy=np.array(distribution(rng, 2)), arm=rng.randrange(2), reward=reward)


def _extreme_probabilities(rng: Random) -> Iterator[Call]:
    for tiny in (1e-3, 1e-6, 1e-14):
        arm = rng.randrange(2)
        yield Call(strategy=np.roll([tiny, 1 - tiny], arm), arm=arm, reward=rng.randint(0, 9) / 10)
    for start in ([1.0], [1.0, 0.0], [*distribution(rng, 2), 0.0]):
        arm = rng.randrange(len(start))
        yield Call(strategy=np.roll(start, arm), arm=arm, reward=rng.randint(1, 9) / 10)


def _estimating(value: Callable[[np.ndarray, int, float], float]) -> Callable[..., np.ndarray]:
    """An estimator that gives the played arm ``value(strategy, arm, reward)``."""
    return lambda p, arm, reward: np.eye(len(p))[arm] * value(p, arm, reward)


estimated_losses = Problem(
    "estimated_losses",
    FUNCTION,
    solvers.estimated_losses,
    [
        Aspect("main rule", 60, _likely_arms),
        Aspect("tiny and zero probabilities", 40, _extreme_probabilities),
    ],
    [
        Misconception(
            "no-importance-weight",
            "does not divide by the arm's probability.",
            ESTIMATOR,
            _estimating(lambda p, arm, reward: 1 - reward),
            central=True,
        ),
        Misconception(
            "estimates-rewards",
            "estimates the reward. The loss is 1 − reward.",
            ESTIMATOR,
            _estimating(lambda p, arm, reward: reward / p[arm]),
        ),
        Misconception(
            "subtracts-after-dividing",
            "has 1 − reward/p. Find the loss first, and then divide it.",
            ESTIMATOR,
            _estimating(lambda p, arm, reward: 1 - reward / p[arm]),
        ),
        Misconception(
            "multiplies-by-the-probability",
            "multiplies by the arm's probability. A rare arm must count for more, not less.",
            ESTIMATOR,
            _estimating(lambda p, arm, reward: (1 - reward) * p[arm]),
            keeps=MISSES_A_PART,
            central=True,
        ),
        Misconception(
            "zero-over-zero",
            "fails when another arm has the probability 0. Dividing for every arm does that: "
            "divide for the played arm only.",
            ESTIMATOR,
            lambda p, arm, reward: np.eye(len(p))[arm] * (1 - reward) / p,
        ),
    ],
    example=Example([[0.25, 0.75], 0, 0.2]),
)
