"""Each short cut of the simulators gives what the plain method gives."""

import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from banditbook import BernoulliBandit, Copies, Learner, simulate
from banditbook.learners import UCB, Exp3
from banditbook.learners.strategies import softmax, split_over_best
from banditbook.simulation.draws import BatchDraws

SIZES = [(1, 5), (3, 3), (10, 20), (30, 20), (10, 150), (10, 1000), (30, 600), (300, 256)]


def strategy_with(rng, n_arms, runs, unsure):
    """Certain in all but `unsure` runs, which are spread over two arms or, if all are, over all."""
    if unsure >= runs:
        return rng.dirichlet(np.ones(n_arms), runs).T
    strategy = np.eye(n_arms)[:, rng.integers(n_arms, size=runs)]
    for run in rng.choice(runs, unsure, replace=False):
        strategy[:, run] /= 4
        strategy[rng.integers(n_arms), run] += 0.75
    return strategy


def first_past(column, point):
    for arm, chance in enumerate(column):
        point -= chance
        if point < 0:
            return arm
    raise AssertionError("the chances ran out")


def any_arms(rng, n_arms, runs):
    return BatchDraws(n_arms, runs).draw(np.full((n_arms, runs), 1 / n_arms), rng.random(runs))


@pytest.mark.parametrize("unsure", [0, 1, 3, 50, 1000])
@pytest.mark.parametrize(("n_arms", "runs"), SIZES)
def test_a_batch_draws_the_first_arm_whose_running_sum_passes_the_point(n_arms, runs, unsure):
    rng, draws = np.random.default_rng(unsure), BatchDraws(n_arms, runs)
    for order in "CFC":
        strategy = np.asarray(strategy_with(rng, n_arms, runs, unsure), order=order)
        points = rng.random(runs)
        pair = draws.draw(strategy, points)
        arms = [*map(first_past, strategy.T.tolist(), points.tolist())]
        assert_array_equal(pair, [arms, range(runs)])
        assert_array_equal(pair.cells, np.ravel_multi_index(pair, strategy.shape))


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("runs", [4, 1000])
@pytest.mark.parametrize(
    "columns",
    [
        [[0, 0, 0]],
        [[0, 0.5, 0]],
        [[0, 2, 0]],
        [[0, 1, 1]],
        [[0, 2, -1]],
        [[0, np.nan, 0]],
        [[0, np.inf, 0]],
        [[0, 1, 1], [0, 0, 0]],  # Between them, as many ones as there should be.
    ],
)
def test_one_bad_run_among_certain_ones_is_noticed(columns, runs):
    rng = np.random.default_rng(0)
    strategy = strategy_with(rng, 3, runs, unsure=0)
    strategy[:, -len(columns) :] = np.transpose(columns)
    assert BatchDraws(3, runs).draw(strategy, rng.random(runs)) is None


def change(rng, array, arm):
    """One of the things that a learner may do to its array. The same seed does the same one."""
    values = rng.random(len(arm[0]))
    match rng.integers(12):
        case 0:
            array *= 0.5
        case 1:
            array[rng.integers(len(array))] += values
        case 2:
            array.T[0] = 7
        case 3:
            np.add.at(array, arm, 1)
        case 4:
            array[arm] = 3
        case 5:
            array[arm] = values.astype(np.float32)
        case 6:
            array[arm] = values
            values += 1
        case _:
            array[arm] += values


@pytest.mark.parametrize("seed", range(5))
def test_a_learners_array_behaves_as_a_plain_one(seed):
    rng = np.random.default_rng(seed)
    ours, plain = Learner(4, runs=6).zeros(), np.zeros((4, 6))
    for step in range(200):
        arm = any_arms(rng, 4, 6)
        change(np.random.default_rng([seed, step]), ours, arm)
        change(np.random.default_rng([seed, step]), plain, tuple(arm))
        assert_array_equal(ours, plain)
        assert_array_equal(ours[arm], plain[tuple(arm)])
        if rng.random() < 0.8:
            function = np.sqrt if rng.random() < 0.9 else np.square
            assert_array_equal(ours.mapped(function), function(plain))


def test_only_the_pulled_entries_are_worked_out_again():
    rng, sizes = np.random.default_rng(0), []
    pulls = Learner(4, runs=6).zeros()

    def double(values):
        sizes.append(values.size)
        return 2 * values

    for _ in range(3):
        pulls[any_arms(rng, 4, 6)] += 1
        pulls.mapped(double)
    assert sizes == [24, 6, 6]


@pytest.mark.parametrize(
    "derive",
    [
        copy.copy,
        copy.deepcopy,
        lambda array: pickle.loads(pickle.dumps(array)),
        lambda array: array.T,
        lambda array: array[::-1],
        lambda array: array.reshape(2, 8).reshape(4, 4),
        softmax,
        lambda array: softmax(array.T),
    ],
)
@pytest.mark.parametrize("runs", [4, 3])  # An arm of a smaller batch picks from the first columns.
def test_copies_and_views_are_indexed_as_plain_arrays_are(derive, runs):
    rng = np.random.default_rng(0)
    ours, plain = Learner(4, runs=4).zeros(), rng.random((4, 4))
    ours += plain
    arm = any_arms(rng, 4, runs)
    our_other, plain_other = derive(ours), derive(plain)
    our_other[arm] += 1
    plain_other[tuple(arm)] += 1
    assert_array_equal(our_other, plain_other)
    assert_array_equal(ours, plain)


def test_what_is_worked_out_from_a_learners_array_is_plain():
    pulls = Learner(2, runs=2).zeros()
    assert {type(each) for each in (pulls + 1, pulls[0], pulls.sum(axis=0))} == {np.ndarray}
    assert {type(each) for each in (pulls.sum(), pulls.mean(), pulls[0, 0])} == {np.float64}
    assert repr(pulls) == repr(np.zeros((2, 2)))


@pytest.mark.parametrize("levels", [2, 10**9])  # With ties, and without.
@pytest.mark.parametrize("shape", [(1,), (5,), (5, 1), (5, 5), (2, 40)])
def test_the_best_arms_share_equally(shape, levels):
    rng = np.random.default_rng(0)
    for _ in range(20):
        scores = rng.integers(levels, size=shape).astype(float)
        best = scores == scores.max(axis=0)
        assert_allclose(split_over_best(scores), best / best.sum(axis=0))


class Forgetful(UCB):
    def update(self, arm, reward):
        if self.t % 7 == 0:
            self.pulls *= 0.5
            self.totals *= 0.5
        super().update(arm, reward)


@pytest.mark.parametrize("make", [UCB, Forgetful])
def test_a_large_batch_of_ucb_equals_separate_learners(make):
    bandit = BernoulliBandit(np.linspace(0.1, 0.9, 12))
    batch = make(12, runs=300)
    together = simulate(batch, bandit, 80, seed=0)
    apart = simulate(Copies(lambda: make(12), 300), bandit, 80, seed=0)
    assert batch.pulls._memo, "the batch must be large enough to remember its roots"
    assert_array_equal(together.pulls, apart.pulls)


def test_a_large_batch_of_exp3_equals_separate_learners():
    bandit = BernoulliBandit(np.linspace(0.1, 0.9, 12))
    batch = Exp3(12, 0.05, runs=300)
    together = simulate(batch, bandit, 80, seed=0)
    apart = simulate(Copies(lambda: Exp3(12, 0.05), 300), bandit, 80, seed=0)
    assert batch.log_weights._memo, "the batch must be large enough to remember its weights"
    assert_array_equal(together.pulls, apart.pulls)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("far", [0, 490, -490, 800, -800])  # exp overflows from about 710.
def test_remembered_weights_give_scipys_softmax_though_one_run_strays(far):
    rng = np.random.default_rng(0)
    log_weights = Learner(12, runs=300).zeros()
    for step in range(40):
        change(rng, log_weights, any_arms(rng, 12, 300))
        if step % 10 == 5:
            log_weights.T[step] += far
        expected = special.softmax(np.asarray(log_weights), axis=0)
        assert_allclose(softmax(log_weights), expected, rtol=1e-10, atol=1e-80)
    assert log_weights._memo


def test_a_large_batch_leaves_numpys_buffer_as_it_was_even_if_it_fails():
    class Broken(UCB):
        def update(self, arm, reward):
            raise LookupError(np.getbufsize())

    usual = np.getbufsize()
    with pytest.raises(LookupError, match="^512$"):
        simulate(Broken(2, runs=1000), BernoulliBandit([0, 1]), 5)
    assert np.getbufsize() == usual != 512
