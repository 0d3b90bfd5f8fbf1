"""The problem `best_responses`: its cases, what it accepts, and its misconceptions."""

from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    MISSES_THE_POINT,
    Example,
    Misconception,
    Problem,
)
from banditbook import solvers
from banditbook.checks.cases import FUNCTION
from banditbook.checks.expected import NEAR_TIE, AnyOf, Parts

from .common import ASPECTS, RESPONSE


def _responses(M: np.ndarray, p: np.ndarray, q: np.ndarray) -> tuple[int, int]:
    return solvers.row_best_response(M, q), solvers.column_best_response(M, p)


def _any_highest(*scores: np.ndarray) -> Parts:
    return Parts([AnyOf(np.flatnonzero(s >= s.max() - NEAR_TIE).tolist()) for s in scores])


def _responding(name: str, text: str, scores: Any, **marks: Any) -> Misconception:
    """Each player picks a highest entry of its array in ``scores(M, p, q)``."""
    return Misconception(
        name,
        text,
        RESPONSE,
        lambda *position: [each.argmax() for each in scores(*position)],
        accept=lambda *position: _any_highest(*scores(*position)),
        **marks,
    )


def _example(reference: Any, M: np.ndarray, p: np.ndarray, q: np.ndarray) -> list[Any]:
    return [M @ q, p @ M, reference(M, p, q)]


best_responses = Problem(
    "best_responses",
    FUNCTION,
    _responses,
    ASPECTS,
    [
        _responding(
            "column-maximises",
            "lets the column player maximise. M is that player's loss, so it wants the lowest.",
            lambda M, p, q: (M @ q, p @ M),
        ),
        _responding(
            "roles-swapped",
            "lets the row player minimise and the column player maximise: the wrong way round.",
            lambda M, p, q: (-M @ q, p @ M),
        ),
        _responding(
            "answers-the-likeliest-action",
            "answers the opponent's most likely action. Average over all of its actions.",
            lambda M, p, q: (M[:, q.argmax()], -M[p.argmax()]),
            keeps=MISSES_THE_POINT,
        ),
        Misconception(
            "returns-payoffs",
            "returns the best payoffs. Return the numbers of the row and column that earn them.",
            RESPONSE,
            lambda M, p, q: ((M @ q).max(), (p @ M).min()),
            keeps=MISSES_A_PART,
        ),
        _responding(
            "plain-averages",
            "counts all the opponent's actions equally. Weigh each by its probability.",
            lambda M, p, q: (M.mean(axis=1), -M.mean(axis=0)),
            keeps=MISSES_THE_POINT,
        ),
        _responding(
            "own-probabilities-too",
            "also weighs each action by its own player's probability. A best response depends "
            "only on the opponent's strategy.",
            lambda M, p, q: (p * (M @ q), -q * (p @ M)),
        ),
    ],
    accept=lambda M, p, q: _any_highest(M @ q, -p @ M),
    example=Example([[[1, 0, 0.4], [0, 1, 0.4]], [0.5, 0.5], [0.2, 0.3, 0.5]], _example),
)
