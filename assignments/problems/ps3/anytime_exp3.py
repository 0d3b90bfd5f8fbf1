"""The problem `anytime_exp3`: its cases, what it accepts, and its misconceptions."""

import math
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
from autograder.problems.worlds import coins, fractions
from banditbook.checks.cases import BANDIT
from banditbook.learners import AnytimeExp3
from banditbook.learners.strategies import softmax

from ..exp3_family import ALGORITHM, ESTIMATOR, NOT_DIVIDED, ROUNDS_FOLLOWED


def _anytime(rng: Random, sizes: list[tuple[int, int]], judged_from: int) -> Iterator[History]:
    for n_arms, rounds in sizes:
        for world in (fractions(rng), coins(rng, n_arms)):
            yield History({"n_arms": n_arms}, rounds, world, judged_from)


def _anytime_start(rng: Random) -> Iterator[History]:
    return _anytime(rng, [(n_arms, 2) for n_arms in (1, 2, 2, 3, 4, rng.randint(5, 12))], 1)


def _anytime_later(rng: Random) -> Iterator[History]:
    yield from _anytime(rng, [(2, 4), (2, 15), (3, 15), (4, 60), (rng.randint(5, 12), 15)], 3)
    # One arm is played again and again, and its probability sinks to about 0.0001.
    yield History({"n_arms": 2}, 16, _losing_five, 3, arms=[[rng.randrange(2)]] * 15)


def _losing_five(t: int, learner: Any, arm: int) -> float:
    return round(max(1 - 5 * float(learner.p[arm]), 0.0), 5)


def _rate(n_arms: int, t: int) -> float:
    return math.sqrt(math.log(n_arms) / (n_arms * t))


def _wrong_rate(
    name: str, text: str, rate: Callable[[int, int], float], **marks: Any
) -> Misconception:
    def strategy(self: Any) -> np.ndarray:
        self.p = softmax(-rate(self.n_arms, self.t) * self.losses)
        return self.p

    return Misconception(name, text, ALGORITHM, variant(AnytimeExp3, strategy=strategy), **marks)


def _old_rates(ahead: int) -> Misconception:
    """A loss has the rate of its own round, or of the next."""

    def update(self: Any, arm: int, reward: float) -> None:
        # With the rate falling as 1/√t, this leaves every earlier term of the exponent as it was.
        AnytimeExp3.update(self, arm, 1 - (1 - reward) * math.sqrt(self.t / (self.t + ahead)))
        self.losses *= math.sqrt(self.t / (self.t - 1))

    text = (
        "weighs each loss by the rate at the time when it came. The present rate applies to all "
        "the losses so far, so keep the totals, not the weights."
    )
    model = variant(AnytimeExp3, update=update)
    return Misconception("keeps-old-rates", text, ALGORITHM, model, keeps=MISSES_A_PART)


def _counts_first(self: Any, arm: int, reward: float) -> None:
    self.t += 1
    self.losses[arm] += (1 - reward) / self.strategy()[arm]


def _example(reference: Any, first: np.ndarray, second: np.ndarray) -> list[Any]:
    return play(reference(2), tuple(first), tuple(second))[1:]


anytime_exp3 = Problem(
    "AnytimeExp3",
    BANDIT,
    AnytimeExp3,
    [Aspect("first update", 30, _anytime_start), Aspect("later rounds", 70, _anytime_later)],
    [
        _wrong_rate(
            "round-one-too-low",
            "uses the learning rate of round t − 1 in round t. Its count of rounds is one behind.",
            lambda n_arms, t: _rate(n_arms, max(t - 1, 1)),
        ),
        _wrong_rate(
            "round-one-too-high",
            "uses the learning rate of round t + 1 in round t. Its count of rounds is one ahead.",
            lambda n_arms, t: _rate(n_arms, t + 1),
        ),
        _wrong_rate(
            "rate-never-falls",
            "keeps the learning rate of round 1 for ever.",
            lambda n_arms, t: _rate(n_arms, 1),
            keeps=MISSES_THE_POINT,
        ),
        _wrong_rate(
            "two-under-the-root",
            "has 2 ln K under the root, as for a known horizon. Here there is no 2.",
            lambda n_arms, t: math.sqrt(2) * _rate(n_arms, t),
        ),
        _old_rates(ahead=0),
        _old_rates(ahead=1),
        Misconception(
            "counts-before-dividing",
            "moves on to the next round's rate before it finds the probability to divide by. "
            "Divide by the probability with which the arm was drawn.",
            ESTIMATOR,
            variant(AnytimeExp3, update=_counts_first),
        ),
        Misconception(
            "no-importance-weight",
            NOT_DIVIDED,
            ESTIMATOR,
            variant(
                AnytimeExp3,
                update=lambda self, arm, r: AnytimeExp3.update(
                    self, arm, 1 - (1 - r) * self.p[arm]
                ),
            ),
            central=True,
        ),
    ],
    rounds_followed=ROUNDS_FOLLOWED,
    example=Example([[0, 0], [1, 1]], _example),
)
