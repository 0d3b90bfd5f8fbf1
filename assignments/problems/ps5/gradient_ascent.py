"""The problem `gradient_ascent`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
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
from autograder.problems.examples import play
from autograder.problems.worlds import fraction, reward_vectors
from banditbook.checks.cases import FULL_INFORMATION
from banditbook.learners import GradientAscent, Hedge
from banditbook.learners.gradient_ascent import nearest_distribution

EXPERTS = "experts#experts-protocol"


def _history(rng: Random, n_arms: int, eta: float, rounds: int, steps: int = 10) -> History:
    return History({"n_arms": n_arms, "eta": eta}, rounds, reward_vectors(rng, n_arms, steps))


def _small_steps(rng: Random) -> Iterator[History]:
    """Too short for any probability to reach 0."""
    for n_arms, eta, rounds in ((2, 0.2, 4), (2, 0.1, 8), (3, 0.1, 4), (5, 0.01, 15)):
        for steps in (10, 100):
            yield _history(rng, n_arms, eta, rounds, steps)


def _at_the_edges(rng: Random) -> Iterator[History]:
    for n_arms in (2, 3, 3, 4, 5, 6, rng.randint(7, 12)):
        for steps in (1, 10):
            yield _history(rng, n_arms, rng.choice([0.5, 0.6, 0.8, 1.0]), 15, steps)


def _large_steps(rng: Random) -> Iterator[History]:
    yield _history(rng, 1, 0.5, 3)
    for n_arms, eta in ((2, 3.0), (3, 5.0), (4, 10.0), (6, 100.0), (20, 2.0)):
        yield _history(rng, n_arms, eta, 6)
    # When all arms pay alike, nothing moves, however large the step.
    yield History({"n_arms": 3, "eta": 100.0}, 4, lambda *_: np.full(3, fraction(rng)))


def _stepping(step: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> type:
    """A GradientAscent whose next strategy is ``step(p, eta * rewards)``."""

    def update(self: Any, rewards: np.ndarray) -> None:
        self.p = step(self.p, self.eta * rewards)

    return variant(GradientAscent, update=update)


def _rescaled(point: np.ndarray) -> np.ndarray:
    return point / point.sum()


def _levelled(point: np.ndarray) -> np.ndarray:
    return point - (point.sum() - 1) / len(point)


def _levelled_twice(point: np.ndarray) -> np.ndarray:
    kept = point[_levelled(point) > 0]
    return (point - (kept.sum() - 1) / len(kept)).clip(0)


def _example(reference: Any, eta: float, first: np.ndarray, second: np.ndarray) -> list[Any]:
    return play(reference(3, eta), (first,), (second,))[1:]


gradient_ascent = Problem(
    "GradientAscent",
    FULL_INFORMATION,
    GradientAscent,
    [
        Aspect("small steps", 25, _small_steps),
        Aspect("probabilities that reach 0", 55, _at_the_edges),
        Aspect("large steps", 20, _large_steps),
    ],
    [
        Misconception(
            "divides-by-the-sum",
            "divides by the sum. That gives a distribution, but not the nearest one: subtract λ.",
            EXPERTS,
            _stepping(lambda p, step: _rescaled(p + step)),
            keeps=MISSES_THE_POINT,
        ),
        Misconception(
            "goes-negative",
            "takes the same amount off every arm, even when that leaves one below 0.",
            EXPERTS,
            _stepping(lambda p, step: _levelled(p + step)),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "cuts-without-a-new-level",
            "ends with the λ that would be right if no arm reached 0. Look at how it finds which "
            "arms stay above 0: only those count towards λ. If it sorts, the largest come first.",
            EXPERTS,
            _stepping(lambda p, step: _levelled(p + step).clip(0)),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "cuts-and-rescales",
            "cuts at 0 and then divides by the sum. The arms that are left must all give up the "
            "same amount, not the same share.",
            EXPERTS,
            _stepping(lambda p, step: _rescaled(_levelled(p + step).clip(0))),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "descends",
            "steps away from the rewards. These are not losses: add them.",
            EXPERTS,
            _stepping(lambda p, step: nearest_distribution(p - step)),
        ),
        Misconception(
            "projects-the-totals",
            "keeps the point that it had before projecting. Each step starts from the strategy.",
            EXPERTS,
            variant(Hedge, strategy=lambda self: nearest_distribution(self.log_weights)),
        ),
        Misconception(
            "cuts-only-once",
            "leaves out the arms that fall below 0, and finds λ again, but only once. The new λ "
            "can take more arms below 0.",
            EXPERTS,
            _stepping(lambda p, step: _levelled_twice(p + step)),
        ),
    ],
    example=Example([0.6, [1, 0, 0], [0, 1, 0]], _example),
)
