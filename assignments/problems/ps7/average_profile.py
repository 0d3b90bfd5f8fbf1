"""The problem `average_profile`: its cases, what it accepts, and its misconceptions."""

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
    Profile,
    decisions,
    game_of,
    mixed_profile,
    numbered_backwards,
    pure_profile,
    random_game,
    reach,
)

AVERAGES = "cfr#cfr-averages"


def _reference(tree: Any, profiles: list[Profile]) -> list[np.ndarray]:
    average = solvers.average_profile(game_of(tree), [dict(enumerate(each)) for each in profiles])
    return [average[number] for number in range(len(average))]


def _calls(*games: str) -> Callable[[Random], Iterator[Call]]:
    def calls(rng: Random) -> Iterator[Call]:
        for place, turns in enumerate(games):
            is_small = place < len(games) - 2
            tree, sizes = random_game(rng, turns, most_moves=2 if is_small else 3)
            if place == len(games) - 1:
                tree, sizes = numbered_backwards(tree, sizes)
            count = 2 if is_small else rng.randint(3, 5)
            yield Call(tree=tree, profiles=[mixed_profile(rng, sizes) for _ in range(count)])

    return calls


def _unreached(rng: Random) -> Iterator[Call]:
    """All the profiles make the same first move, which its player or the other one follows."""
    for turns, count in (("0 0", 1), ("1 1", 2), ("0 1", 2), ("1 0 1", 2), ("0 L 0 1 0", 3)):
        tree, sizes = random_game(rng, turns, most_moves=2 if count < 3 else 3)
        opening = rng.sample([1.0] + [0.0] * (sizes[0] - 1), sizes[0])
        yield Call(
            tree=tree, profiles=[[opening, *pure_profile(rng, sizes[1:])] for _ in range(count)]
        )
    # Uniform is not always a half.
    for player, size in enumerate((3, 4)):
        tree = [player, 0, [1, [player, 1, rng.sample(range(-3, 4), size)]]]
        yield Call(tree=tree, profiles=[[[1.0, 0.0], *mixed_profile(rng, [size])]])


def _weighing(
    weight: Callable[[tuple, int], float],
    unreached: Callable[[np.ndarray], Any] = lambda zeros: zeros + 1 / len(zeros),
    keep: int = 1,
) -> Callable:
    """An average in which a profile counts at a node for ``weight(the path, its player)``.

    With ``keep=0``, a set's last node hides the others.
    """

    def model(tree: Any, profiles: list[Profile]) -> list[np.ndarray]:
        sums = [np.zeros(len(each)) for each in profiles[0]]
        for profile in profiles:
            weights = np.zeros(len(profile))
            for (player, number, _), path in decisions(tree, profile):
                weights[number] = keep * weights[number] + weight(path, player)
            sums = [s + w * np.array(p) for s, w, p in zip(sums, weights, profile, strict=True)]
        return [each / each.sum() if each.any() else unreached(each) for each in sums]

    return model


def _last_own_move(path: tuple, player: int) -> float:
    return next((chance for mover, chance in reversed(path) if mover == player), 1)


def _example(reference: Any, first: np.ndarray, second: np.ndarray) -> list[Any]:
    return reference([0, 0, [1, [0, 1, [2, 3]]]], [first.tolist(), second.tolist()])


average_profile = Problem(
    "average_profile",
    FUNCTION,
    _reference,
    [
        Aspect("one move each", 15, _calls("0", "0 1", "1 0", "L0 0 1", "L1 1h 0")),
        Aspect("several moves", 65, _calls("0 0", "1 1", "0 0 0", "1 0h 1", "L0 0 1 0", "1 0 1 1")),
        Aspect("sets that are never reached", 20, _unreached),
    ],
    [
        Misconception(
            "plain-mean",
            "counts every profile equally at every set. A profile counts at a set only as far as "
            "its player's own moves lead there.",
            AVERAGES,
            _weighing(lambda path, player: 1),
            central=True,
        ),
        *(
            Misconception(
                "both-players-reach",
                "weights a profile by both players' moves on the way. Only the set's own player's "
                "moves count.",
                AVERAGES,
                _weighing(lambda path, player: reach(path, 0, 1), keep=keep),
                keeps=MISSES_A_PART,
            )
            for keep in (0, 1)
        ),
        Misconception(
            "last-move-only",
            "weights a profile by its player's latest move alone. The weight is the product over "
            "all of that player's moves on the way.",
            AVERAGES,
            _weighing(_last_own_move),
        ),
        Misconception(
            "zero-over-zero",
            "fails at a set to which no profile leads. There the average is uniform.",
            AVERAGES,
            _weighing(reach, unreached=lambda zeros: zeros + np.nan),
        ),
        Misconception(
            "zeros-where-unreached",
            "gives zeros at a set to which no profile leads. There the average is uniform.",
            AVERAGES,
            _weighing(reach, unreached=lambda zeros: zeros),
        ),
        Misconception(
            "two-moves-where-unreached",
            "gives [0.5, 0.5] at a set to which no profile leads. The set may have more moves.",
            AVERAGES,
            _weighing(reach, unreached=lambda zeros: [0.5, 0.5]),
        ),
        Misconception(
            "nothing-below-luck",
            "gives no weight to a set that lies below a luck node. The walk must go on through "
            "luck's children, with the weights unchanged.",
            AVERAGES,
            _weighing(lambda path, player: reach(path, player) * ("luck" not in dict(path))),
            keeps=MISSES_A_PART,
        ),
    ],
    example=Example([[[0.8, 0.2], [1, 0]], [[0.4, 0.6], [0, 1]]], _example),
)
