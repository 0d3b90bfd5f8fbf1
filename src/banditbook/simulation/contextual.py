"""The contextual protocol: the learner sees a context, pulls an arm, and sees that arm's reward."""

import inspect
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from banditbook import validation
from banditbook.contexts import ContextualBandit, Log, checked_policy
from banditbook.learner import AnyLearner, runs_of, shape_of
from banditbook.simulation.progress import each_round
from banditbook.simulation.records import Checkpoints, Tally, checkpoint_rounds
from banditbook.simulation.result import Result
from banditbook.simulation.sampling import Sampler, arm_numbers, coin_flips, uniforms


def simulate_contextual(
    learner: AnyLearner,
    bandit: ContextualBandit,
    horizon: int,
    seed: int | None = None,
    *,
    checkpoints: Checkpoints = None,
) -> Result:
    """Like :func:`simulate`, for a learner whose ``strategy`` takes the round's context.

    Both regrets are against the policy that pulls the arm with the highest mean in each context.

    >>> class AlwaysSecond:
    ...     def strategy(self, context): return [0, 1]
    ...     def update(self, arm, reward): pass
    >>> bandit = ContextualBandit([[0.75, 0.5], [0.25, 0]])
    >>> float(simulate_contextual(AlwaysSecond(), bandit, 100).pseudo_regret[-1])
    25.0
    """
    runs = runs_of(learner)
    shape = shape_of(_checked_bandit(bandit).n_arms, runs)
    _require_context(learner)
    rounds = checkpoint_rounds(checkpoints, horizon, shape)
    arms_rng, contexts_rng, rewards_rng = _streams(seed)
    sampler, tally = Sampler(bandit.n_arms, runs, arms_rng), Tally(rounds, shape)
    draws, coins = uniforms(contexts_rng, runs), uniforms(rewards_rng, runs)
    contexts, best_means = bandit.contexts, bandit.means.max(axis=1)
    strategies = np.empty((len(rounds), *shape))
    lost = best_paid = 0.0  # In a batch, they become arrays.
    record = np.empty((2, len(rounds), *shape[1:]))
    rows = {t: row for row, t in enumerate(rounds.tolist())}
    for t in each_round(horizon):
        # The learner is shown a copy, which it may change.
        if runs is None:
            drawn: Any = int(next(draws) * len(contexts))
            shown = contexts[drawn].copy()
        else:
            drawn = (next(draws) * len(contexts)).astype(np.intp)
            shown = contexts.take(drawn, axis=0).transpose(1, 2, 0)
        strategy, arm = sampler(t, learner.strategy(shown))
        coin, mean, best = next(coins), bandit.means[drawn, arm_numbers(arm)], best_means[drawn]
        reward = coin_flips(coin, mean)
        tally.add(arm, 0.0 + reward)
        lost += best - mean
        best_paid += coin_flips(coin, best)
        if t in rows:
            strategies[rows[t]], record[:, rows[t]] = strategy, (lost, best_paid)
        learner.update(arm, reward)
    pulls, paid = tally.totals()
    pseudo_regret, best_total = record
    return Result(rounds, pulls, strategies, paid.sum(axis=1), pseudo_regret, best_total.copy)


def collect_log(
    policy: ArrayLike, bandit: ContextualBandit, horizon: int, seed: int | None = None
) -> Log:
    """Let a fixed ``policy`` play ``horizon`` independent rounds, and write down each."""
    table = checked_policy("policy", policy, _checked_bandit(bandit).means.shape)
    horizon = validation.count("horizon", horizon)
    arms_rng, contexts_rng, rewards_rng = _streams(seed)
    contexts = contexts_rng.integers(bandit.n_contexts, size=horizon)
    # The rounds are independent, so they can be drawn as the runs of a batch are.
    _, (arms, _) = Sampler(bandit.n_arms, horizon, arms_rng)(1, table.T[:, contexts])
    rewards = coin_flips(rewards_rng.random(horizon), bandit.means[contexts, arms])
    return Log(contexts, arms, rewards, table[contexts, arms])


def _streams(seed: int | None) -> list[np.random.Generator]:
    """The third stream of a seed is left to a learner that is given the same one."""
    arms, world = np.random.default_rng(seed).spawn(2)
    return [arms, *world.spawn(2)]


def _checked_bandit(bandit: ContextualBandit) -> ContextualBandit:
    if not isinstance(bandit, ContextualBandit):
        raise TypeError(f"a ContextualBandit is needed, and not a {type(bandit).__name__}")
    return bandit


def _require_context(learner: AnyLearner) -> None:
    if not inspect.signature(learner.strategy).parameters:
        raise TypeError(
            f"{type(learner).__name__}.strategy() takes no context, "
            "but a contextual learner needs strategy(self, context)"
        )
