"""The problem `algorithm_2`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Example,
    LongRun,
    Misconception,
    Problem,
    variant,
)
from autograder.problems.examples import play
from banditbook.checks.cases import BANDIT
from banditbook.checks.expected import Strategy
from banditbook.learners import Exp3, MixedLossExp3, MixedRewardExp3
from banditbook.learners.strategies import mixed_with_uniform, softmax

from ..exp3_family import (
    ESTIMATOR,
    NOT_DIVIDED,
    ROUNDS_FOLLOWED,
    SHIFT,
    STABLE,
    first_update,
    later_rounds,
    unshifted,
)

MIXING = "exp3#mixing"


def _growing_weights(rng: Random) -> Iterator[LongRun]:
    """Both weights outgrow a float, so that any cap would make them equal."""
    gamma, best = rng.randint(930, 990) / 1000, rng.randrange(2)
    yield LongRun(
        {"n_arms": 2, "gamma": gamma},
        [(1620, np.roll([1, 0], best)), (1650, np.roll([0.2, 1], best))],
        Strategy(mixed_with_uniform(np.eye(2)[best], gamma).tolist()),
        f"For 1,620 rounds, arm {best} pays 1 and the other arm pays 0. "
        f"Then, for 1,650 rounds, arm {best} pays 0.2 and the other arm pays 1.",
    )


def _algorithm_2_with(step: Callable[[Any, int, float], float], **methods: Any) -> type:
    """A learner that adds ``step(self, arm, reward)`` to the played arm's log-weight."""

    def update(self: Any, arm: int, reward: float) -> None:
        self.log_weights[arm] += step(self, arm, reward)

    # Algorithm 1 has the same rate and the same mixture, which it calls p.
    return variant(MixedLossExp3, update=update, **methods)


def _right_step(self: Any, arm: int, reward: float) -> float:
    return self.eta * reward / self.p[arm]


def _mixes_plain_weights(self: Any) -> np.ndarray:
    self.p = mixed_with_uniform(unshifted(self.log_weights), self.gamma)
    return self.p


def _caps_its_weights(self: Any) -> np.ndarray:
    self.p = mixed_with_uniform(softmax(np.minimum(self.log_weights, 700)), self.gamma)
    return self.p


def _adds_and_rescales(self: Any) -> np.ndarray:
    self.p = (softmax(self.log_weights) + self.gamma / self.n_arms) / (1 + self.gamma)
    return self.p


def _example(reference: Any, gamma: float, arm: int, reward: float) -> list[Any]:
    return play(reference(2, gamma), (arm, reward))[1:]


algorithm_2 = Problem(
    "Algorithm2",
    BANDIT,
    MixedRewardExp3,
    [
        Aspect("first update", 15, lambda rng: first_update(rng, "gamma")),
        Aspect("main rule", 70, lambda rng: later_rounds(rng, "gamma", extreme=1.0)),
        Aspect("stability", 15, _growing_weights),
    ],
    [
        Misconception(
            "no-importance-weight",
            NOT_DIVIDED,
            ESTIMATOR,
            _algorithm_2_with(lambda self, arm, reward: self.eta * reward),
            central=True,
        ),
        Misconception(
            "divides-by-p",
            "divides by the normalised weight p. The arm was drawn from the mixture q.",
            MIXING,
            _algorithm_2_with(lambda self, arm, r: self.eta * r / softmax(self.log_weights)[arm]),
        ),
        Misconception(
            "rate-is-gamma",
            "has the learning rate γ in its exponent. It should be γ/K.",
            MIXING,
            _algorithm_2_with(lambda self, arm, reward: self.gamma * reward / self.p[arm]),
        ),
        Misconception(
            "no-mixing",
            "plays its normalised weights, with no uniform share mixed in.",
            MIXING,
            _algorithm_2_with(_right_step, strategy=Exp3.strategy),
            central=True,
        ),
        Misconception(
            "algorithm-1",
            "works with losses. This version of Exp3 with mixing works with rewards.",
            MIXING,
            MixedLossExp3,
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "overflow",
            f"overflows. {SHIFT}",
            STABLE,
            _algorithm_2_with(_right_step, strategy=_mixes_plain_weights),
        ),
        Misconception(
            "capped-weights",
            "loses the difference between two large weights, as a cap on them does. Only their "
            "ratio matters, so shift their logarithms instead.",
            STABLE,
            _algorithm_2_with(_right_step, strategy=_caps_its_weights),
        ),
        Misconception(
            "adds-and-rescales",
            "adds γ/K to the normalised weights and then rescales the sum. In the mixture, the "
            "weights have the share 1 − γ.",
            MIXING,
            _algorithm_2_with(_right_step, strategy=_adds_and_rescales),
        ),
    ],
    rounds_followed=ROUNDS_FOLLOWED,
    example=Example([0.2, 0, 1], _example),
)
