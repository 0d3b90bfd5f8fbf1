"""The problem `epsilon_greedy`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.problems.definition import Example, Misconception, Problem, variant
from autograder.problems.examples import play
from autograder.problems.index_learners import best_index
from banditbook.checks.cases import BANDIT
from banditbook.checks.expected import AnyOf, Best
from banditbook.learners import EpsilonGreedy, Greedy

from .. import index_family

EXPLORING = "explore-then-exploit#epsilon-greedy"


def _greedy_share(learner: Any) -> Best | None:
    return best_index(learner, floor=learner.epsilon / learner.n_arms)


def _wrong_mix(name: str, text: str, mix: Callable[[np.ndarray, float, int], Any]) -> Misconception:
    """Playing ``mix(greedy strategy, epsilon, n_arms)``, under any of the usual tie rules."""

    def choices(learner: Any) -> list[np.ndarray]:
        tied = np.isclose(learner.means(), learner.means().max())
        greedy = [*np.eye(learner.n_arms)[tied], tied / tied.sum()]
        return [mix(each, learner.epsilon, learner.n_arms) for each in greedy]

    def strategy(self: Any) -> np.ndarray:
        return Greedy.strategy(self) if self.t <= self.n_arms else choices(self)[0]

    def accept(learner: Any) -> AnyOf | None:
        return AnyOf(np.array(choices(learner)).tolist()) if learner.t > learner.n_arms else None

    return Misconception(name, text, EXPLORING, variant(EpsilonGreedy, strategy=strategy), accept)


def _every_tied_arm(self: Any) -> np.ndarray:
    if self.t <= self.n_arms:
        return Greedy.strategy(self)
    return _shares_of_the_tied(self)[0]


def _shares_of_the_tied(learner: Any) -> list[np.ndarray]:
    """First with all of them. Rounding may part them, and then the answer is a right one."""
    tied = np.isclose(learner.means(), learner.means().max())
    greedy = [tied, *np.eye(learner.n_arms)[tied]]
    return [(1 - learner.epsilon) * each + learner.epsilon / learner.n_arms for each in greedy]


def _any_share_of_the_tied(learner: Any) -> AnyOf | None:
    is_started = learner.t > learner.n_arms
    return AnyOf(np.array(_shares_of_the_tied(learner)).tolist()) if is_started else None


def _explores_from_the_start(self: Any) -> np.ndarray:
    return (1 - self.epsilon) * Greedy.strategy(self) + self.epsilon / self.n_arms


def _example(reference: Any, epsilon: float, first: float, second: float) -> list[Any]:
    return play(reference(2, epsilon), (0, first), (1, second))


epsilon_greedy = Problem(
    "EpsilonGreedy",
    BANDIT,
    EpsilonGreedy,
    index_family.aspects(
        lambda rng: {"epsilon": rng.choice([0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.75])},
        extremes=({"epsilon": 0.0}, {"epsilon": 1.0}, {"epsilon": 0.001}),
    ),
    [
        *index_family.misconceptions(EpsilonGreedy, _greedy_share),
        _wrong_mix(
            "explores-other-arms-only",
            "shares ε among the other arms only. A random arm may be the greedy one too.",
            lambda greedy, epsilon, n: (
                (1 - epsilon) * greedy + epsilon * (1 - greedy) / (n - 1) if n > 1 else greedy
            ),
        ),
        _wrong_mix(
            "greedy-arm-misses-its-share",
            "gives the greedy arm 1 − ε, and forgets its ε/K share of the exploration.",
            lambda greedy, epsilon, n: np.where(greedy, (1 - epsilon) * greedy, epsilon / n),
        ),
        _wrong_mix(
            "epsilon-reversed",
            "is greedy with probability ε and explores with 1 − ε: the wrong way round.",
            lambda greedy, epsilon, n: epsilon * greedy + (1 - epsilon) / n,
        ),
        Misconception(
            "explores-in-start-up",
            "mixes in exploration during the first K rounds, when each arm's turn is certain.",
            EXPLORING,
            variant(EpsilonGreedy, strategy=_explores_from_the_start),
        ),
        Misconception(
            "every-tied-arm-is-greedy",
            "gives the whole greedy share to each of the arms that tie for the best mean, so that "
            "its probabilities add up to more than 1.",
            EXPLORING,
            variant(EpsilonGreedy, strategy=_every_tied_arm),
            accept=_any_share_of_the_tied,
        ),
    ],
    accept=_greedy_share,
    example=Example([0.2, 0.3, 0.6], _example),
)
