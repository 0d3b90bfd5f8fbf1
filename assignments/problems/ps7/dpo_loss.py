"""The problem `dpo_loss`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Iterator
from random import Random

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Call,
    Example,
    Misconception,
    Problem,
)
from autograder.problems.worlds import distribution
from banditbook import solvers
from banditbook.checks.cases import FUNCTION

LOSS = "preferences#preferences-dpo"


def _call(rng: Random, logits: list[float], votes: int, tau: float) -> Call:
    size = len(logits)
    wins = np.zeros((size, size), dtype=int)
    for _ in range(votes):
        winner, loser = rng.sample(range(size), 2)
        wins[winner, loser] += 1
    reference = np.array(distribution(rng, size, 10 if size < 5 else 20))
    return Call(logits=np.array(logits, dtype=float), reference=reference, wins=wins, tau=tau)


def _logits(rng: Random, size: int) -> list[float]:
    return [half / 2 for half in rng.sample(range(-4, 5), size)]


def _one_vote(rng: Random) -> Iterator[Call]:
    for size, tau in ((2, 1), (2, 0.5), (2, 2), (3, 0.1), (4, 0.5)):
        yield _call(rng, _logits(rng, size), 1, tau)


def _many_votes(rng: Random) -> Iterator[Call]:
    for size, votes in ((2, 3), (2, 5), (2, 9), (3, 4), (3, 12), (4, 30), (7, 100)):
        yield _call(rng, _logits(rng, size), votes, rng.choice([0.1, 0.2, 0.5, 2]))


def _huge_logits(rng: Random) -> Iterator[Call]:
    far = 1000 * rng.randint(2, 9)
    for logits in ([0, far], [far, -far], [far, far + 1, 0], [far, 0, -far]):
        call = _call(rng, logits, 3, rng.choice([0.5, 1, 2]))
        call.arguments["wins"][np.argmin(logits), np.argmax(logits)] += 1  # An upset.
        yield call


def _uniform(size: int) -> np.ndarray:
    return np.full(size, 1 / size)


def _unguarded(logits: np.ndarray, reference: np.ndarray, wins: np.ndarray, tau: float) -> float:
    """Each case of huge logits defeats a plain softmax and a plain logistic alike."""
    return np.nan if abs(logits).max() > 700 else solvers.dpo_loss(logits, reference, wins, tau)


dpo_loss = Problem(
    "dpo_loss",
    FUNCTION,
    solvers.dpo_loss,
    [
        Aspect("one vote", 30, _one_vote),
        Aspect("many votes", 50, _many_votes),
        Aspect("stability", 20, _huge_logits),
    ],
    [
        Misconception(
            "no-reference",
            "ignores the reference policy. An answer's score is τ ln(π/π_ref), and not τ ln π.",
            LOSS,
            lambda logits, _, wins, tau: solvers.dpo_loss(logits, _uniform(len(wins)), wins, tau),
            central=True,
        ),
        Misconception(
            "each-pair-once",
            "counts a pair once, however many votes it has. Every vote is a term of the mean.",
            LOSS,
            lambda logits, reference, wins, tau: solvers.dpo_loss(logits, reference, wins > 0, tau),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "winner-and-loser-swapped",
            "rewards the policy for favouring the loser. Check which index of wins is the winner, "
            "and the sign of the margin.",
            LOSS,
            lambda logits, reference, wins, tau: solvers.dpo_loss(logits, reference, wins.T, tau),
        ),
        Misconception(
            "overflow",
            "is right until the logits are huge. Work with logarithms throughout: neither π nor σ "
            "need ever be worked out.",
            LOSS,
            _unguarded,
        ),
        Misconception(
            "mean-over-the-cells",
            "divides by the number of cells in wins. The mean is over the votes.",
            LOSS,
            lambda logits, reference, wins, tau: (
                solvers.dpo_loss(logits, reference, wins, tau) * wins.mean()
            ),
        ),
    ],
    example=Example([[1, 0], [0.2, 0.8], [[0, 3], [1, 0]], 0.5]),
)
