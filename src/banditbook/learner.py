"""What a learner is, for one run or for many.

Any object with these two methods is a learner; it need not inherit from anything::

    def strategy(self): ...              # probabilities over the arms for this round
    def update(self, arm, reward): ...   # with full information: update(self, rewards)

The simulator does the sampling, and calls ``strategy`` exactly once before each ``update``.

A learner whose ``runs`` attribute is 1 or more is a *batch* of that many independent runs. Its
arrays have shape ``(n_arms, runs)``, ``reward`` has one entry for each run, and ``arm`` is the
index pair ``(arms, run_numbers)``. So ``self.pulls[arm] += 1`` serves one run and a batch alike.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from banditbook import validation
from banditbook.batches import table

Arm = int | tuple[np.ndarray, np.ndarray]
Reward = float | np.ndarray
# Students' classes inherit from nothing and annotate nothing, so no narrower type fits them.
AnyLearner = Any


def runs_of(learner: AnyLearner) -> int | None:
    """The size of a batch, or None for a single run."""
    if isinstance(learner, type):
        name = learner.__name__
        raise TypeError(f"a learner is needed, such as {name}(...), and not the class {name}")
    runs = getattr(learner, "runs", None)
    # A student's class may use the name for a list, a method or a counter of its own.
    return int(runs) if isinstance(runs, int | np.integer) and runs >= 1 else None


def shape_of(n_arms: int, runs: int | None) -> tuple[int, ...]:
    return (n_arms,) if runs is None else (n_arms, runs)


def checked_strategy(name: str, proposed: Any, shape: tuple[int, ...]) -> np.ndarray:
    strategy = validation.floats(name, proposed)
    if len(shape) == 2 and strategy.shape == shape[:1]:
        raise ValueError(
            f"{name} is for a single run, but a learner with the attribute runs = {shape[1]} is "
            "taken for a batch. If your attribute means something else, give it another name"
        )
    return validation.distribution(name, proposed, shape)


def common_runs(*learners: AnyLearner) -> int | None:
    """The batch size of learners that are to play each other."""
    if len({id(learner) for learner in learners}) < len(learners):
        raise ValueError("each player needs a learner of its own, but one was given twice")
    sizes = [runs_of(learner) for learner in learners]
    if len(set(sizes)) > 1:
        raise ValueError(f"the learners must have the same number of runs, not {sizes}")
    return sizes[0]


class Learner:
    """A base class that knows the shape of a learner's arrays."""

    def __init__(self, n_arms: int, *, runs: int | None = None) -> None:
        self.n_arms = validation.count("n_arms", n_arms)
        self.runs = None if runs is None else validation.count("runs", runs)
        self.shape = shape_of(self.n_arms, self.runs)

    def zeros(self) -> np.ndarray:
        """A zero for each arm, in each run."""
        return np.zeros(self.shape) if self.runs is None else table(np.zeros(self.shape))

    def only(self, arm: Arm) -> np.ndarray:
        """The strategy that is certain to play ``arm``."""
        strategy = np.zeros(self.shape)
        strategy[arm] = 1
        return strategy


class Copies:
    """A batch made of separate one-run learners: ``Copies(lambda: MyLearner(2), runs=100)``.

    The runs share the simulator's work, so nearly all the time is the learner's own.
    """

    def __init__(self, make_learner: Callable[[], AnyLearner], runs: int) -> None:
        if not callable(make_learner):
            raise TypeError(
                "Copies needs a function that makes a new learner, as in "
                f"Copies(lambda: {type(make_learner).__name__}(...), runs={runs})"
            )
        self.runs = validation.count("runs", runs)
        self.learners = [make_learner() for _ in range(runs)]
        common_runs(*self.learners)

    def strategy(self, *context: np.ndarray) -> np.ndarray:
        answers = self._ask("strategy", context)
        strategies = validation.floats("the copies' strategies", answers)
        if strategies.ndim == 1:
            raise ValueError(f"strategy() must be a probability for each arm, not {answers[0]!r}")
        return _runs_last(strategies)

    def update(self, *feedback: Arm | Reward) -> None:
        self._ask("update", feedback)

    def _ask(self, method: str, arguments: tuple) -> list:
        """Call each learner's method, with its own run's share of the arguments."""
        methods = [getattr(learner, method) for learner in self.learners]
        return [*map(operator.call, methods, *map(_by_run, arguments))]


def _runs_last(values: np.ndarray) -> np.ndarray:
    # np.moveaxis says the same, but takes as long as a learner's round.
    return values.transpose(*range(1, values.ndim), 0)


def _by_run(argument: Arm | Reward) -> list:
    values = np.asarray(argument[0] if isinstance(argument, tuple) else argument)
    # Plain numbers and fresh arrays, as a learner would get in a run of its own.
    return values.tolist() if values.ndim == 1 else list(np.moveaxis(values, -1, 0).copy())
