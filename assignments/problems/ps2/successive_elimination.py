"""The problem `successive_elimination`: its cases, what it accepts, and its misconceptions."""

import math
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from autograder.problems.definition import Aspect, Example, History, Misconception, Problem, World
from autograder.problems.worlds import fixed, fraction, fractions
from banditbook.checks.answers import show
from banditbook.checks.cases import BANDIT
from banditbook.checks.expected import Strategy
from banditbook.learners import SuccessiveElimination

RADIUS = "bandits#concentration"


def _history(n_arms: int, delta: float, rounds: int, world: World) -> History:
    return History({"n_arms": n_arms, "delta": delta}, rounds, world, judged_from=n_arms + 1)


def _on_the_brink(rng: Random, n_arms: int, delta: float) -> World:
    """One arm leads. Each other arm ends its sweeps just inside the margin, until it ends one
    just outside."""
    leader, pay = rng.randrange(n_arms), rng.choice([0.9, 1.0])

    def world(t: int, learner: SuccessiveElimination, arm: int) -> float:
        if arm == leader:
            return pay
        n = float(learner.sweeps) + 1
        level = n * pay - math.sqrt(2 * n * math.log(2 / delta)) - learner.totals[arm]
        rounded = math.floor if rng.random() < 0.4 else math.ceil
        return min(max(rounded(level * 100), 0), 100) / 100

    return world


def _by_a_hair(delta: float, hair: float) -> World:
    """Arm 1 pays 1. After the second sweep, arm 0 is ``hair`` inside the margin."""
    level = round(1 - math.sqrt(math.log(2 / delta)) + hair, 6)
    return lambda t, learner, arm: 1.0 if arm else level


def _sweeps(rng: Random) -> Iterator[History]:
    for n_arms in (2, 3, rng.randint(4, 6), rng.randint(7, 12)):
        yield History({"n_arms": n_arms, "delta": 0.01}, 3 * n_arms, fractions(rng))


def _dropping(rng: Random) -> Iterator[History]:
    for n_arms in (2, 2, 2, 2, 3, 3, 3, 4, 4, 5):
        for delta in (rng.choice([0.8, 0.9]), rng.choice([0.1, 0.2, 0.3, 0.5])):
            rounds = n_arms * (6 if delta > 0.5 else 10)
            yield _history(n_arms, delta, rounds, _on_the_brink(rng, n_arms, delta))
    for gap in (0.05, 0.1, 0.2, 0.3, 0.4):
        # Nothing goes yet. The sweep in which a hasty learner drops an arm tells which haste it is.
        yield _history(2, rng.choice([0.5, 0.8]), 16, fixed(rng.sample([0.0, gap], 2)))


def _edge_cases(rng: Random) -> Iterator[History]:
    yield _history(1, 0.5, 4, fractions(rng))
    yield _history(3, 0.9, 12, fixed([fraction(rng)] * 3))
    for winners in (1, 2):
        for place in range(4):
            # Neighbours that go in the same sweep catch a list that shrinks while it is read.
            rewards = [0.0] * (5 - winners)
            rewards[place:place] = [1.0] * winners
            yield _history(5, rng.choice([0.8, 0.9]), 15, fixed(rewards))

    # The leaders collapse, until the dropped arm has by far the best mean. It must stay out,
    # and must not put others out.
    dropped = rng.randrange(3)
    yield _history(3, 0.9, 85, lambda t, _, arm: 0.5 if arm == dropped else float(t <= 21))

    # The lead changes hands, and the old leader is dropped.
    first = rng.randrange(2)
    yield _history(2, 0.9, 22, lambda t, _, arm: float((arm == first) == (t <= 2)))

    # Arm 0 pulls clear in the middle of the third sweep, which must still be finished.
    yield _history(2, 0.9, 7, lambda t, _, arm: 0.02 if arm else 0.9 if t < 5 else 1.0)

    # The statement allows no tolerance here.
    for hair in (2e-5, -2e-5):
        delta = rng.choice([0.8, 0.9])
        yield _history(2, delta, 5, _by_a_hair(delta, hair))


class _Explained(SuccessiveElimination):
    """The reference, with the numbers behind its last decision."""

    working = last_sweep = ""

    def update(self, arm: Any, reward: Any) -> None:
        swept, sweeps = np.flatnonzero(self.active), float(self.sweeps)
        super().update(arm, reward)
        if (n := float(self.sweeps)) > sweeps:
            self.last_radius = math.sqrt(math.log(2 / self.delta) / (2 * n))
            sweep = (
                f"After sweep {n:g}, arms {swept.tolist()} had the means "
                f"{show((self.totals[swept] / n).tolist())}, and r was {show(self.last_radius)}."
            )
            # A drop that is missed or too early may show only a sweep later.
            self.working, self.last_sweep = f"{self.last_sweep} {sweep}".lstrip(), sweep


class _Model(_Explained):
    """The rule as the statement gives it, in parts that a misconception can replace."""

    def __init__(self, n_arms: int, delta: float) -> None:
        super().__init__(n_arms, delta)
        self.pulls = self.zeros()

    def margin(self) -> float:
        return 2 * math.sqrt(math.log(2 / self.delta) / (2 * self.pulls.max()))

    def means(self) -> np.ndarray:
        return self.totals / self.pulls

    def survivors(self) -> np.ndarray:
        return self.active & (self.means() >= self.means()[self.active].max() - self.margin())

    def update(self, arm: Any, reward: Any) -> None:
        self.pulls[arm] += 1
        self.totals[arm] += reward
        self.waiting[arm] = False
        if not self.waiting.any():
            self.active = self.survivors()
            self.waiting = self.active.copy()


class _OneRadius(_Model):
    def margin(self) -> float:
        return super().margin() / 2


class _OneSided(_Model):
    def margin(self) -> float:
        return 2 * math.sqrt(math.log(1 / self.delta) / (2 * self.pulls.max()))


class _RoundsForSweeps(_Model):
    def margin(self) -> float:
        return super().margin() * math.sqrt(self.pulls.max() / self.pulls.sum())


class _Totals(_Model):
    def means(self) -> np.ndarray:
        return self.totals


class _Readmits(_Model):
    def survivors(self) -> np.ndarray:
        return self.means() >= self.means().max() - self.margin()


class _SkipsAfterRemoving(_Model):
    def survivors(self) -> np.ndarray:
        kept, skipping = super().survivors(), False
        for arm in np.flatnonzero(self.active):
            kept[arm] |= skipping
            skipping = not kept[arm]
        return kept


class _DropsOne(_Model):
    def survivors(self) -> np.ndarray:
        worst = np.where(self.active, self.means(), np.inf).argmin()
        return super().survivors() | self.active & (np.arange(self.n_arms) != worst)


class _TurnsByTheRound(_Model):
    def strategy(self) -> np.ndarray:
        active = np.flatnonzero(self.active)
        return self.only(active[int(self.pulls.sum()) % len(active)])


def _example(reference: Any, delta: float, rewards: np.ndarray) -> list[Any]:
    learner, arms, widths = reference(2, delta), [], []
    for t in range(1, 7):
        arms.append(learner.strategy().argmax())
        learner.update(arms[-1], rewards[arms[-1]])
        if t in (2, 4):
            widths.append(2 * learner.last_radius)
    return [arms, *widths]


successive_elimination = Problem(
    "SuccessiveElimination",
    BANDIT,
    _Explained,
    [
        Aspect("sweeps", 15, _sweeps),
        Aspect("dropping arms", 60, _dropping),
        Aspect("edge cases", 25, _edge_cases),
    ],
    [
        Misconception(
            "one-radius",
            "drops arms at half the right margin. Both means are uncertain, so the margin is 2r.",
            RADIUS,
            _OneRadius,
        ),
        Misconception(
            "one-sided-radius",
            "has ln(1/δ) in the radius. A mean can err either way, which makes it ln(2/δ).",
            RADIUS,
            _OneSided,
        ),
        Misconception(
            "rounds-for-sweeps",
            "puts the number of rounds in the radius, where n is the number of sweeps.",
            RADIUS,
            _RoundsForSweeps,
        ),
        Misconception(
            "totals-for-means",
            "compares the arms' total rewards, where it should compare their means.",
            RADIUS,
            _Totals,
        ),
        Misconception(
            "readmits-arms",
            "lets a dropped arm come back. Only the arms that are still active should be tested.",
            RADIUS,
            _Readmits,
        ),
        Misconception(
            "removes-while-looping",
            "skips the arm after each one that it drops, as a loop does when it removes items "
            "from the very list that it is reading.",
            RADIUS,
            _SkipsAfterRemoving,
        ),
        Misconception(
            "one-drop-a-sweep",
            "drops at most one arm after a sweep. All those that trail by enough go at once.",
            RADIUS,
            _DropsOne,
        ),
        Misconception(
            "turns-by-the-round",
            "loses its place in the sweep once an arm is dropped, as it does if the place comes "
            "from the number of the round. Each sweep starts from the first active arm.",
            RADIUS,
            _TurnsByTheRound,
        ),
    ],
    accept=lambda learner: Strategy(learner.strategy().tolist(), learner.working),
    # Next it is told of an arm that it has dropped, and what it then does is a matter of style.
    rounds_followed=1,
    example=Example([0.9, [0, 1]], _example),
)
