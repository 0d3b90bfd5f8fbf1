"""Every learner and simulator beside our own Exp3, at 2, 10 and 1,000 arms."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import banditbook as bb
from banditbook import solvers
from benchmarks.timing import cpu_seconds, print_table
from tests.library.cast import BANDIT, DUELING, FULL_INFORMATION

# Arms, runs and horizon. The horizon is well past the start-up of one pull for each arm.
SIZES = [
    (2, None, 4000),
    (10, None, 4000),
    (1000, None, 4000),
    (2, 1000, 500),
    (10, 1000, 500),
    (1000, 20, 3000),
]
# These work on a number for each pair of arms, so a thousand arms would take them hours.
ON_PAIRS, MOST_PAIRED = {"BlumMansour", "RUCB"}, 10


def jobs(arms: int, runs: int | None, horizon: int) -> Iterator[tuple[str, Callable, Callable]]:
    """A name, a maker of learners, and a simulator to give one to."""
    rng = np.random.default_rng(0)
    means, table = rng.random(arms), rng.random((horizon, arms))
    game = 0.5 + np.subtract.outer(means, means) / 2
    bandit = bb.BernoulliBandit(means)

    def sized(make: Callable) -> Callable:
        return partial(make, arms, runs=runs)

    exp3, hedge = sized(BANDIT["Exp3"]), sized(FULL_INFORMATION["Hedge"])
    for cast, simulator, environment in [
        (BANDIT, bb.simulate, bandit),
        (FULL_INFORMATION, bb.simulate_full_information, bb.RewardTable(table)),
        (DUELING, bb.simulate_duels, game),
    ]:
        for name, make in cast.items():
            yield name, sized(make), lambda x, f=simulator, e=environment: f(x, e, horizon)
    for environment in [
        bb.ChangingBandit(table),
        bb.RewardTable(table),
        bb.AdaptiveAdversary(arms, lambda t, strategy, last_arm: 1 - strategy),
    ]:
        name = f"Exp3, {type(environment).__name__}"
        yield name, exp3, partial(bb.simulate, environment=environment, horizon=horizon)
    yield "self_play", hedge, lambda row: solvers.self_play(row, hedge(), game, horizon)
    yield "against_best_response", hedge, lambda x: solvers.against_best_response(x, game, horizon)
    yield "bandit_self_play", exp3, lambda x: solvers.bandit_self_play(x, exp3(), game, horizon)


def main() -> None:
    seconds: dict[str, list[float]] = {}
    for size in SIZES:
        for name, make, simulator in jobs(*size):
            taken = np.nan
            if name not in ON_PAIRS or size[0] <= MOST_PAIRED:
                taken = cpu_seconds(lambda make=make, run=simulator: run(make()), repeats=2)
            seconds.setdefault(name, []).append(taken)
    exp3 = np.array(seconds.pop("Exp3"))
    each_round = 1e6 * exp3 / [horizon for _, _, horizon in SIZES]
    rows = [["Exp3, µs a round", *(f"{each:.0f}" for each in each_round)]]
    for name, own in seconds.items():
        rows.append([name, *("" if np.isnan(each) else f"{each:.1f}×" for each in own / exp3)])
    print_table(["arms × runs", *(f"{arms} × {runs or 1}" for arms, runs, _ in SIZES)], rows)


if __name__ == "__main__":
    main()
