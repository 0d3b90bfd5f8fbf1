"""The problem `blum_mansour`: its cases, what it accepts, and its misconceptions.

Every chain has one stationary distribution, so every way of finding it gives the same answer.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Example,
    History,
    Misconception,
    Problem,
    variant,
)
from autograder.problems.examples import play
from autograder.problems.worlds import distribution, reward_vectors
from banditbook import learners
from banditbook.checks import Probe
from banditbook.checks.cases import FULL_INFORMATION
from banditbook.checks.expected import AtLeast

ALGORITHM = "swap-regret#swap-blum-mansour"


class BlumMansour(learners.BlumMansour):
    # The site holds back what a reference names, and this is half of the answer.
    parts = (learners.stationary_distribution,)


def _around_probes(rng: Random, chains: ArrayLike, rounds: int) -> History:
    """The probes' strategies are the rows of each of ``chains`` in turn."""
    probes = [Probe(script.tolist()) for script in np.swapaxes(np.array(chains, float), 0, 1)]
    arguments = {"n_arms": len(probes), "learners": probes}
    return History(arguments, rounds, reward_vectors(rng, len(probes)))


def _chain(rng: Random, size: int) -> list[list[float]]:
    return [distribution(rng, size) for _ in range(size)]


def _first_strategy(rng: Random) -> Iterator[History]:
    for n_arms in (1, 2, 2, 3, 3, 4, rng.randint(5, 7)):
        yield _around_probes(rng, [_chain(rng, n_arms)], rounds=1)


def _sharing(rng: Random) -> Iterator[History]:
    for n_arms in (2, 2, 3, 3, 5):
        yield _around_probes(rng, [_chain(rng, n_arms) for _ in range(3)], rounds=5)
    # Nothing leads to the last arm, so its learner's share is 0.
    yield _around_probes(rng, [[[*distribution(rng, 2), 0] for _ in range(3)]], rounds=3)
    # Rounding can leave that share just above 0. With no rewards, every share is exactly 0.
    yield replace(_around_probes(rng, [_chain(rng, 2)], rounds=2), world=lambda *_: np.zeros(2))


def _awkward_chains(rng: Random) -> Iterator[History]:
    a, b = distribution(rng, 2)
    rare = rng.randint(2, 9) / 1000
    for chain in (
        [[0, a, b], [1, 0, 0], [1, 0, 0]],  # Period 2.
        [[0, a, b, 0], [0, 0, 0, 1], [0, 0, 0, 1], [1, 0, 0, 0]],  # Period 3.
        [[0.999, 0.001], [rare, 1 - rare]],  # Slow to settle.
        [[1, 0, 0], [a, 0, b], [0, b, a]],  # A trap.
    ):
        order = rng.sample(range(len(chain)), len(chain))
        yield _around_probes(rng, [np.array(chain)[np.ix_(order, order)]], rounds=1)


def _rows(learner: Any) -> np.ndarray:
    return np.array([each.strategy() for each in learner.learners])


def _playing(choose: Callable[[np.ndarray], np.ndarray]) -> type:
    """A BlumMansour that plays ``choose(Q)``."""

    def strategy(self: Any) -> np.ndarray:
        self.p = choose(_rows(self))
        return self.p

    return variant(BlumMansour, strategy=strategy)


def _telling(share: Callable[[np.ndarray], Any]) -> type:
    """A BlumMansour that scales every learner's rewards by ``share(p)``."""

    def update(self: Any, rewards: np.ndarray) -> None:
        for each in self.learners:
            each.update(share(self.p) * rewards)

    return variant(BlumMansour, update=update)


def _many_steps(chain: np.ndarray) -> np.ndarray:
    return np.linalg.matrix_power(chain, 200).mean(axis=0)


def _anything_if_unsettled(learner: Any) -> AtLeast | None:
    is_settled = np.ptp(np.linalg.matrix_power(_rows(learner), 100), axis=0).max() < 1e-7
    return None if is_settled else AtLeast([0] * learner.n_arms)


def _example(reference: Any, chain: np.ndarray, rewards: np.ndarray) -> list[Any]:
    probes = [Probe([row]) for row in chain.tolist()]
    played, _ = play(reference(2, probes), (rewards,))
    return [played, *(each.calls("learner")[0][1] for each in probes)]


blum_mansour = Problem(
    "BlumMansour",
    FULL_INFORMATION,
    BlumMansour,
    [
        Aspect("first strategy", 25, _first_strategy),
        Aspect("sharing the rewards", 55, _sharing),
        Aspect("awkward chains", 20, _awkward_chains),
    ],
    [
        Misconception(
            "mean-of-the-rows",
            "plays the mean of the learners' strategies. It must play a p with pQ = p.",
            ALGORITHM,
            _playing(lambda chain: chain.mean(axis=0)),
            central=True,
        ),
        Misconception(
            "rewards-not-shared",
            "gives every learner the whole rewards, so they all learn the same. Learner a answers "
            "for only the share p(a) of the round.",
            ALGORITHM,
            _telling(lambda p: 1),
            keeps=MISSES_A_PART,
            central=True,
        ),
        Misconception(
            "shared-by-arm",
            "gives every learner p(b) r(b) for arm b. Learner a's whole array is scaled by the one "
            "number p(a).",
            ALGORITHM,
            _telling(lambda p: p),
        ),
        Misconception(
            "repeated-steps",
            "finds p only for a chain that soon settles down. Repeated steps fail on one that "
            "cycles or moves slowly, and so can the wrong choice of eigenvector. Solve pQ = p.",
            ALGORITHM,
            _playing(_many_steps),
            accept=_anything_if_unsettled,
            broad=True,
        ),
    ],
    example=Example([[[0.9, 0.1], [0.3, 0.7]], [0.4, 1]], _example),
)
