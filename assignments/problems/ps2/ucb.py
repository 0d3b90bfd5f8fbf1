"""The problem `ucb`: its cases, what it accepts, and its misconceptions."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from autograder.problems.definition import (
    MISSES_A_PART,
    MISSES_THE_POINT,
    Example,
    Misconception,
    Problem,
    variant,
)
from autograder.problems.examples import play
from autograder.problems.index_learners import best_index
from banditbook import learners
from banditbook.checks.cases import BANDIT

from .. import index_family

# The index is mean + WIDTH √(ln t / n). The cases, hints and sample answers follow this number.
# In the notebook, change the formula, the example and the model solution to match.
WIDTH = 2

BONUS = "optimism#ucb"


class UCB(learners.UCB):
    def __init__(self, n_arms: int) -> None:
        super().__init__(n_arms, WIDTH)


def _wrong_bonus(
    name: str, text: str, bonus: Callable[[int, np.ndarray], Any], **marks: Any
) -> Misconception:
    model = variant(UCB, bonus=lambda self: bonus(self.t, self.pulls))
    return Misconception(name, text, BONUS, model, **marks)


def _other_width(name: str, width: float, text: str) -> tuple[float, Misconception]:
    text = f"has the bonus {text}. Here it is {WIDTH:.4g} √(ln t / n)."
    return width, _wrong_bonus(name, text, lambda t, n: width * np.sqrt(math.log(t) / n))


_OTHER_WIDTHS = [
    _other_width("two-under-the-root", math.sqrt(2), "√(2 ln t / n), as in UCB1"),
    _other_width("two-left-out", 1, "√(ln t / n), with no factor in front"),
    _other_width("the-books-width", 2, "2 √(ln t / n), as in the book"),
]


def _stale(behind: int) -> Misconception:
    """The stored bonus has the t of the round in which the arm was played, or of the next."""

    def update(self: Any, arm: int, reward: float) -> None:
        UCB.update(self, arm, reward)
        self.played_in = np.where(self.only(arm), self.t - behind, getattr(self, "played_in", 1))

    def bonus(self: Any) -> np.ndarray:
        return WIDTH * np.sqrt(np.log(self.played_in) / self.pulls)

    text = "works out an arm's index only when that arm is played. As t grows, every index does."
    model = variant(UCB, update=update, bonus=bonus)
    return Misconception("stale-indices", text, BONUS, model, keeps=MISSES_A_PART)


def _example(reference: Any, first: float, second: float, third: float) -> list[Any]:
    learner = reference(2)
    *_, last = play(learner, (0, first), (1, second), (1, third))
    return [learner.index(), last]


ucb = Problem(
    "UCB",
    BANDIT,
    UCB,
    index_family.aspects(lambda rng: {}),
    [
        *index_family.misconceptions(UCB, best_index),
        _wrong_bonus(
            "round-one-too-low",
            "has ln(t − 1) in its bonus. The t to use is the round being played, which is one "
            "more than the number of pulls so far.",
            lambda t, n: WIDTH * np.sqrt(math.log(t - 1) / n),
        ),
        _wrong_bonus(
            "round-one-too-high",
            "has ln(t + 1) in its bonus. Its count of rounds is one ahead.",
            lambda t, n: WIDTH * np.sqrt(math.log(t + 1) / n),
        ),
        *(each for width, each in _OTHER_WIDTHS if not math.isclose(width, WIDTH)),
        _wrong_bonus(
            "log-base-two",
            "takes logarithms to base 2. The bonus has the natural logarithm.",
            lambda t, n: WIDTH * np.sqrt(math.log2(t) / n),
        ),
        _wrong_bonus(
            "log-base-ten",
            "takes logarithms to base 10. The bonus has the natural logarithm.",
            lambda t, n: WIDTH * np.sqrt(math.log10(t) / n),
        ),
        _wrong_bonus(
            "pulls-outside-the-root",
            "divides its bonus by n, where it should divide by √n. Check your brackets.",
            lambda t, n: WIDTH * math.sqrt(math.log(t)) / n,
        ),
        _wrong_bonus(
            "no-bonus",
            "plays as Greedy does, so its bonus makes no difference. It may be left out, or the "
            "same for every arm, or always 0, as it is if t stays at 1.",
            lambda t, n: 0,
            keeps=MISSES_THE_POINT,
        ),
        _stale(behind=0),
        _stale(behind=1),
        Misconception(
            "mean-over-all-rounds",
            "divides an arm's total by the number of rounds, not by that arm's own pulls.",
            index_family.MEANS,
            variant(UCB, means=lambda self: self.totals / (self.t - 1)),
        ),
        Misconception(
            "pessimism",
            "subtracts the bonus, and so is LCB.",
            "optimism#lcb",
            variant(UCB, index=lambda self: self.means() - self.bonus()),
        ),
    ],
    accept=partial(best_index, label="indices (mean + bonus)"),
    example=Example([0.1, 0.8, 0.8], _example),
)
