"""The problem `condorcet_winner`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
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
from banditbook import solvers
from banditbook.checks.cases import FUNCTION
from banditbook.checks.expected import AnyOf

from .common import ahead, preference_matrix

WINNER = "dueling#condorcet-winner"


def _rivals(rng: Random, n_arms: int) -> tuple[int, int, dict[tuple[int, int], int]]:
    """One arm beats all others narrowly. A second beats all the rest by far."""
    narrow, rival = rng.sample(range(n_arms), 2)
    leads = ahead(rng, n_arms, rival, [400, 500])
    del leads[rival, narrow]
    return narrow, rival, leads | ahead(rng, n_arms, narrow, [1, 50, 100])


def _clear_winner(rng: Random) -> Iterator[Call]:
    for n_arms in (2, 3, 4, rng.randint(5, 9)):
        for winner in (0, rng.randrange(n_arms), n_arms - 1):
            yield Call(
                P=preference_matrix(rng, n_arms, ahead(rng, n_arms, winner, [100, 200, 400]))
            )
    for n_arms in (3, 3, 4, 5, 6):
        yield Call(P=preference_matrix(rng, n_arms, _rivals(rng, n_arms)[2]))


def _maybe_none(rng: Random) -> Iterator[Call]:
    for n_arms, last_lead in [(3, -200), (3, -1), (3, 1), (4, -100), (4, 1), (6, -1)] * 2:
        a, b, c = rng.sample(range(n_arms), 3)
        # Arm a beats all but perhaps b, and b loses to c.
        leads = ahead(rng, n_arms, a, [100, 300]) | {(a, b): last_lead, (c, b): 200}
        yield Call(P=preference_matrix(rng, n_arms, leads))


def _dead_heats(rng: Random) -> Iterator[Call]:
    yield from (Call(P=np.full((n_arms, n_arms), 0.5)) for n_arms in (1, 3))
    for n_arms in (3, 3, 4, 5):
        a, b, c = rng.sample(range(n_arms), 3)
        level = ahead(rng, n_arms, a, [100, 200]) | {(a, b): 0}
        yield Call(P=preference_matrix(rng, n_arms, level | {(c, b): 100}))
        yield Call(P=preference_matrix(rng, n_arms, ahead(rng, n_arms, b, [100, 300]) | level))


def _aspect(name: str, weight: int, cases: Callable[[Random], Iterator[Call]]) -> Aspect:
    """Leaves out cases in which picking a Borda winner is right or wrong by how a tie falls."""

    def is_telling(call: Call) -> bool:
        P = call.arguments["P"]
        return len({P[arm].min() >= 0.5 for arm in solvers.borda_winners(P)}) == 1

    return Aspect(name, weight, lambda rng: filter(is_telling, cases(rng)))


def _any_unbeaten(P: np.ndarray) -> AnyOf | None:
    arms = np.flatnonzero(P.min(axis=1) >= 0.5).tolist()
    return AnyOf(arms) if arms else None


def _first(qualifies: np.ndarray) -> int | None:
    return int(qualifies.argmax()) if qualifies.any() else None


condorcet_winner = Problem(
    "condorcet_winner",
    FUNCTION,
    solvers.condorcet_winner,
    [
        _aspect("a clear winner", 40, _clear_winner),
        _aspect("near misses and cycles", 35, _maybe_none),
        _aspect("dead heats", 25, _dead_heats),
    ],
    [
        Misconception(
            "borda-winner",
            "picks the arm with the best average chance, which is the Borda winner. A Condorcet "
            "winner must hold its own against each arm.",
            WINNER,
            lambda P: solvers.borda_winners(P)[0],
            accept=lambda P: AnyOf(solvers.borda_winners(P)),
            keeps=15,
        ),
        Misconception(
            "always-names-an-arm",
            "finds a Condorcet winner if there is one, but can name an arm when there is none. "
            "Before it is returned, an arm must hold its own against every other, one by one.",
            "dueling#no-condorcet-winner",
            lambda P: solvers.condorcet_winner(P) or 0,
            accept=lambda P: _any_unbeaten(P) or AnyOf(list(range(len(P)))),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "reads-columns",
            "finds the arm that loses to all others. Arm a's chances are in row a, not column a.",
            WINNER,
            lambda P: solvers.condorcet_winner(P.T),
            accept=lambda P: _any_unbeaten(P.T),
        ),
        Misconception(
            "strict-wins-only",
            "demands more than ½ against every other arm. Exactly ½ is enough.",
            WINNER,
            lambda P: _first((P + np.eye(len(P)) > 0.5).all(axis=1)),
        ),
        Misconception(
            "tries-arm-0-only",
            "finds the winner only if it is arm 0. Once that arm has failed, each of the others "
            "must get a fresh trial of its own.",
            WINNER,
            lambda P: 0 if P[0].min() >= 0.5 else None,
            keeps=15,
        ),
    ],
    accept=_any_unbeaten,
    example=Example([[[0.5, 0.4], [0.6, 0.5]]]),
)
