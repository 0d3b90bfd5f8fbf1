"""The bandit protocol: the learner sees only the reward of the arm that it pulled."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from banditbook.batches import rows_uncopied
from banditbook.environments import BernoulliBandit, Environment, arms_of
from banditbook.learner import AnyLearner, runs_of, shape_of
from banditbook.simulation.dealers import BernoulliDealer, Dealer
from banditbook.simulation.progress import each_round
from banditbook.simulation.records import Checkpoints, Tally, checkpoint_rounds
from banditbook.simulation.result import Result
from banditbook.simulation.sampling import Sampler, arm_numbers


class Round(NamedTuple):
    t: int
    strategy: np.ndarray
    arm: Any
    reward: Any


def simulate(
    learner: AnyLearner,
    environment: Environment,
    horizon: int,
    seed: int | None = None,
    *,
    checkpoints: Checkpoints = None,
) -> Result:
    """Let ``learner`` play ``horizon`` rounds with bandit feedback.

    The same seed gives the same result; without one, every call differs. The learner keeps what
    it has learnt, so make a new one for each experiment.

    ``checkpoints`` is the number of evenly spaced rounds to record, or a list of rounds. The
    default is up to 1,000 of them, and fewer for large batches.

    >>> from banditbook import BernoulliBandit
    >>> class AlwaysSecond:
    ...     def strategy(self): return [0, 1]
    ...     def update(self, arm, reward): pass
    >>> float(simulate(AlwaysSecond(), BernoulliBandit([0.75, 0.5]), 100).pseudo_regret[-1])
    25.0
    """
    shape = shape_of(arms_of(environment), runs_of(learner))
    rounds = checkpoint_rounds(checkpoints, horizon, shape)
    sampler, dealer = _set_up(learner, environment, horizon, seed)
    tally = Tally(rounds, shape)
    strategies = np.empty((len(rounds), *shape))
    rows = dict(zip(rounds.tolist(), strategies, strict=True))
    with rows_uncopied(runs_of(learner)):
        for t, strategy, arm, reward in _protocol(learner, sampler, dealer, horizon):
            tally.add(arm, reward)
            if t in rows:
                rows[t][...] = strategy
                dealer.checkpoint()
    return dealer.result(rounds, strategies, *tally.totals())


def play(
    learner: AnyLearner, environment: Environment, horizon: int, seed: int | None = None
) -> Iterator[Round]:
    """The rounds of :func:`simulate`, one at a time, as ``(t, strategy, arm, reward)``.

    Each is yielded before the learner's update, so the learner is still in the state in which
    it made that choice.
    """
    sampler, dealer = _set_up(learner, environment, horizon, seed)
    for t, strategy, arm, reward in _protocol(learner, sampler, dealer, horizon):
        yield Round(t, strategy.copy(), arm_numbers(arm), reward)


def _set_up(
    learner: AnyLearner, environment: Environment, horizon: int, seed: int | None
) -> tuple[Sampler, Dealer | BernoulliDealer]:
    runs = runs_of(learner)
    arms_rng, rewards_rng = np.random.default_rng(seed).spawn(2)
    sampler = Sampler(arms_of(environment), runs, arms_rng)
    if type(environment) is BernoulliBandit:
        return sampler, BernoulliDealer(environment, runs, rewards_rng)
    return sampler, Dealer(environment, horizon, runs, rewards_rng)


def _protocol(
    learner: AnyLearner, sampler: Sampler, dealer: Dealer | BernoulliDealer, horizon: int
) -> Iterator[tuple]:
    draw = sampler.__call__  # Python calls a method more quickly than it calls an object.
    is_batch = len(sampler.shape) == 2
    for t in each_round(horizon):
        strategy, arm = draw(t, learner.strategy())
        reward = dealer.pay(t, strategy, arm)
        yield t, strategy, arm, reward
        # A batch's rewards are an array, and the record needs it unchanged.
        learner.update(arm, reward.copy() if is_batch else reward)
