"""The problem `uct`: its cases, what it accepts, and its misconceptions.

A node is a payoff, or [player, guess, children]. The guess stands for a rollout, so that a search
draws nothing.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from typing import Any

from autograder.problems.definition import (
    MISSES_A_PART,
    Aspect,
    Call,
    Example,
    Misconception,
    Problem,
    variant,
)
from autograder.problems.worlds import fraction
from banditbook import Decision, Leaf, solvers
from banditbook.checks.cases import FUNCTION
from banditbook.trees import Node

ALGORITHM = "tree-search#uct"


class Search(solvers.UCT):
    # The site holds back what a reference names, and these are the heart of the answer.
    parts = (solvers.uct_select, solvers.back_up)


def _node(at: Any) -> Node:
    if not isinstance(at, list):
        return Leaf(at)
    player, guess, children = at
    return Decision(player, guess, dict(enumerate(map(_node, children))))


def _searched(tree: Any, simulations: int, width: float, kind: Any = Search) -> tuple[Any, Any]:
    search = kind(_node(tree), width, evaluate=lambda node, rng: node.knows).run(simulations)
    return search.visits, search.totals


def _tree(rng: Random, turns: str, most_moves: int) -> Any:
    """``turns`` has the player at each depth. A move may end the game early."""
    if not turns:
        return fraction(rng, 100)
    size = rng.randint(2, most_moves)
    ending = rng.randrange(4 * size)
    children = [_tree(rng, turns[1:] * (move != ending), most_moves) for move in range(size)]
    return [int(turns[0]), fraction(rng, 100), children]


def _is_tied(tree: Any, simulations: int, width: float) -> bool:
    """Whether favouring a move by 0.0001 would ever change a choice."""
    choices: list[set[int]] = []

    def select(self: Any, bandit: Any) -> int:
        visits, totals = bandit.visits, bandit.totals
        nudged = (
            [total + 1e-4 * visits[move] * (move == favoured) for move, total in enumerate(totals)]
            for favoured in range(len(visits))
        )
        choices.append({solvers.uct_select(visits, each, width) for each in nudged})
        return Search.select(self, bandit)

    _searched(tree, simulations, width, variant(Search, select=select))
    return any(len(each) > 1 for each in choices)


def _calls(*plans: tuple[str, int, int]) -> Callable[[Random], Iterator[Call]]:
    """A plan has the turns, the most moves at a position, and the number of simulations."""

    def calls(rng: Random) -> Iterator[Call]:
        for turns, most_moves, simulations in plans:
            width = rng.choice([0.3, 0.5, 0.8, 1.5])
            trees = (_tree(rng, turns, most_moves) for _ in count())
            tree = next(each for each in trees if not _is_tied(each, simulations, width))
            yield Call(tree=tree, simulations=simulations, width=width)

    return calls


def _close_calls(rng: Random) -> Iterator[Call]:
    """Searches that end differently if t is off by one, which few do."""
    for off in (-1, 1):
        model = _with_clock(lambda search, bandit, off=off: 1 + sum(bandit.visits) + off)
        calls = (call for _ in count() for call in _calls(("01", 3, rng.randint(5, 9)))(rng))
        yield next(c for c in calls if model(*c.arguments.values()) != _searched(**c.arguments))


def _taking_turns(rng: Random) -> Iterator[Call]:
    yield from _calls(("01", 2, 4), ("10", 2, 6), ("010", 2, 15), ("101", 3, 30))(rng)
    yield from _calls(("10", 4, 60), ("010", 3, 70), ("0101", 3, 80), ("1010", 2, 90))(rng)
    yield from _close_calls(rng)


def _on(changed: Callable[[Any], Any]) -> Callable:
    """A search that in effect runs on the tree ``changed(tree)``."""
    return lambda tree, simulations, width: _searched(changed(tree), simulations, width)


def _played_by(node: Any, player: int, takes_turns: bool) -> Any:
    if not isinstance(node, list):
        return node
    below = [_played_by(child, player ^ takes_turns, takes_turns) for child in node[2]]
    return [player, node[1], below]


def _cut_short(tree: Any) -> Any:
    return [*tree[:2], [child[1] if isinstance(child, list) else child for child in tree[2]]]


def _with_clock(clock: Callable[[Any, Any], int]) -> Callable:
    """A search in which t is ``clock(search, bandit)``."""

    def select(self: Any, bandit: Any) -> int:
        if 0 in bandit.visits:
            return Search.select(self, bandit)
        scale = math.sqrt(math.log(clock(self, bandit)) / math.log(1 + sum(bandit.visits)))
        return solvers.uct_select(bandit.visits, bandit.totals, scale * self.width)

    return partial(_searched, kind=variant(Search, select=select))


def _example(reference: Any, leaf: float, guess: float, replies: Any, width: float) -> list[Any]:
    return list(reference([0, 0.5, [leaf, [1, guess, replies.tolist()]]], 4, width))


uct = Problem(
    "uct",
    FUNCTION,
    _searched,
    [
        Aspect(
            "one bandit",
            15,
            _calls(("0", 4, 1), ("1", 2, 3), ("0", 2, 5), ("1", 3, 12), ("0", 4, 40), ("1", 4, 40)),
        ),
        Aspect("taking turns", 60, _taking_turns),
        Aspect(
            "moving twice in a row",
            25,
            _calls(("00", 2, 6), ("11", 2, 9), ("001", 2, 20), ("110", 3, 40), ("0110", 3, 60)),
        ),
    ],
    [
        Misconception(
            "one-point-of-view",
            "gives every move the payoff u, as if player 1 were helping player 0. Player 1's "
            "reward is 1 − u.",
            ALGORITHM,
            _on(lambda tree: _played_by(tree, 0, takes_turns=False)),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "never-grows",
            "keeps a bandit only at the root, and uses each guess again and again. A position is "
            "guessed at once, and then has a bandit of its own.",
            ALGORITHM,
            _on(_cut_short),
            central=True,
        ),
        *(
            Misconception(
                "assumes-turns",
                "changes player at every step. Each position says whose move it is.",
                ALGORITHM,
                _on(lambda tree, first=first: _played_by(tree, first(tree), takes_turns=True)),
            )
            for first in (lambda tree: tree[0], lambda tree: 0)
        ),
        Misconception(
            "one-clock",
            "has the number of the simulation for t at every position. Each bandit counts only "
            "its own visits.",
            ALGORITHM,
            _with_clock(lambda search, bandit: 1 + sum(search.visits)),
        ),
        Misconception(
            "round-one-too-low",
            "has ln(t − 1) in its bonus. Here t is 1 more than the visits to the bandit's moves.",
            ALGORITHM,
            _with_clock(lambda search, bandit: sum(bandit.visits)),
        ),
        Misconception(
            "two-under-the-root",
            "has a bonus that is √2 times too large, as with the 2 ln t of UCB1.",
            ALGORITHM,
            lambda tree, simulations, width: _searched(tree, simulations, math.sqrt(2) * width),
        ),
    ],
    example=Example([0.4, 0.9, [0.7, 0.1], 0.5], _example),
)
