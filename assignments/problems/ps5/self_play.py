"""The problem `self_play`: its cases, what it accepts, and its misconceptions."""

from collections.abc import Callable, Iterator
from functools import partial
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
from banditbook import ZeroSumGame, solvers
from banditbook.checks import Probe
from banditbook.checks.cases import FUNCTION

from .common import payoffs, random_probe

SELF_PLAY = "games#self-play"


def _matches(rng: Random, sizes: list[tuple[int, int, int]]) -> Iterator[Call]:
    for rows, columns, horizon in sizes * 2:
        row, column = random_probe(rng, rows, horizon), random_probe(rng, columns, horizon)
        yield Call(M=payoffs(rng, rows, columns), row=row, column=column, horizon=horizon)


def _averages(M: np.ndarray, row: Probe, column: Probe, horizon: int) -> tuple[Any, Any]:
    match = solvers.self_play(row, column, ZeroSumGame(M, (0, 1)), horizon)
    return match.row_average[-1], match.column_average[-1]


def _self_play_model(
    M: np.ndarray,
    row: Probe,
    column: Probe,
    horizon: int,
    column_rewards: Callable[[np.ndarray], np.ndarray] = lambda costs: 1 - costs,
    summary: Callable[[np.ndarray], np.ndarray] = lambda played: played.mean(axis=0),
    in_turns: bool = False,
    faced: Callable[[list[np.ndarray]], np.ndarray] = lambda played: played[-1],
) -> list[np.ndarray]:
    """The statement's loop, with a switch for each misconception."""
    ps, qs = [], []
    for _ in range(horizon):
        ps.append(row.strategy())
        qs.append(column.strategy())
        row.update(M @ faced(qs))
        column.update(column_rewards((row.strategy() if in_turns else faced(ps)) @ M))
    return [summary(np.array(played)) for played in (ps, qs)]


def _example(reference: Any, M: np.ndarray, p: np.ndarray, q: np.ndarray) -> list[Any]:
    probes = Probe([p.tolist()]), Probe([q.tolist()])
    reference(M, *probes, 1)
    return [told for probe in probes for _, told in probe.calls("learner")]


self_play = Problem(
    "self_play",
    FUNCTION,
    _averages,
    [
        Aspect("one round", 25, partial(_matches, sizes=[(2, 2, 1), (3, 3, 1)])),
        Aspect("many rounds", 50, partial(_matches, sizes=[(2, 2, 2), (3, 3, 3), (5, 5, 30)])),
        Aspect(
            "other shapes",
            25,
            partial(_matches, sizes=[(2, 3, 2), (4, 2, 7), (1, 3, 3), (3, 1, 3)]),
        ),
    ],
    [
        Misconception(
            "column-gets-losses",
            "gives the column learner pᵀM, which is its loss. Its reward is 1 − pᵀM.",
            SELF_PLAY,
            partial(_self_play_model, column_rewards=lambda costs: costs),
        ),
        Misconception(
            "negative-rewards",
            "gives the column learner −pᵀM. Rewards must lie in [0, 1], so add 1.",
            SELF_PLAY,
            partial(_self_play_model, column_rewards=lambda costs: -costs),
        ),
        Misconception(
            "last-strategies",
            "returns the last round's strategies. They may cycle. Only the averages converge.",
            SELF_PLAY,
            partial(_self_play_model, summary=lambda played: played[-1]),
            keeps=MISSES_A_PART,
        ),
        Misconception(
            "sums-not-averages",
            "adds the strategies up, and does not divide by the number of rounds.",
            SELF_PLAY,
            partial(_self_play_model, summary=lambda played: played.sum(axis=0)),
        ),
        Misconception(
            "takes-turns",
            "lets the column learner hear of the next round's p, which the row learner has only "
            "after its update. Get both strategies before any update.",
            SELF_PLAY,
            partial(_self_play_model, in_turns=True),
        ),
        Misconception(
            "faces-the-averages",
            "rewards each learner against the other's average so far. It must face the other's "
            "strategy of this round.",
            SELF_PLAY,
            partial(_self_play_model, faced=lambda played: np.mean(played, axis=0)),
        ),
        Misconception(
            "mean-of-all-entries",
            "returns one number for each player. Average over the rounds only, so that each "
            "action keeps its own entry.",
            SELF_PLAY,
            partial(_self_play_model, summary=np.mean),
        ),
    ],
    example=Example([[[1, 0], [0.5, 0.7]], [1, 0], [0.5, 0.5]], _example),
)
