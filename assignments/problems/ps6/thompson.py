"""The problem `thompson`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Draws,
    Example,
    Misconception,
    Problem,
    variant,
)
from banditbook.checks.cases import BANDIT
from banditbook.learners import Thompson

POSTERIOR = "thompson#thompson-posterior"
SAMPLING = "thompson#thompson-sampling"


def _after(rng: Random, counts: list[tuple[int, int]], hopeless: int) -> Draws:
    """Arms with these (successes, failures), in any order, and among them one that never pays."""
    counts = rng.sample(counts, len(counts))
    counts.insert(hopeless, (0, 20))
    history = [
        (arm, reward)
        for arm, (successes, failures) in enumerate(counts)
        for reward in [1.0] * successes + [0.0] * failures
    ]
    return Draws({"n_arms": len(counts)}, history, idle=(hopeless, 0.0))


def _new_arms(rng: Random) -> Iterator[Draws]:
    """Against one well-known arm, the errors of five new ones add up."""
    yield _after(rng, [(rng.randint(40, 50), 5), *[(0, 0)] * 5], hopeless=6)


def _posteriors(rng: Random) -> Iterator[Draws]:
    yield _after(rng, [(rng.randint(1, 2), 0), (0, 1)], hopeless=2)
    yield _after(rng, [(rng.randint(30, 36), 17), *[(0, 1)] * 5], hopeless=0)
    yield _after(rng, [(rng.randint(55, 65), 1), *[(2, 0)] * 5], hopeless=3)


def _believing(parameters: Callable[[np.ndarray, np.ndarray], Any]) -> type:
    """A Thompson whose posteriors are Beta(*parameters(successes, failures))."""
    return variant(Thompson, posterior=lambda self: parameters(self.successes, self.failures))


def _best_mean(self: Any) -> np.ndarray:
    alpha, beta = self.posterior()
    return self.only(np.argmax(alpha / (alpha + beta)))


def _in_proportion(self: Any) -> np.ndarray:
    draws = self.rng.beta(*self.posterior())
    return draws / draws.sum()


def _example(reference: Any, arm: int, reward: float) -> list[Any]:
    learner = reference(2)
    learner.update(arm, reward)
    return [learner.chances().round(6)]


thompson = Problem(
    "Thompson",
    BANDIT,
    Thompson,
    [Aspect("new arms", 30, _new_arms), Aspect("posteriors", 70, _posteriors)],
    [
        Misconception(
            "no-draw",
            "keeps to one arm while the counts stay the same, as Greedy does. In every round, each "
            "arm needs a fresh draw from its posterior, and the highest draw is played.",
            SAMPLING,
            variant(Thompson, strategy=_best_mean),
            central=True,
        ),
        Misconception(
            "in-proportion-to-the-draws",
            "plays the arms in proportion to their draws. The highest draw gets the whole round.",
            SAMPLING,
            variant(Thompson, strategy=_in_proportion),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "prior-counted-twice",
            "starts from Beta(2, 2). Check that the uniform prior's 1 is added only once.",
            POSTERIOR,
            _believing(lambda s, f: (2 + s, 2 + f)),
        ),
        Misconception(
            "prefers-failures",
            "favours the arms that have failed most. Check the order of the Beta's parameters, "
            "and that you play the highest draw.",
            POSTERIOR,
            _believing(lambda s, f: (1 + f, 1 + s)),
        ),
        Misconception(
            "pulls-for-failures",
            "counts every pull in the Beta's second parameter. Only the failures belong there.",
            POSTERIOR,
            _believing(lambda s, f: (1 + s, 1 + s + f)),
        ),
    ],
    example=Example([0, 1], _example),
)
