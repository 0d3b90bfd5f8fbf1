"""The problem `confidence_interval`: its cases, what it accepts, and its misconceptions."""

import math
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import Aspect, Call, Example, Misconception, Problem
from autograder.problems.worlds import fraction
from banditbook.checks.cases import FUNCTION
from banditbook.solvers import histories

HOEFFDING = "bandits#concentration"


def _inside(rng: Random) -> Iterator[Call]:
    """Intervals that stay clear of 0 and 1."""
    for n in (5, 6, 8, 12, 20, 50, 200):
        for _ in range(2):
            rewards = np.array([rng.randint(4, 6) / 10 for _ in range(n)])
            deltas = [0.5, 0.6, 0.8] if n < 20 else [0.01, 0.05, 0.1]
            yield Call(rewards=rewards, delta=rng.choice(deltas))
    coins = [0.0, 1.0] * rng.randint(15, 20) + [1.0] * rng.randint(1, 9)
    yield Call(rewards=np.array(coins), delta=0.1)
    yield Call(rewards=np.array(coins * 4), delta=1e-6)


def _at_the_ends(rng: Random) -> Iterator[Call]:
    for n in (1, 2, 3, 4, 8):
        for low in (0.0, 0.8):
            rewards = np.array([round(low + fraction(rng, 2) / 5, 1) for _ in range(n)])
            yield Call(rewards=rewards, delta=rng.choice([0.1, 0.2, 0.5]))
    # A radius above 1, so that both ends need cutting.
    yield Call(rewards=np.array([rng.randint(3, 7) / 10]), delta=0.1)


def _interval(radius: Callable[[int, float], float], cut: bool = True) -> Callable[..., Any]:
    def model(rewards: np.ndarray, delta: float) -> np.ndarray:
        ends = rewards.mean() + np.array([-1, 1]) * radius(len(rewards), delta)
        return ends.clip(0, 1) if cut else ends

    return model


def _example(reference: Any, reward: float, delta: float) -> list[Any]:
    return [reference(np.full(50, reward), delta)]


confidence_interval = Problem(
    "confidence_interval",
    FUNCTION,
    histories.confidence_interval,
    [Aspect("centre and radius", 70, _inside), Aspect("cut to [0, 1]", 30, _at_the_ends)],
    [
        Misconception(
            "one-sided-radius",
            "has ln(1/δ) in the radius. The mean can err either way, so each side gets δ/2.",
            HOEFFDING,
            _interval(lambda n, delta: math.sqrt(math.log(1 / delta) / (2 * n))),
        ),
        Misconception(
            "two-left-out-of-hoeffding",
            "solves 2 exp(−nr²) = δ. The exponent in Hoeffding's inequality is −2nr².",
            HOEFFDING,
            _interval(lambda n, delta: math.sqrt(math.log(2 / delta) / n)),
        ),
        Misconception(
            "root-left-out",
            "uses r² as the radius: the square root is missing.",
            HOEFFDING,
            _interval(lambda n, delta: math.log(2 / delta) / (2 * n)),
        ),
        Misconception(
            "interval-not-cut",
            "lets the interval reach below 0 or above 1, where no mean can be.",
            HOEFFDING,
            _interval(lambda n, delta: math.sqrt(math.log(2 / delta) / (2 * n)), cut=False),
        ),
    ],
    example=Example([0.9, 0.05], _example),
)
