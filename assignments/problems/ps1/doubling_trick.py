"""The problem `doubling_trick`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from autograder.problems.definition import (
    MISSES_THE_POINT,
    Aspect,
    Example,
    History,
    Misconception,
    Problem,
    variant,
)
from autograder.problems.examples import play
from autograder.problems.worlds import distribution, fractions
from banditbook.checks import Probe, ProbeMaker
from banditbook.checks.cases import BANDIT
from banditbook.learners import DoublingTrick

HORIZON = "explore-then-exploit#explore-then-exploit"


def _history(rng: Random, first_horizon: int, rounds: int, judged_from: int) -> History:
    n_arms = 2 if first_horizon < 3 else rng.randint(2, 4)
    maker = ProbeMaker([distribution(rng, n_arms) for _ in range(3)])
    arguments = {"make_learner": maker, "first_horizon": first_horizon}
    return History(arguments, rounds, fractions(rng), judged_from)


def _first_phase(rng: Random) -> Iterator[History]:
    for first in (1, 2, 3, rng.randint(4, 8), rng.randint(9, 20)):
        yield _history(rng, first, first, judged_from=1)


def _second_phase(rng: Random) -> Iterator[History]:
    for first in (1, 2, 3, rng.randint(4, 8)):
        yield _history(rng, first, 3 * first, judged_from=first + 1)


def _later_phases(rng: Random) -> Iterator[History]:
    for first, phases in ((1, 6), (2, 5), (3, 4), (rng.choice([5, 6, 7]), 3)):
        yield _history(rng, first, first * (2**phases - 1) + 2, judged_from=3 * first + 1)


def _model(restart: Callable[[Any], None]) -> type:
    """A DoublingTrick that ends each phase with ``restart``."""

    def start(self: Any, make_learner: Any, first_horizon: int) -> None:
        DoublingTrick.__init__(self, make_learner, first_horizon)
        self.first_horizon = first_horizon

    def update(self: Any, arm: int, reward: float) -> None:
        self.learner.update(arm, reward)
        self.rounds_left -= 1
        if self.rounds_left == 0:
            restart(self)

    return variant(DoublingTrick, __init__=start, update=update)


def _counts_from_round_one(self: Any) -> None:
    self._start(2 * self.horizon)
    self.rounds_left = self.horizon // 2


def _one_round_more(self: Any, horizon: int) -> None:
    DoublingTrick._start(self, horizon)
    self.rounds_left += 1


def _old_horizon(self: Any) -> None:
    self._start(self.horizon)
    self.horizon = self.rounds_left = 2 * self.horizon


def _example(reference: Any, first_horizon: int) -> list[Any]:
    horizons = []

    def make_learner(horizon: int) -> Probe:
        horizons.append(horizon)
        return Probe([[1.0]])

    play(reference(make_learner, first_horizon), *[(0, 0)] * 13)
    return [*horizons[:3], sum(horizons[:3])]


doubling_trick = Problem(
    "DoublingTrick",
    BANDIT,
    DoublingTrick,
    [
        Aspect("first phase", 15, _first_phase),
        Aspect("second phase", 35, _second_phase),
        Aspect("later phases", 50, _later_phases),
    ],
    [
        Misconception(
            "never-restarts",
            "keeps its first learner for ever. Each phase needs a new one.",
            HORIZON,
            _model(lambda self: None),
            keeps=15,
        ),
        Misconception(
            "never-doubles",
            "starts each phase afresh, but never doubles the horizon.",
            HORIZON,
            _model(lambda self: self._start(self.horizon)),
            keeps=MISSES_THE_POINT,
        ),
        Misconception(
            "adds-to-the-horizon",
            "adds the first horizon at each restart, where it should double the last one.",
            HORIZON,
            _model(lambda self: self._start(self.horizon + self.first_horizon)),
        ),
        Misconception(
            "counts-from-round-one",
            "ends its phases at rounds h, 2h, 4h of the whole run. Each phase needs its own count "
            "of rounds, from its own start.",
            HORIZON,
            _model(_counts_from_round_one),
        ),
        Misconception(
            "phase-one-round-too-long",
            "lets each learner play one round more than its horizon.",
            HORIZON,
            variant(DoublingTrick, _start=_one_round_more),
        ),
        Misconception(
            "doubles-too-late",
            "doubles the length of its phases, but makes each new learner for the old horizon.",
            HORIZON,
            _model(_old_horizon),
        ),
    ],
    example=Example([2], _example),
)
