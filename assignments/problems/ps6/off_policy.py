"""The problem `off_policy`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Call,
    Example,
    Misconception,
    Problem,
)
from autograder.problems.worlds import distribution
from banditbook import solvers
from banditbook.checks.cases import FUNCTION

ESTIMATOR = "contexts#off-policy"
SIZES = ((1, 2, 2), (2, 2, 2), (2, 2, 3), (2, 3, 4), (3, 2, 5), (3, 3, 8), (4, 3, 20))


def _logged(rng: Random, policy: ArrayLike, rounds: int, least: float | None = None) -> Call:
    """The first round always counts: it pays, and the policy might have played its arm."""
    table = np.array(policy, dtype=float)
    n_contexts, n_arms = table.shape
    contexts, arms = (rng.choices(range(size), k=rounds) for size in (n_contexts, n_arms))
    arms[0] = int(table[contexts[0]].argmax())
    rewards = [rng.randint(1, 10) / 10, *rng.choices([0, 0.3, 0.5, 1, 1], k=rounds - 1)]
    propensities = rng.choices([0.1, 0.2, 0.25, 0.4, 0.5, 0.8], k=rounds)
    propensities[0] = least or propensities[0]
    return Call(
        policy=table,
        contexts=np.array(contexts),
        arms=np.array(arms),
        rewards=np.array(rewards),
        propensities=np.array(propensities),
    )


def _certain(rng: Random) -> Iterator[Call]:
    for n_contexts, n_arms, rounds in SIZES:
        yield _logged(rng, np.eye(n_arms)[rng.choices(range(n_arms), k=n_contexts)], rounds)


def _randomised(rng: Random) -> Iterator[Call]:
    for n_contexts, n_arms, rounds in SIZES:
        yield _logged(rng, [distribution(rng, n_arms) for _ in range(n_contexts)], rounds)


def _rare_arms(rng: Random) -> Iterator[Call]:
    for least in (1e-2, 1e-4, 1e-9):
        yield _logged(rng, [distribution(rng, 2)], rng.randint(1, 3), least)


def _estimating(value: Callable[[np.ndarray, np.ndarray, np.ndarray], float]) -> Callable:
    """An estimator that gives ``value(the policy's chances, rewards, propensities)``."""
    return lambda policy, contexts, arms, r, p: value(policy[contexts, arms], r, p)


off_policy = Problem(
    "importance_weighted_value",
    FUNCTION,
    solvers.importance_weighted_value,
    [
        Aspect("policies that name one arm", 35, _certain),
        Aspect("randomised policies", 45, _randomised),
        Aspect("rare arms", 20, _rare_arms),
    ],
    [
        Misconception(
            "no-importance-weight",
            "does not divide by the propensity, so arms that the old policy liked count for more.",
            ESTIMATOR,
            _estimating(lambda chances, r, p: np.mean(chances * r)),
            central=True,
        ),
        Misconception(
            "ignores-the-policy",
            "divides by the propensity, but never asks whether the new policy would play that arm.",
            ESTIMATOR,
            _estimating(lambda chances, r, p: np.mean(r / p)),
            central=True,
        ),
        Misconception(
            "self-normalised",
            "divides by the sum of the weights. That estimator is biased: divide by the number "
            "of rounds.",
            ESTIMATOR,
            _estimating(lambda chances, r, p: np.average(r, weights=chances / p)),
        ),
        Misconception(
            "matching-rounds-only",
            "averages over only the rounds whose arm the new policy might play. The others count "
            "too, as zeros.",
            ESTIMATOR,
            _estimating(lambda chances, r, p: np.mean((chances * r / p)[chances > 0])),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "likeliest-arm-only",
            "takes the new policy to play its likeliest arm for certain. Each round counts in "
            "proportion to the probability that the policy gives to the logged arm.",
            ESTIMATOR,
            lambda policy, x, arms, r, p: np.mean((policy[x].argmax(axis=1) == arms) * r / p),
            keeps=MISSES_A_PART,
        ),
    ],
    example=Example([[[1, 0], [0.5, 0.5]], [0, 0, 1], [0, 1, 1], [0.6, 1, 1], [0.8, 0.2, 0.4]]),
)
