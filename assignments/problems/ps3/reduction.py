"""The problem `reduction`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import Aspect, Example, History, Misconception, Problem, variant
from autograder.problems.examples import play
from autograder.problems.worlds import distribution, fractions
from banditbook.checks import Probe
from banditbook.checks.cases import BANDIT
from banditbook.learners import BanditReduction

from ..exp3_family import ESTIMATOR

REDUCTION = "reduction#the-reduction"


def _around_a_probe(
    rng: Random, script: list[list[float]], gamma: float, rounds: int, steps: int = 10
) -> History:
    arguments = {"n_arms": len(script[0]), "gamma": gamma, "learner": Probe(script)}
    return History(arguments, rounds, fractions(rng, steps))


def _mixing(rng: Random) -> Iterator[History]:
    for n_arms in (2, 2, 3, 4, rng.randint(5, 8)):
        yield _around_a_probe(rng, [distribution(rng, n_arms)], rng.randint(1, 9) / 10, rounds=1)


def _reporting(rng: Random) -> Iterator[History]:
    for n_arms, steps in ((2, 10), (2, 10), (2, 1), (3, 10), (3, 1), (4, 100), (7, 10)):
        script = [distribution(rng, n_arms) for _ in range(3)]
        yield _around_a_probe(rng, script, rng.choice([0.1, 0.2, 0.4, 0.6]), 12, steps)


def _reduction_edge_cases(rng: Random) -> Iterator[History]:
    yield _around_a_probe(rng, [[1.0]], rng.randint(1, 9) / 10, rounds=4)
    yield _around_a_probe(rng, [distribution(rng, 3)], 1.0, rounds=6)
    for gamma in (0.002, rng.randint(2, 8) / 10):
        # Mixing makes the learner play an arm to which the probe gives nothing.
        arguments = {"n_arms": 2, "gamma": gamma, "learner": Probe([[1.0, 0.0], [0.0, 1.0]])}
        arms = [[1], [0], [0], [1], [1], [0], [1], [0]]
        yield History(arguments, len(arms) + 1, fractions(rng), arms=arms)


def _telling(report: Callable[[Any, int, float], float]) -> type:
    """A BanditReduction that reports ``report(self, arm, reward)`` for the played arm."""

    def update(self: Any, arm: int, reward: float) -> None:
        self.learner.update(self.only(arm) * report(self, arm, reward))

    return variant(BanditReduction, update=update)


def _floor(self: Any) -> float:
    return self.gamma / self.n_arms


def _silent_on_zero(self: Any, arm: int, reward: float) -> None:
    if reward:
        BanditReduction.update(self, arm, reward)


def _asks_once(self: Any) -> np.ndarray:
    return self.q if hasattr(self, "q") else BanditReduction.strategy(self)


def _example(reference: Any, gamma: float, p: np.ndarray, arm: int, reward: float) -> list[Any]:
    inner = Probe([p.tolist()])
    played, _ = play(reference(2, gamma, inner), (arm, reward))
    ((_, reported),) = inner.calls("learner")
    return [played, reported]


reduction = Problem(
    "BanditReduction",
    BANDIT,
    BanditReduction,
    [
        Aspect("mixing", 15, _mixing),
        Aspect("reporting", 60, _reporting),
        Aspect("edge cases", 25, _reduction_edge_cases),
    ],
    [
        Misconception(
            "estimates-not-scaled",
            "passes on the estimates as they are. They can reach K/γ, so scale them by γ/K.",
            REDUCTION,
            _telling(lambda self, arm, reward: reward / self.q[arm]),
        ),
        Misconception(
            "scaled-by-gamma-only",
            "scales the estimates by γ. They can reach K/γ, so the factor is γ/K.",
            REDUCTION,
            _telling(lambda self, arm, reward: self.gamma * reward / self.q[arm]),
        ),
        Misconception(
            "no-importance-weight",
            "does not divide by the arm's probability.",
            ESTIMATOR,
            _telling(lambda self, arm, reward: _floor(self) * reward),
            central=True,
        ),
        Misconception(
            "divides-by-p",
            "divides by the inner learner's p. The arm was drawn from the mixture q.",
            REDUCTION,
            _telling(lambda self, arm, r: _floor(self) * r / self.learner.strategy()[arm]),
        ),
        Misconception(
            "reports-losses",
            "reports estimated losses. The inner learner expects rewards.",
            REDUCTION,
            _telling(lambda self, arm, reward: _floor(self) * (1 - reward) / self.q[arm]),
        ),
        Misconception(
            "silent-on-zero",
            "tells the inner learner nothing when the reward is 0. It must hear of every round.",
            REDUCTION,
            variant(BanditReduction, update=_silent_on_zero),
        ),
        Misconception(
            "asks-only-once",
            "plays its first mixture for ever. The inner learner's strategy changes, so ask for "
            "it in every round.",
            REDUCTION,
            variant(BanditReduction, strategy=_asks_once),
        ),
    ],
    example=Example([0.4, [1, 0], 0, 0.6], _example),
)
