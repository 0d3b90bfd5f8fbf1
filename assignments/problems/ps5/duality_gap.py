"""The problem `duality_gap`: its cases, what it accepts, and its misconceptions."""

from typing import Any

import numpy as np

from autograder.problems.definition import MISSES_A_PART, Example, Misconception, Problem
from banditbook import solvers
from banditbook.checks.cases import FUNCTION

from .common import ASPECTS, RESPONSE

GAP = "games#duality-gap"


def _example(reference: Any, M: np.ndarray, p: np.ndarray, q: np.ndarray) -> list[Any]:
    return [p @ M @ q, (M @ q).max(), (p @ M).min(), reference(M, p, q)]


duality_gap = Problem(
    "duality_gap",
    FUNCTION,
    solvers.duality_gap,
    ASPECTS,
    [
        Misconception(
            "row-gain-only",
            "finds what the row player could gain. The gap adds the column player's gain.",
            GAP,
            lambda M, p, q: (M @ q).max() - p @ M @ q,
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "larger-gain",
            "takes the larger of the two players' gains. The gap is their sum.",
            GAP,
            lambda M, p, q: max((M @ q).max() - p @ M @ q, p @ M @ q - (p @ M).min()),
        ),
        Misconception(
            "column-maximises",
            "lets the column player maximise. M is that player's loss, so it wants the lowest.",
            RESPONSE,
            lambda M, p, q: (M @ q).max() - (p @ M).max(),
        ),
        Misconception(
            "roles-swapped",
            "maximises over columns and minimises over rows. It is the row player who maximises.",
            GAP,
            lambda M, p, q: (p @ M).max() - (M @ q).min(),
        ),
        Misconception(
            "ignores-the-strategies",
            "compares the players' safest pure actions, and ignores p and q. The gap is about the "
            "best responses to those two strategies.",
            GAP,
            lambda M, p, q: M.max(axis=0).min() - M.min(axis=1).max(),
            keeps=15,
        ),
    ],
    example=Example([[[1, 0, 0.4], [0, 1, 0.4]], [0.5, 0.5], [0.2, 0.3, 0.5]], _example),
)
