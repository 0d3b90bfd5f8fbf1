"""Games as students get them, in nested lists, and as the library has them.

A node is a payoff, or ["luck", probabilities, children], or [player, set's number, children].
"""

import math
from random import Random
from typing import Any

from autograder.problems.worlds import distribution
from banditbook import Chance, Decision, GameTree, Leaf
from banditbook.trees import Node

LUCK = "luck"
Profile = list[list[float]]


def game_of(tree: Any) -> GameTree:
    def node(at: Any) -> Node:
        if not isinstance(at, list):
            return Leaf(at)
        mover, label, children = at
        below = [node(child) for child in children]
        if mover == LUCK:
            return Chance(list(zip(label, below, strict=True)))
        return Decision(mover, label, dict(enumerate(below)))

    return GameTree(node(tree))


def random_game(rng: Random, turns: str, most_moves: int = 2) -> tuple[Any, list[int]]:
    """A tree, and the number of moves at each of its information sets.

    ``turns`` is as in "L0 0 1h". A move of player 0 or 1 is seen by the other, unless "h" hides it.
    Luck is seen by the players named after the "L". One move of a later turn may end the game.
    """
    plan = [(turn, rng.randint(2, most_moves)) for turn in turns.split()]
    sets: dict[Any, tuple[int, int]] = {}

    def saw(player: int, turn: str) -> bool:
        return str(player) in turn or (turn[0] != "L" and "h" not in turn)

    def grow(moves: tuple[int, ...]) -> Any:
        if len(moves) == len(plan):
            return rng.choice([-3, -2, -1, 1, 2, 3, 4, 5])
        turn, size = plan[len(moves)]
        head: list[Any] = [LUCK, distribution(rng, size)]
        if turn[0] != "L":
            player = int(turn[0])
            past = zip(moves, plan, strict=False)
            knows = tuple(move if saw(player, then) else None for move, (then, _) in past)
            head = [player, sets.setdefault(knows, (len(sets), size))[0]]
        ending = rng.randrange(2 * size) if len(moves) >= 2 else None
        below = (rng.randint(-3, 3) if m == ending else grow((*moves, m)) for m in range(size))
        return [*head, list(below)]

    return grow(()), [size for _, size in sets.values()]


def numbered_backwards(tree: Any, sizes: list[int]) -> tuple[Any, list[int]]:
    """The same game, in which a walk of the tree no longer meets the sets in their order."""

    def node(at: Any) -> Any:
        if not isinstance(at, list):
            return at
        mover, label, children = at
        return [mover, label if mover == LUCK else len(sizes) - 1 - label, [*map(node, children)]]

    return node(tree), sizes[::-1]


def mixed_profile(rng: Random, sizes: list[int]) -> Profile:
    return [distribution(rng, size) for size in sizes]


def pure_profile(rng: Random, sizes: list[int]) -> Profile:
    """Most sets have one certain move, so that others are never reached."""
    certain = [rng.sample([1.0] + [0.0] * (size - 1), size) for size in sizes]
    return [each if rng.random() < 0.7 else distribution(rng, len(each)) for each in certain]


def decisions(tree: Any, profile: Profile, path: tuple = ()) -> list[tuple[Any, tuple]]:
    """For misconceptions: each decision, and the (mover, probability) of each move before it."""
    if not isinstance(tree, list):
        return []
    mover, label, children = tree
    found = [] if mover == LUCK else [(tree, path)]
    for chance, child in zip(label if mover == LUCK else profile[label], children, strict=True):
        found += decisions(child, profile, (*path, (mover, chance)))
    return found


def reach(path: tuple, *movers: Any) -> float:
    """The product of the probabilities of these movers' moves."""
    return math.prod(chance for mover, chance in path if mover in movers)
