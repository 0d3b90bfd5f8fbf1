"""The problem `counterfactual_values`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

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

from .trees import (
    LUCK,
    Profile,
    decisions,
    game_of,
    mixed_profile,
    numbered_backwards,
    pure_profile,
    random_game,
    reach,
)

VALUES = "cfr#counterfactual-values"


def _reference(tree: Any, profile: Profile) -> list[np.ndarray]:
    values = solvers.counterfactual_values(game_of(tree), dict(enumerate(profile)))
    return [values[number] for number in range(len(profile))]


def _calls(*games: str, choose: Callable = mixed_profile) -> Callable[[Random], Iterator[Call]]:
    def calls(rng: Random) -> Iterator[Call]:
        for place, turns in enumerate(games):
            tree, sizes = random_game(rng, turns, most_moves=2 if place < len(games) - 2 else 3)
            if place == len(games) - 1:
                tree, sizes = numbered_backwards(tree, sizes)
            yield Call(tree=tree, profile=choose(rng, sizes))

    return calls


def _payoff(node: Any, profile: Profile) -> float:
    if not isinstance(node, list):
        return node
    mover, label, children = node
    chances = label if mover == LUCK else profile[label]
    return np.dot(chances, [_payoff(child, profile) for child in children])


def _weighing(weight: Callable[[tuple, int], float], sign: int = -1, keep: int = 1) -> Callable:
    """Values in which a node counts for ``weight(the path to it, its player)``.

    Player 1's are multiplied by ``sign``. With ``keep=0``, a set's last node hides the others.
    """

    def model(tree: Any, profile: Profile) -> list[np.ndarray]:
        values = [np.zeros(len(each)) for each in profile]
        for (player, number, children), path in decisions(tree, profile):
            payoffs = np.array([_payoff(child, profile) for child in children])
            values[number] = keep * values[number] + sign**player * weight(path, player) * payoffs
        return values

    return model


def _others(path: tuple, player: int) -> float:
    return reach(path, LUCK, 1 - player)


def _example(reference: Any, *numbers: np.ndarray) -> list[Any]:
    left, right, first, second = (each.tolist() for each in numbers)
    return reference([0, 0, [[1, 1, left], [1, 1, right]]], [first, second])


counterfactual_values = Problem(
    "counterfactual_values",
    FUNCTION,
    _reference,
    [
        Aspect("one move each", 25, _calls("0 1", "1 0", "0h 1", "1h 0", "0h 1", "1 0")),
        Aspect("luck", 25, _calls("L0 0", "L 1", "L1 0 1", "0 L 1", "L0 L1 0 1", "L 1h L0 0")),
        Aspect("several moves", 35, _calls("0 0", "1 1", "0 1h 0", "L0 1 0 1 0", "0h 1 L1 0 1")),
        Aspect(
            "sets that are never reached",
            15,
            _calls("0 0", "1 1", "0 1 0", "1 0h 1", "L0 0 1 0", "1 0 1 0", choose=pure_profile),
        ),
    ],
    [
        Misconception(
            "own-reach-included",
            "weights each node by the whole probability of reaching it. The player's own moves "
            "on the way must be left out: that is what makes the value counterfactual.",
            VALUES,
            _weighing(lambda path, player: reach(path, LUCK, 0, 1)),
            keeps=MISSES_A_PART,
            central=True,
        ),
        Misconception(
            "nodes-not-weighted",
            "counts all the nodes of a set fully, however unlikely each is.",
            VALUES,
            _weighing(lambda path, player: 1),
            central=True,
        ),
        Misconception(
            "luck-left-out",
            "leaves the luck on the way to a node out of that node's weight.",
            VALUES,
            _weighing(lambda path, player: reach(path, 1 - player)),
        ),
        Misconception(
            "one-point-of-view",
            "gives player 0's payoffs at player 1's sets too. Player 1 gains what player 0 loses.",
            VALUES,
            _weighing(_others, sign=1),
        ),
        Misconception(
            "last-node-only",
            "keeps only the last node of each information set. All its nodes add to the value.",
            VALUES,
            _weighing(_others, keep=0),
        ),
    ],
    example=Example([[3, -1], [-2, 1], [0.25, 0.75], [0.4, 0.6]], _example),
)
