"""The problem `minimax`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Call,
    Example,
    Misconception,
    Problem,
)
from banditbook import solvers
from banditbook.checks import Probe
from banditbook.checks.cases import FUNCTION

from .common import random_probe

ALGORITHM = "minimax#minimax-algorithm"
PROOF = "minimax#minimax-theorem"


def _against_a_probe(rng: Random, rows: int, columns: int, horizon: int, entries: list) -> Call:
    """A game that holds the first and last of ``entries``, in which no two columns ever tie."""
    while True:
        cells = [entries[0], entries[-1], *rng.choices(entries, k=rows * columns - 2)]
        M = np.reshape(rng.sample(cells, len(cells)), (rows, columns))
        learner = random_probe(rng, rows, horizon)
        if (np.diff(np.sort(learner.script @ M)) > 0.005).all():
            return Call(M=M, learner=learner, horizon=horizon)


TENTHS = [each / 10 for each in range(11)]
SIZES = [(2, 2, 1), (2, 2, 2), (2, 3, 3), (3, 2, 3), (3, 3, 5), (5, 4, 30), (4, 5, 7)]


def _unit_games(rng: Random) -> Iterator[Call]:
    for size in SIZES * 2:
        yield _against_a_probe(rng, *size, TENTHS)


def _scaled_games(rng: Random) -> Iterator[Call]:
    for size in SIZES:
        yield _against_a_probe(rng, *size, list(range(-rng.randint(1, 4), rng.randint(6, 9))))
    for entries in (TENTHS[2:8], list(range(-9, -1)), list(range(3, 12))):
        yield _against_a_probe(rng, 2, 3, 3, entries)


def _thin_games(rng: Random) -> Iterator[Call]:
    for size in [(1, 3, 2), (3, 1, 3), (1, 2, 1), (4, 1, 5)]:
        yield _against_a_probe(rng, *size, TENTHS)


def _certified(M: np.ndarray, p: np.ndarray, q: np.ndarray) -> tuple[Any, ...]:
    low = p @ M[:, solvers.column_best_response(M, p)]
    return p, q, low, low + solvers.duality_gap(M, p, q)


def _solved(M: np.ndarray, learner: Probe, horizon: int) -> tuple[Any, ...]:
    match = solvers.against_best_response(learner, M, horizon)
    return _certified(M, match.row_average[-1], match.column_average[-1])


def _unit(M: np.ndarray) -> np.ndarray:
    return (M - M.min()) / np.ptp(M)


def _minimax_model(
    M: np.ndarray,
    learner: Probe,
    horizon: int,
    rescale: Callable[[np.ndarray], np.ndarray] = _unit,
    choose: Callable[[np.ndarray], Any] = np.argmin,
    summary: Callable[[np.ndarray], np.ndarray] = lambda played: played.mean(axis=0),
) -> tuple[Any, ...]:
    """The statement's loop, with a switch for each misconception."""
    ps, qs = [], []
    for _ in range(horizon):
        ps.append(learner.strategy())
        qs.append(np.eye(M.shape[1])[choose(ps[-1] @ M)])
        learner.update(rescale(M) @ qs[-1])
    return _certified(M, summary(np.array(ps)), summary(np.array(qs)))


def _bounding(bounds: Callable[..., tuple[float, float]]) -> Callable[..., tuple[Any, ...]]:
    """Right but for its bounds, which are ``bounds(M, the averages' payoff, low, high)``."""

    def model(M: np.ndarray, learner: Probe, horizon: int) -> tuple[Any, ...]:
        p, q, low, high = _solved(M, learner, horizon)
        return p, q, *bounds(M, p @ M @ q, low, high)

    return model


def _example(reference: Any, M: np.ndarray, horizon: int, p: np.ndarray) -> list[Any]:
    learner = Probe([p.tolist()])
    answer = np.hstack(reference(M, learner, horizon))
    return [learner.calls("learner")[0][1], answer]


minimax = Problem(
    "solve_game",
    FUNCTION,
    _solved,
    [
        Aspect("payoffs from 0 to 1", 50, _unit_games),
        Aspect("any payoffs", 35, _scaled_games),
        Aspect("one row or column", 15, _thin_games),
    ],
    [
        Misconception(
            "column-maximises",
            "picks the column that pays the most. The column player wants the lowest payoff.",
            PROOF,
            partial(_minimax_model, choose=np.argmax),
        ),
        Misconception(
            "rewards-not-rescaled",
            "gives the learner the payoffs as they are. Move them to [0, 1] first.",
            ALGORITHM,
            partial(_minimax_model, rescale=lambda M: M),
        ),
        Misconception(
            "rewards-not-shifted",
            "divides the payoffs by their range, but does not first take off the lowest.",
            ALGORITHM,
            partial(_minimax_model, rescale=lambda M: M / np.ptp(M)),
        ),
        Misconception(
            "bounds-rescaled",
            "gives its bounds for the rescaled game. They must be on the scale of M.",
            ALGORITHM,
            lambda M, learner, horizon: _solved(_unit(M), learner, horizon),
        ),
        Misconception(
            "last-strategies",
            "uses the last round's strategies. The guarantee is about the averages.",
            PROOF,
            partial(_minimax_model, summary=lambda played: played[-1]),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "divides-by-the-highest",
            "takes off the lowest payoff, but then divides by the highest. To reach [0, 1] it "
            "must divide by the range.",
            ALGORITHM,
            partial(_minimax_model, rescale=lambda M: (M - M.min()) / M.max()),
        ),
        Misconception(
            "bounds-still-shifted",
            "gives bounds that are both off by the lowest payoff, which the rescaling took off. "
            "They must be on the scale of M.",
            ALGORITHM,
            _bounding(lambda M, payoff, low, high: (low - M.min(), high - M.min())),
        ),
        Misconception(
            "payoff-for-a-bound",
            "has the two averages' payoff as its upper bound. The bound is what the best row "
            "earns against the average of the columns.",
            PROOF,
            _bounding(lambda M, payoff, low, high: (low, payoff)),
        ),
    ],
    example=Example([[[3, -1], [0, 1]], 1, [0.5, 0.5]], _example),
)
