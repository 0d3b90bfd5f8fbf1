"""The problem `linucb`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    MISSES_THE_POINT,
    Aspect,
    Example,
    History,
    Misconception,
    Problem,
    variant,
)
from autograder.problems.worlds import fraction, fractions
from banditbook.checks.cases import BANDIT
from banditbook.checks.expected import Best
from banditbook.checks.probes import Contexts
from banditbook.learners import LinUCB

from .common import REWARDS, closest_call

ESTIMATE = "contexts#contexts-ridge"
INDEX = "contexts#linucb"


def _features(rng: Random, n_arms: int, n_features: int, rounds: int) -> np.ndarray:
    """Mostly positive, and so correlated: a diagonal V will not do."""
    while True:
        drawn = rng.choices(range(-3, 11), k=rounds * n_arms * n_features)
        tenths = np.reshape(drawn, (rounds, n_arms, n_features))
        # Two longest vectors would tie in round 1, and ties are for the edge cases alone.
        lengths = (tenths[0] ** 2).sum(axis=1)
        if (lengths == lengths.max()).sum() == 1:
            return tenths / 10


def _history(rng: Random, features: np.ndarray, **chosen: float) -> History:
    """Each reward makes the next round a close call, if any can."""
    rounds, n_arms, n_features = features.shape

    def world(t: int, learner: LinUCB, arm: int) -> float:
        if n_arms == 1:
            return fraction(rng)
        low, high = deepcopy(learner), deepcopy(learner)
        low.update(arm, 0)
        high.update(arm, 1)
        # The indices are linear in the reward.
        least, most = low.index(features[t]), high.index(features[t])
        return closest_call(rng, least + np.outer(REWARDS, most - least))

    settings = {"width": rng.choice([0.3, 0.5, 1.5]), "ridge": rng.choice([0.5, 1, 2]), **chosen}
    sizes = {"n_arms": n_arms, "n_features": n_features}
    return History({**sizes, **settings, "features": Contexts(features.tolist())}, rounds, world)


def _first_round(rng: Random) -> Iterator[History]:
    for n_arms, n_features in ((2, 2), (2, 2), (3, 2), (2, 3), (4, 2), (5, 3), (6, 3)):
        yield _history(rng, _features(rng, n_arms, n_features, rounds=1))


def _main_rule(rng: Random) -> Iterator[History]:
    for sizes in [(2, 2, 5)] * 4 + [(3, 2, 12), (4, 3, 12), (6, 2, 12)] * 3 + [(5, 4, 30)]:
        yield replace(_history(rng, _features(rng, *sizes)), judged_from=2)


def _edge_cases(rng: Random) -> Iterator[History]:
    yield _history(rng, _features(rng, 1, 2, 3))
    yield _history(rng, _features(rng, 3, 1, 8))
    yield _history(rng, _features(rng, 4, 2, 10), width=0)
    yield _history(rng, 10 * _features(rng, 4, 3, 10), ridge=0.01)
    twins = _features(rng, 4, 2, 10)
    twins[:, 0], twins[:, 1] = 0, twins[:, 2]
    yield replace(_history(rng, twins), world=fractions(rng))
    # After a reward for a positive feature, every index is negative, and the last is the highest.
    falling = np.sort(rng.sample(range(1, 10), 3))[::-1, None] / 10
    yield replace(_history(rng, np.array([falling, -falling]), width=0), world=lambda *_: 1.0)
    # All three arms tie, and whichever of them is played is then the best.
    apart = np.array([np.eye(3) * rng.randint(2, 9) / 10] * 2)
    for arm in range(3):
        yield replace(_history(rng, apart, width=0), world=lambda *_: 1.0, arms=[[arm]])


def _best_index(learner: Any) -> Best:
    return Best(learner.index(learner.features).round(7).tolist(), "indices (estimate + bonus)")


def _adding(term: Any) -> type:
    """A LinUCB that adds ``term(x, features)`` to V, where x is the played arm's row."""

    def update(self: Any, arm: int, reward: float) -> None:
        x = self.features[arm]
        self.totals += reward * x
        self.inverse = np.linalg.inv(np.linalg.inv(self.inverse) + term(x, self.features))

    return variant(LinUCB, update=update)


class _OneModelForEachArm(LinUCB):
    def __init__(self, n_arms: int, *settings: Any) -> None:
        super().__init__(n_arms, *settings)
        self.models = [LinUCB(1, *settings) for _ in range(n_arms)]

    def index(self, x: np.ndarray) -> np.ndarray:
        return np.concatenate([each.index(x[[arm]]) for arm, each in enumerate(self.models)])

    def update(self, arm: Any, reward: Any) -> None:
        self.models[arm].strategy(self.features[[arm]])
        self.models[arm].update(0, reward)


def _example(reference: Any, width: float, ridge: float, x: np.ndarray, reward: float) -> list[Any]:
    learner = reference(2, 2, width, ridge)
    first = learner.index(x)
    learner.update(learner.strategy(x).argmax(), reward)
    return [first, learner.estimate(), learner.index(x), learner.strategy(x)]


linucb = Problem(
    "LinUCB",
    BANDIT,
    LinUCB,
    [
        Aspect("first round", 10, _first_round),
        Aspect("main rule", 65, _main_rule),
        Aspect("edge cases", 25, _edge_cases),
    ],
    [
        Misconception(
            "no-bonus",
            "goes by its estimate alone, as Greedy does. Its bonus is missing, or is the same "
            "for every arm.",
            INDEX,
            variant(LinUCB, bonus=lambda self, x: 0),
            keeps=MISSES_THE_POINT,
        ),
        Misconception(
            "one-model-for-each-arm",
            "keeps a V and a θ̂ for each arm. Here all the arms share one of each, so that a pull "
            "of one teaches about the others.",
            ESTIMATE,
            _OneModelForEachArm,
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "diagonal-only",
            "keeps only the diagonal of V, as if the features were unrelated.",
            ESTIMATE,
            _adding(lambda x, features: np.diag(x * x)),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "every-arm-counted",
            "adds every arm's features to V. Only the arm that was played has been measured.",
            ESTIMATE,
            _adding(lambda x, features: features.T @ features),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "inner-product",
            "adds the number x·x to every entry of V. For a flat array, x @ x.T is that number, "
            "and not the matrix xxᵀ.",
            ESTIMATE,
            _adding(lambda x, features: x @ x),
        ),
    ],
    accept=_best_index,
    example=Example([2, 1, [[1, 1], [1, 0]], 0.3], _example),
)
