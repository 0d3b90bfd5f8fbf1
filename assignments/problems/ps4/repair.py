"""The problem `repair`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Example,
    History,
    LongRun,
    Misconception,
    Problem,
)
from autograder.problems.examples import play
from autograder.problems.worlds import duels
from banditbook.checks.cases import DUEL
from banditbook.checks.expected import AtLeast, Parts
from banditbook.learners import Exp3, Sparring, WrongRewardExp3

from ..exp3_family import NOT_DIVIDED, ROUNDS_FOLLOWED, exp3_with

REPAIR = "dueling#wrong-and-correct"


def _players(first: type, second: type) -> Callable[[int, float], Sparring]:
    return lambda n_arms, eta: Sparring(first(n_arms, eta), second(n_arms, eta))


def _one_sided(rng: Random, first_won: float) -> Iterator[History]:
    """Only the player that loses should move."""
    for n_arms, rounds in ((2, 3), (3, 5), (rng.randint(4, 8), 8)):
        arguments = {"n_arms": n_arms, "eta": rng.randint(1, 8) / 20}
        yield History(arguments, rounds, lambda *_: first_won)


def _mixed_results(rng: Random) -> Iterator[History]:
    for n_arms, rounds in ((1, 3), (2, 5), (2, 20), (3, 20), (4, 30), (rng.randint(5, 9), 20)):
        for eta in (rng.choice([0.01, 0.05]), rng.choice([0.1, 0.2, 0.3])):
            yield History({"n_arms": n_arms, "eta": eta}, rounds, duels(rng))


def _extremes(rng: Random) -> Iterator[History | LongRun]:
    for first_won in (0.0, 1.0):
        # One arm of many keeps losing. Its third loss is divided by less than 0.01.
        n_arms = rng.randint(25, 40)
        arms = [[rng.randrange(n_arms)] * 2] * 3
        arguments = {"n_arms": n_arms, "eta": round(0.7 / n_arms, 3)}
        yield History(arguments, len(arms) + 1, lambda *_, won=first_won: won, arms=arms)
    yield LongRun(
        {"n_arms": 2, "eta": float(rng.randint(1000, 2000))},
        [(40, np.full((2, 2), 0.5))],
        Parts([AtLeast([0, 0]), AtLeast([0, 0])]),
        "A fair coin settles 40 duels.",
    )


def _one_divisor(n_arms: int, eta: float) -> Sparring:
    first = Exp3(n_arms, eta)
    second = exp3_with(lambda self, arm, reward: (1 - reward) / first.p[arm])
    return Sparring(first, second(n_arms, eta))


_PUNISHES_WINS = exp3_with(lambda self, arm, reward: reward / self.p[arm])
_REWARDS_LOSSES = exp3_with(lambda self, arm, reward: (reward - 1) / self.p[arm])
_UNDIVIDED = exp3_with(lambda self, arm, reward: 1 - reward)


def _example(reference: Any, eta: float, duel: np.ndarray) -> list[Any]:
    return list(play(reference(2, eta), tuple(duel))[1])


repair = Problem(
    "DuelingExp3",
    DUEL,
    _players(Exp3, Exp3),
    [
        Aspect("the first arm keeps losing", 15, lambda rng: _one_sided(rng, first_won=0.0)),
        Aspect("the first arm keeps winning", 15, lambda rng: _one_sided(rng, first_won=1.0)),
        Aspect("both players", 50, _mixed_results, drawn_as="both seats"),
        Aspect("extremes", 20, _extremes),
    ],
    [
        Misconception(
            "not-repaired",
            "still works with rewards: it promotes an arm that wins. Demote one that loses.",
            REPAIR,
            _players(WrongRewardExp3, WrongRewardExp3),
            keeps=10,
            central=True,
        ),
        Misconception(
            "first-seat-not-repaired",
            "works with losses for the second player, but still with rewards for the first.",
            REPAIR,
            _players(WrongRewardExp3, Exp3),
            keeps=MISSES_A_PART,
            central=True,
        ),
        Misconception(
            "second-seat-not-repaired",
            "works with losses for the first player, but still with rewards for the second.",
            REPAIR,
            _players(Exp3, WrongRewardExp3),
            keeps=MISSES_A_PART,
            central=True,
        ),
        Misconception(
            "only-the-sign-changed",
            "demotes the arm that won. A player's loss is 1 when it loses, and 0 when it wins.",
            REPAIR,
            _players(_PUNISHES_WINS, _PUNISHES_WINS),
        ),
        Misconception(
            "sign-not-changed",
            "promotes the arm that lost. Its estimated losses count with the wrong sign.",
            REPAIR,
            _players(_REWARDS_LOSSES, _REWARDS_LOSSES),
        ),
        Misconception(
            "no-importance-weight",
            NOT_DIVIDED,
            "exp3#importance-weighting",
            _players(_UNDIVIDED, _UNDIVIDED),
            central=True,
        ),
        Misconception(
            "other-seats-probability",
            "divides the second player's loss by the first's probability. Each uses its own.",
            REPAIR,
            _one_divisor,
        ),
    ],
    rounds_followed=ROUNDS_FOLLOWED,
    example=Example([0.5, [0, 1, 1]], _example),
)
