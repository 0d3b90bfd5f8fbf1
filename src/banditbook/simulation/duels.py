"""The dueling protocol: the learner picks two arms and sees only which of them won."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from banditbook import validation
from banditbook.learner import AnyLearner, runs_of, shape_of
from banditbook.simulation.progress import each_round
from banditbook.simulation.records import Checkpoints, Tally, checkpoint_rounds
from banditbook.simulation.sampling import Sampler, arm_numbers, coin_flips, uniforms


@dataclass(frozen=True, eq=False)
class DuelResult:
    """Totals from round 1 to each of ``rounds``. A batch adds a last axis of runs."""

    #: The rounds that were recorded.
    rounds: np.ndarray
    #: How often each arm was picked first, indexed by ``[checkpoint, arm]``.
    first_pulls: np.ndarray
    #: How often each arm was picked second.
    second_pulls: np.ndarray
    #: How many duels the first arm won.
    first_wins: np.ndarray


def simulate_duels(
    learner: AnyLearner,
    matrix: ArrayLike,
    horizon: int,
    seed: int | None = None,
    *,
    noisy: bool = True,
    checkpoints: Checkpoints = None,
) -> DuelResult:
    """Play ``horizon`` duels, in which arm ``a`` beats ``b`` with probability ``matrix[a, b]``.

    The learner's ``strategy()`` returns two distributions, from which the arms are drawn
    independently. Then ``update(first, second, first_won)`` gives it 1.0 if the first arm won
    and 0.0 if not. With ``noisy=False`` it gets ``matrix[first, second]`` itself.

    Any matrix with entries in [0, 1] will do, so this also plays a zero-sum game with bandit
    feedback. The other arguments are as for :func:`simulate`.
    """
    chances = validation.within("matrix", validation.finite_array("matrix", matrix, 2))
    runs = runs_of(learner)
    rounds = checkpoint_rounds(checkpoints, horizon, shape_of(max(chances.shape), runs))
    rng = np.random.default_rng(seed)
    draw_first, draw_second = (Sampler(n_arms, runs, rng) for n_arms in chances.shape)
    firsts, seconds = Tally(rounds, draw_first.shape), Tally(rounds, draw_second.shape)
    coins = uniforms(rng, runs)
    for t in each_round(horizon):
        p, q = _pair(t, learner.strategy())
        (_, first), (_, second) = draw_first(t, p), draw_second(t, q)
        a, b = arm_numbers(first), arm_numbers(second)
        first_won = coin_flips(next(coins), chances[a, b]) if noisy else chances[a, b]
        firsts.add(first, 0.0 + first_won)  # A copy: the learner may change its own.
        seconds.add(second, 1.0 - first_won)
        learner.update(first, second, first_won)
    (first_pulls, wins), (second_pulls, _) = firsts.totals(), seconds.totals()
    return DuelResult(rounds, first_pulls, second_pulls, wins.sum(axis=1))


def _pair(t: int, proposed: Any) -> Any:
    if hasattr(proposed, "__len__") and len(proposed) == 2 and hasattr(proposed[0], "__len__"):
        return proposed
    raise ValueError(f"in round {t}, strategy() must be a pair of distributions, not {proposed!r}")
